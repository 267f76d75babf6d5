package dev.tactus.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows the manual's links to files and headings. Those to other hosts are left alone. */
class LinksTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    @ParameterizedTest
    @MethodSource("dev.tactus.cli.manual.DocsCodeTest#pages")
    void everyLinkLeadsSomewhere(Path page) throws IOException {
        List<String> broken = broken(page);

        assertThat(broken).as(page.toString()).isEmpty();
    }

    @Test
    void aMissingFileOrHeadingIsFound(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("other.md"), "## `tactus serve`, again\n```sh\n# comment\n```\n");
        Path page = Files.writeString(directory.resolve("page.md"), """
                # Top
                [a](#top) [b](other.md#tactus-serve-again) [c](https://example.org/gone)
                [d](gone.md) [e](#bottom) [f](other.md#comment)
                """);

        assertThat(broken(page)).containsExactly("](gone.md)", "](#bottom)", "](other.md#comment)");
    }

    private static List<String> broken(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        for (MatchResult link : LINK.matcher(prose(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            String anchor = link.group(2);
            if (Files.notExists(target) || (anchor != null && !anchors(target).contains(anchor))) {
                broken.add(link.group());
            }
        }
        return broken;
    }

    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
                .map(title -> title.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?ms)^ *```.*?^ *```$", "");
    }
}
