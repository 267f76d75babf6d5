package dev.tactus.cli.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Checks the Java blocks of one page. Each becomes a class inside that of the block before it, so it sees what earlier
 * blocks declared and may declare the same names again.
 */
final class PageCompiler {
    private static final Pattern IMPORT = Pattern.compile("\\bimport (static )?[\\w.]+(\\.\\*)?;");

    /** The names that any block may use. */
    private static final String USUAL = """
            static class World implements Simulation {
                World() {}
                World(Setup setup) {}
                public void step(Tick tick) {}
                public void save(StateWriter out) {}
                public void load(StateReader in) {}
            }
            static Game<World> GAME;
            static Settings settings;
            static Server<World> server;
            static Room room;
            static Client<World> client;
            static ClientListener<World> listener;
            static Tick tick;
            static long seed;
            static Path file;
            static boolean running, clicked;
            static byte[] controls, command;
            static void draw(Object... what) {}
            """;

    private final List<String> problems = new ArrayList<>();
    private final StringBuilder imports = new StringBuilder();
    private final StringBuilder opened = new StringBuilder("class Page {" + USUAL);
    private final Path root;
    private int depth = 1;

    private PageCompiler(Path root, List<String> packages) {
        this.root = root;
        packages.forEach(name -> imports.append("import ").append(name).append(".*;"));
    }

    /** What is wrong with a page's blocks, each problem after the line of its block. */
    static List<String> problems(String text, Path root, List<String> packages) throws IOException {
        PageCompiler page = new PageCompiler(root, packages);
        for (MarkdownBlock block : MarkdownBlock.allOf(text)) {
            page.check(block).forEach(problem -> page.problems.add("line " + block.line() + ": " + problem));
        }
        return page.problems;
    }

    private List<String> check(MarkdownBlock block) throws IOException {
        if (!block.isJava()) {
            return block.hidesJava() ? List.of("this looks like Java, so label its fence java") : List.of();
        }
        if (block.note("from").isPresent()) {
            return compare(block.code(), block.note("from").get());
        }
        if (block.code().matches("(?s)(package|import) .*") && Javac.parses(block.code())) {
            return Javac.errors(block.code());
        }
        return compile(block);
    }

    private List<String> compile(MarkdownBlock block) throws IOException {
        String given = withoutImports(block.note("given").orElse(""));
        String code = withoutImports(block.code());
        String parents = block.note("implements").map(" implements "::concat).orElse("");
        boolean isMembers = Javac.parses("class Members {\n" + code + "}");
        String body = isMembers
                ? code
                : "void statements() throws Exception {\n" + code.replaceAll("(?m)^((public|private|static) )+", "")
                        + "}";
        String classes = "abstract class Given" + depth + " {" + given + "\nabstract class Block" + depth + parents
                + " {\n" + body;
        List<String> errors = Javac.errors(imports + "\n" + opened + classes + "}".repeat(depth + 2));
        if (errors.isEmpty()) {
            opened.append(classes);
            depth += 2;
        }
        return errors;
    }

    private String withoutImports(String code) {
        imports.append(
                IMPORT.matcher(code).results().map(found -> found.group()).collect(Collectors.joining()));
        return IMPORT.matcher(code).replaceAll("");
    }

    /** An excerpt needs no compiling, since the build compiles the file that it is from. */
    private List<String> compare(String excerpt, String name) throws IOException {
        if (!name.endsWith(".java") || !Files.isRegularFile(root.resolve(name))) {
            return List.of("there is no Java file " + name);
        }
        Iterator<String> source = Files.readAllLines(root.resolve(name)).iterator();
        for (String line : excerpt.lines().map(String::strip).toList()) {
            boolean found = line.isEmpty() || line.equals("// ...");
            while (!found && source.hasNext()) {
                found = source.next().strip().equals(line);
            }
            if (!found) {
                return List.of(name + " does not go on with: " + line);
            }
        }
        return List.of();
    }
}
