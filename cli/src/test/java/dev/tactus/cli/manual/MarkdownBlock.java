package dev.tactus.cli.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A fenced block of a Markdown page.
 *
 * @param line the line of its opening fence
 * @param comments the HTML comments directly above it
 */
record MarkdownBlock(int line, String language, String code, String comments) {
    private static final Pattern FENCED =
            Pattern.compile("(?ms)^([ >]*)(`{3,}|~{3,}) *([^\\s`]*)[^\\n]*\\n(.*?)^\\1\\2 *$");
    private static final Pattern LAST_COMMENTS = Pattern.compile("(?s)(<!--(?:(?!-->).)*+-->\\s*)++\\z");
    private static final Pattern STATEMENT = Pattern.compile("(?m)\\);\\s*(//.*)?$|^\\s*(public|import) .*[{;]$");

    static List<MarkdownBlock> allOf(String page) {
        List<MarkdownBlock> blocks = new ArrayList<>();
        Matcher fenced = FENCED.matcher(page);
        for (int end = 0; fenced.find(); end = fenced.end()) {
            Matcher comments = LAST_COMMENTS.matcher(page.substring(end, fenced.start()));
            blocks.add(new MarkdownBlock(
                    (int) page.substring(0, fenced.start()).lines().count() + 1,
                    fenced.group(3),
                    fenced.group(4).replaceAll("(?m)^" + fenced.group(1), ""),
                    comments.find() ? comments.group() : ""));
        }
        return blocks;
    }

    boolean isJava() {
        return language.equalsIgnoreCase("java");
    }

    boolean hidesJava() {
        return (language.isEmpty() || language.equals("text"))
                && STATEMENT.matcher(code).find();
    }

    /** What comments of the form {@code <!-- kind: text -->} say. */
    Optional<String> note(String kind) {
        return Pattern.compile("(?s)<!--\\s*" + kind + ":(.*?)-->")
                .matcher(comments)
                .results()
                .map(found -> found.group(1).strip())
                .reduce((first, second) -> first + " " + second);
    }
}
