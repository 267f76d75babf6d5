package dev.tactus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import dev.tactus.cli.command.Invocation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;

/** One run of the command, on a thread or in a process of its own. Its limits only keep a broken test from hanging. */
final class CommandRun {
    private static final long PATIENCE_SECONDS = 120;
    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    private final OutputStream in;
    private final Path out;
    private final Path err;
    private final CompletableFuture<Integer> status;
    private final Runnable stop;
    private final Runnable kill;

    private CommandRun(
            OutputStream in, Path out, Path err, CompletableFuture<Integer> status, Runnable stop, Runnable kill) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.status = status;
        this.stop = stop;
        this.kill = kill;
    }

    static CommandRun onThread(Path directory, Map<String, String> environment, List<String> args) throws IOException {
        Path out = Files.createTempFile(directory, "out", ".txt");
        Path err = Files.createTempFile(directory, "err", ".txt");
        PrintWriter outWriter = new PrintWriter(out.toFile(), UTF_8);
        PrintWriter errWriter = new PrintWriter(err.toFile(), UTF_8);
        Pipe pipe = Pipe.open();
        Invocation invocation = new Invocation(
                Channels.newInputStream(pipe.source()), outWriter, errWriter, false, environment, directory);
        CompletableFuture<Integer> status = CompletableFuture.supplyAsync(
                () -> {
                    try (outWriter;
                            errWriter) {
                        return TactusCommand.execute(invocation, args.toArray(String[]::new));
                    } finally {
                        CloseHelper.quietCloseAll(pipe.sink(), pipe.source());
                    }
                },
                task -> new Thread(task, "tactus-test").start());
        return new CommandRun(
                Channels.newOutputStream(pipe.sink()), out, err, status, invocation::stop, invocation::stop);
    }

    static CommandRun inProcess(Path directory, Map<String, String> environment, List<String> args) throws IOException {
        return inProcess(List.of(), directory, environment, args);
    }

    /** The launcher's words start the JVM, and must leave it their own process. */
    static CommandRun inProcess(
            List<String> launcher, Path directory, Map<String, String> environment, List<String> args)
            throws IOException {
        Path out = Files.createTempFile(directory, "out", ".txt");
        Path err = Files.createTempFile(directory, "err", ".txt");
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                TactusMain.class.getName()));
        command.addAll(args);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("TACTUS_"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        return new CommandRun(
                process.getOutputStream(),
                out,
                err,
                process.onExit().thenApply(Process::exitValue),
                process::destroy,
                process::destroyForcibly);
    }

    /** Sends a process SIGTERM, or does to a thread what that would. */
    CommandRun stop() {
        stop.run();
        return this;
    }

    /** Writes a line to its standard input. */
    CommandRun type(String line) throws IOException {
        in.write((line + "\n").getBytes(UTF_8));
        in.flush();
        return this;
    }

    void endInput() throws IOException {
        in.close();
    }

    void kill() {
        kill.run();
        status();
    }

    CommandRun exitsWith(int expected) {
        assertThat(status()).as("exit status; standard error: %s", err()).isEqualTo(expected);
        return this;
    }

    /** Requires this status and a single line on standard error, and returns the line. */
    String failure(int expected) {
        exitsWith(expected);
        assertThat(err().lines()).singleElement().asString().startsWith("tactus: ");
        return err().strip();
    }

    String out() {
        return read(out);
    }

    String err() {
        return read(err);
    }

    /** The events so far. Every whole line of standard output must be one. */
    List<JsonObject> events() {
        String text = out();
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> STRICT.fromJson(line, JsonObject.class))
                .toList();
    }

    List<JsonObject> events(String name) {
        return events().stream()
                .filter(event -> event.get("event").getAsString().equals(name))
                .toList();
    }

    /** Waits for the first event of a kind. */
    JsonObject event(String name) {
        return await(name, 1).get(0);
    }

    List<JsonObject> await(String name, int count) {
        long startNs = System.nanoTime();
        while (events(name).size() < count
                && !status.isDone()
                && System.nanoTime() - startNs < TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
            LockSupport.parkNanos(20_000_000);
        }
        assertThat(events(name)).as("%s events in %s%s", name, out(), err()).hasSizeGreaterThanOrEqualTo(count);
        return events(name);
    }

    /** Where a server or a link listens, once it does. */
    String address() {
        return "127.0.0.1:" + event("listening").get("port");
    }

    private int status() {
        return status.copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
