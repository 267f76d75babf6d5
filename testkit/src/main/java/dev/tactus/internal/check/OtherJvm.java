package dev.tactus.internal.check;

import dev.tactus.internal.wire.Texts;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A JVM that differs from this one as a player's might.
 *
 * @param description the words that follow "a JVM with" in a message
 * @param home the JDK or JRE
 * @param options its command-line options; the JVM ignores unknown -XX options
 */
public record OtherJvm(String description, Path home, List<String> options) {
    private static final long POLL_MS = 50;
    private static final int SHOWN_LINES = 6;
    private static final int LOG_BYTES = 16 * 1024;

    /** This JDK, set up in three ways. The first is the most repeatable, since its identity hashes are all equal. */
    static List<OtherJvm> standard() {
        Path home = Path.of(System.getProperty("java.home"));
        return List.of(
                new OtherJvm(
                        "equal identity hashes, a Turkish locale and Math without intrinsics",
                        home,
                        split("-XX:hashCode=2 -Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9"
                                + " -XX:-InlineMathNatives -XX:-UseLibmIntrinsic -XX:ActiveProcessorCount=1")),
                new OtherJvm(
                        "counted identity hashes, an Arabic locale and only the optimising compiler",
                        home,
                        split("-XX:hashCode=3 -Duser.language=ar -Duser.country=EG -Duser.timezone=Pacific/Kiritimati"
                                + " -XX:-TieredCompilation -XX:CompileThreshold=1000 -Xshare:off")),
                new OtherJvm(
                        "other identity hashes, a German locale and only the quick compiler",
                        home,
                        split("-XX:hashCode=0 -Duser.language=de -Duser.country=DE -Dfile.encoding=UTF-8"
                                + " -Duser.timezone=America/St_Johns -XX:TieredStopAtLevel=1"
                                + " -XX:ActiveProcessorCount=3")));
    }

    /**
     * Another JDK as it comes.
     *
     * @throws IllegalArgumentException if there is none at that place
     */
    public static OtherJvm at(Path home) {
        if (Stream.of("java", "java.exe").noneMatch(name -> Files.isRegularFile(home.resolve("bin/" + name)))) {
            throw new IllegalArgumentException(home + " is not a Java installation: it has no bin/java.");
        }
        return new OtherJvm("the Java in " + home, home, List.of());
    }

    /**
     * Runs a job to its end, and leaves no process behind.
     *
     * @param waiting called often; what it throws ends the run
     * @throws IOException with the reason, if there is no answer
     */
    Optional<RerunMain.Mismatch> run(Path job, List<String> extraOptions, Duration limit, Runnable waiting)
            throws IOException, InterruptedException {
        Path answer = job.resolveSibling("answer");
        Path log = job.resolveSibling("log");
        Files.deleteIfExists(answer);
        ProcessBuilder builder = new ProcessBuilder(command(job, answer, extraOptions))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            long endNs = System.nanoTime() + limit.toNanos();
            // A thread that the game has started may keep the JVM alive after its answer.
            while (!process.waitFor(POLL_MS, TimeUnit.MILLISECONDS) && !Files.exists(answer)) {
                waiting.run();
                if (System.nanoTime() - endNs > 0) {
                    throw new IOException("it had not finished after " + limit.toSeconds() + " s");
                }
            }
        } finally {
            process.destroyForcibly().onExit().join();
        }
        // Ctrl-C kills the other JVM too. Let the caller cancel first, so that this is not reported as the game's
        // problem.
        waiting.run();
        if (!Files.exists(answer)) {
            throw new IOException("it ended with status " + process.exitValue() + beginning(log));
        }
        try {
            return ((List<?>) RerunMain.read(answer))
                    .stream().map(RerunMain.Mismatch.class::cast).findAny();
        } catch (ClassNotFoundException e) {
            throw new IOException("its answer cannot be read", e);
        }
    }

    /** A class path can be longer than a command line may be, so it goes into a file. */
    private List<String> command(Path job, Path answer, List<String> extraOptions) throws IOException {
        String classPath = Stream.of("java.class.path", "jdk.module.path")
                .map(key -> System.getProperty(key, ""))
                .filter(path -> !path.isEmpty())
                .collect(Collectors.joining(File.pathSeparator));
        Path arguments = Files.writeString(
                job.resolveSibling("arguments"),
                "-cp \"" + classPath.replace("\\", "\\\\").replace("\"", "\\\"") + "\"",
                Charset.forName(System.getProperty("native.encoding")));
        List<String> command = new ArrayList<>();
        command.add(home.resolve("bin/java").toString());
        command.addAll(split("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED -XX:+IgnoreUnrecognizedVMOptions"
                + " -XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions"));
        command.addAll(options);
        command.addAll(extraOptions);
        command.addAll(List.of("@" + arguments, RerunMain.class.getName(), job.toString(), answer.toString()));
        return command;
    }

    private static String beginning(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            return new String(in.readNBytes(LOG_BYTES), StandardCharsets.UTF_8)
                    .lines()
                    .limit(SHOWN_LINES)
                    .map(line -> "\n  " + Texts.message(line))
                    .collect(Collectors.joining());
        }
    }

    private static List<String> split(String options) {
        return List.of(options.split(" "));
    }
}
