package dev.tactus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Game;
import dev.tactus.internal.codegen.StateProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Builds what {@code --game-jar} takes. */
final class GameJars {
    static final String SERVICES = "META-INF/services/" + Game.class.getName();

    private GameJars() {}

    static void compile(Path classes, Path... sources) {
        List<String> args = new ArrayList<>(List.of(
                "-processor",
                StateProcessor.class.getName(),
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes.toString()));
        Stream.of(sources).map(Path::toString).forEach(args::add);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, args.toArray(String[]::new)))
                .isZero();
    }

    /** Writes a jar that names these games, and has every class file under a directory. */
    static Path write(Path jar, String games, Path classes) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                Stream<Path> files = Files.walk(classes)) {
            out.putNextEntry(new JarEntry(SERVICES));
            out.write(games.getBytes(UTF_8));
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                out.putNextEntry(
                        new JarEntry(classes.relativize(file).toString().replace('\\', '/')));
                Files.copy(file, out);
            }
        }
        return jar;
    }
}
