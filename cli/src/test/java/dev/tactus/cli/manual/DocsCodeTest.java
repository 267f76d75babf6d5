package dev.tactus.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles the manual's Java. docs/internals/contributing.md says how to write a block. */
class DocsCodeTest {
    private static final Path ROOT = Path.of("..");

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>();
        for (String directory : List.of("", "docs", "examples")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(directory), directory.isEmpty() ? 1 : 2)) {
                files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyJavaBlockCompiles(Path page) throws IOException {
        String text = Files.readString(page);

        assertThat(problems(text)).as(page.toString()).isEmpty();
        assertThat(MarkdownBlock.allOf(text).stream().filter(MarkdownBlock::isJava))
                .as("the blocks that were found in %s", page)
                .hasSameSizeAs(text.lines()
                        .filter(line -> line.matches("(?i).*(```|~~~) *java\\b.*"))
                        .toList());
    }

    @Test
    void aBlockSeesItsNotesAndEarlierBlocks() throws IOException {
        assertThat(problems("""
                <!-- given: int gold; -->
                <!-- implements: Simulation -->
                ```java
                @Override
                public void load(StateReader in) { gold = in.getInt("gold"); }
                record Coin(int worth) {}
                ```
                - In a list:
                  ```java
                  static final int TWO = 2;
                  draw(new Coin(TWO), client.state());
                  ```
                """)).isEmpty();
    }

    @Test
    void aCallThatDoesNotExistIsNamedWithItsLine() throws IOException {
        assertThat(problems("Text\n```java\nclient.pole();\n```\n"))
                .singleElement()
                .asString()
                .startsWith("line 2: ")
                .contains("client.pole();");
    }

    @Test
    void aWholeFileGetsNoImports() throws IOException {
        assertThat(problems("```java\nimport java.util.List;\npublic class A { List<String> a; }\n```\n"))
                .isEmpty();
        assertThat(problems("```java\nimport java.util.List;\npublic class A { List<Tick> a; }\n```\n"))
                .hasSize(1);
    }

    @Test
    void javaWithoutItsLabelIsRefused() throws IOException {
        assertThat(problems("```\nclient.poll();\n```\n"))
                .singleElement()
                .asString()
                .contains("label");
    }

    @Test
    void anExcerptMustStandInItsFile() throws IOException {
        String from = "<!-- from: transport/src/main/java/dev/tactus/Tactus.java -->\n```java\npackage dev.tactus;\n";

        assertThat(problems(from + "// ...\nprivate Tactus() {}\n```\n")).isEmpty();
        assertThat(problems(from + "public Tactus() {}\n```\n")).hasSize(1);
    }

    private static List<String> problems(String page) throws IOException {
        List<String> packages = new ArrayList<>(List.of(
                "java.nio.file",
                "java.time",
                "java.util",
                "java.util.concurrent",
                "org.agrona",
                "org.agrona.concurrent"));
        for (String module : List.of("engine", "testkit", "transport", "arena")) {
            Path sources = ROOT.resolve(module + "/src/main/java");
            try (Stream<Path> files = Files.walk(sources)) {
                files.filter(file -> file.endsWith("package-info.java"))
                        .map(file ->
                                sources.relativize(file.getParent()).toString().replace(File.separatorChar, '.'))
                        .filter(name -> !name.contains(".internal"))
                        .forEach(packages::add);
            }
        }
        return PageCompiler.problems(page, ROOT, packages);
    }
}
