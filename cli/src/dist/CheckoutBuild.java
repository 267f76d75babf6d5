import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * The part of tactus.cmd that a batch file cannot do. Run from source in a checkout's root, it builds Tactus if the
 * sources have changed, and prints the build's name. A build is named after the contents of its sources and never
 * changes, so a rebuild leaves running JVMs alone.
 */
public final class CheckoutBuild {
    private static final Path BUILDS = Path.of("target", "launcher");
    private static final Path BUILT = Path.of("cli", "target");
    private static final String JAR = "tactus.jar";

    public static void main(String[] args) throws IOException, InterruptedException {
        String name = nameOfSources();
        if (!Files.isDirectory(BUILDS.resolve(name))) {
            Files.createDirectories(BUILDS);
            try (FileChannel lock =
                    FileChannel.open(BUILDS.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                name = nameOfSources();
                if (!Files.isDirectory(BUILDS.resolve(name))) {
                    runMaven();
                    removeUnusedBuilds();
                    keepAs(name);
                }
            }
        }
        System.out.println(name);
    }

    private static String nameOfSources() throws IOException {
        List<Path> sources = new ArrayList<>(List.of(Path.of("pom.xml")));
        sources.addAll(walk(Path.of(".mvn")));
        for (Path module : list(Path.of(""))) {
            sources.addAll(walk(module.resolve("pom.xml")));
            sources.addAll(walk(module.resolve("src/main")));
        }
        CRC32C checksum = new CRC32C();
        for (Path source : sources) {
            if (Files.isRegularFile(source)) {
                checksum.update(source.toString().getBytes(StandardCharsets.UTF_8));
                checksum.update(Files.readAllBytes(source));
            }
        }
        return Long.toString(checksum.getValue());
    }

    private static void runMaven() throws IOException, InterruptedException {
        System.err.println("tactus: building; the first time, Maven also downloads the dependencies");
        delete(BUILT.resolve("lib"));
        Path log = BUILDS.resolve("log");
        Process maven = new ProcessBuilder("cmd", "/d", "/c", "mvn", "-B", "-q", "-Dmaven.test.skip=true", "package")
                .redirectInput(new File("NUL"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (maven.waitFor() != 0) {
            Files.copy(log, System.err);
            System.exit(1);
        }
    }

    /** Windows lets nobody delete a jar that a JVM is running. */
    private static void removeUnusedBuilds() throws IOException {
        for (Path build : list(BUILDS)) {
            File jar = build.resolve(JAR).toFile();
            if (Files.isDirectory(build) && (!jar.exists() || jar.delete())) {
                delete(build);
            }
        }
    }

    private static void keepAs(String name) throws IOException {
        Path fresh = Files.createDirectory(BUILDS.resolve("new"));
        Files.copy(BUILT.resolve(JAR), fresh.resolve(JAR));
        for (Path library : walk(BUILT.resolve("lib"))) {
            Files.copy(library, fresh.resolve(BUILT.relativize(library)));
        }
        Files.move(fresh, BUILDS.resolve(name));
    }

    private static void delete(Path tree) throws IOException {
        List<Path> paths = new ArrayList<>(walk(tree));
        Collections.reverse(paths);
        for (Path path : paths) {
            Files.delete(path);
        }
    }

    /** A file, or a directory and then all that is under it, or nothing. */
    private static List<Path> walk(Path root) throws IOException {
        try (Stream<Path> paths = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            return paths.sorted().toList();
        }
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> paths = Files.list(directory)) {
            return paths.sorted().toList();
        }
    }
}
