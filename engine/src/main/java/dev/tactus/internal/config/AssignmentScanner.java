package dev.tactus.internal.config;

import com.typesafe.config.ConfigUtil;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts the text of one file into its assignments and includes, in order. HOCON's library returns only the merged result,
 * in which a replaced key and a value that a comment cut short leave no trace. The library has checked the syntax before
 * this runs, and parses each key and value.
 */
final class AssignmentScanner {
    private static final String BLANKS = "[\\h\\x0b\\f\\x1c-\\x1f\\u2028\\u2029\\ufeff]++";
    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "\"\"\".*?\"{3,}",
                    "\"(?:[^\"\\\\]++|\\\\.)*+\"",
                    "\\$\\{[^}]*+}",
                    "(?:#|//)[^\\n]*+",
                    BLANKS,
                    "\\+=",
                    "[\\w.-]++",
                    "."),
            Pattern.DOTALL);
    private static final Pattern BLANK = Pattern.compile(BLANKS);
    private static final Pattern STRAY_MARK = Pattern.compile("[;./)-]|" + BLANKS);
    private static final List<String> AFTER_KEY = List.of("=", ":", "+=", "{", "");
    private static final List<String> AFTER_VALUE = List.of("\n", ",", "}", "");
    private static final String END = "";
    private static final int MAX_BLOCK_DEPTH = 32;

    /** Takes what the scanner finds. */
    interface Listener {
        /** Whether a key stands for one value, so that a block there is not a group of keys. */
        boolean isSetting(String key);

        void onAssignment(Assignment assignment);

        /** The prefix holds the names of the blocks around the include, with a dot after each. */
        void onInclude(String name, String prefix, String origin);
    }

    private final Path file;
    private final String scope;
    private final Listener listener;
    private final Matcher tokens;
    private String token = END;
    private int line = 1;

    private AssignmentScanner(Path file, String text, String scope, Listener listener) {
        this.file = file;
        this.scope = scope;
        this.listener = listener;
        tokens = TOKEN.matcher(text);
    }

    /** Scans a file whose keys all start with {@code scope}. */
    static void scan(Path file, String written, String scope, Listener listener) {
        String text = BareAddresses.quote(written);
        Hocon.checkSyntax(file, text);
        AssignmentScanner scanner = new AssignmentScanner(file, text, scope, listener);
        scanner.next();
        scanner.skipSpace();
        if (scanner.token.equals("{")) {
            scanner.next();
        }
        scanner.block(scope, 0);
    }

    /** The dotted name that a HOCON path such as {@code a."b"} stands for. */
    static String dottedName(String path, String origin) {
        try {
            return String.join(".", ConfigUtil.splitPath(path.strip()));
        } catch (RuntimeException e) {
            throw Hocon.problem(origin, Hocon.BAD_SYNTAX);
        }
    }

    private void block(String prefix, int depth) {
        if (depth > MAX_BLOCK_DEPTH) {
            throw Hocon.problem(origin(), Hocon.TOO_DEEP);
        }
        for (skipSpace(); !token.equals("}") && !token.equals(END); skipSpace()) {
            if (token.equals(",")) {
                next();
            } else if (token.equals("include")) {
                include(prefix);
            } else {
                field(prefix, depth);
            }
        }
        next();
    }

    private void include(String prefix) {
        String origin = origin();
        next();
        skipSpace();
        List<String> names = new ArrayList<>();
        Hocon.parse("include " + String.join("", value(true)), origin, names::add);
        names.forEach(name -> listener.onInclude(name, prefix, origin));
    }

    private void field(String prefix, int depth) {
        int keyLine = line;
        StringBuilder path = new StringBuilder();
        while (!AFTER_KEY.contains(token)) {
            path.append(
                    isComment() || token.equals("\n")
                            ? ""
                            : BLANK.matcher(token).replaceAll(" "));
            next();
        }
        String key = prefix + dottedName(path.toString(), file + ":" + keyLine);
        boolean appends = token.equals("+=");
        if (!token.equals("{")) {
            next();
        }
        skipSpace();
        if (line > keyLine && token.equals("include")) {
            throw Hocon.problem(file + ":" + keyLine, Hocon.NO_VALUE);
        }
        // A value can be several in a row, as in ${defaults} { seat = 1s }.
        boolean isOneValue = appends || listener.isSetting(key);
        while (!AFTER_VALUE.contains(token) && !isComment()) {
            if (token.equals("{") && !isOneValue) {
                next();
                block(key + ".", depth + 1);
                // The library ignores a stray mark after a block, such as a semicolon.
                while (STRAY_MARK.matcher(token).matches()) {
                    next();
                }
            } else if (BLANK.matcher(token).matches()) {
                next();
            } else {
                List<String> value = value(isOneValue);
                String last = value.get(value.size() - 1);
                boolean touches = isComment()
                        && !last.endsWith("\"")
                        && !BLANK.matcher(last).matches();
                listener.onAssignment(new Assignment(key, appends, value, touches, scope, file, keyLine));
            }
        }
    }

    /** The tokens up to the end of a value, or up to the start of a block unless that belongs to the value. */
    private List<String> value(boolean withBlocks) {
        List<String> value = new ArrayList<>();
        int open = 0;
        while (!token.equals(END)) {
            if (open == 0 && (AFTER_VALUE.contains(token) || isComment() || (token.equals("{") && !withBlocks))) {
                break;
            }
            open += token.equals("[") || token.equals("{") ? 1 : 0;
            open -= token.equals("]") || token.equals("}") ? 1 : 0;
            value.add(token);
            next();
        }
        return value;
    }

    private void skipSpace() {
        while (token.equals("\n") || isComment() || BLANK.matcher(token).matches()) {
            next();
        }
    }

    private boolean isComment() {
        return token.startsWith("#") || token.startsWith("//");
    }

    private void next() {
        line += (int) token.chars().filter(c -> c == '\n').count();
        token = tokens.find() ? tokens.group() : END;
    }

    private String origin() {
        return file + ":" + line;
    }
}
