package dev.tactus.bench.process;

import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.internal.aeron.DriverDirectory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Another JVM on this one's class path, called through an interface by one thread. A call throws {@link TrialFailure} if
 * the child threw, died or fell silent, and {@link CancellationException} if the run is cancelled meanwhile.
 *
 * @param <T> the interface that the child's main class {@linkplain ChildJvmProtocol#serve serves}
 */
final class ChildJvm<T> implements AutoCloseable {
    private static final long ANSWER_SECONDS = 90;
    private static final long EXIT_SECONDS = 15;
    private static final String ENDED = "";

    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final TaskGroup reader = new TaskGroup(() -> false);
    private final String role;
    private final BooleanSupplier cancelled;
    private final Process process;
    private final Writer calls;
    private final T remote;
    private volatile String otherOutput = "";

    /**
     * Starts the JVM.
     *
     * @param wrapper a command that runs it, or nothing
     */
    ChildJvm(
            String role,
            Class<T> type,
            Class<? extends T> main,
            List<String> wrapper,
            List<String> jvmOptions,
            BooleanSupplier cancelled) {
        this.role = role;
        this.cancelled = cancelled;
        try {
            process = new ProcessBuilder(command(main, wrapper, jvmOptions))
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new TrialFailure("cannot start " + role + ": " + e.getMessage(), e);
        }
        calls = process.outputWriter(StandardCharsets.UTF_8);
        remote = type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> call(method, arguments)));
        reader.start("child-reader", this::read);
    }

    T remote() {
        return remote;
    }

    /** Lets the child clean up and exit, and ends it if it does not. */
    @Override
    public void close() {
        CloseHelper.quietClose(calls);
        try {
            if (!process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS)) {
                process.destroyForcibly();
            }
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
        }
        reader.stop();
    }

    private static List<String> command(Class<?> main, List<String> wrapper, List<String> jvmOptions) {
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED");
        String directory = System.getProperty(DriverDirectory.PARENT_PROPERTY);
        if (directory != null) {
            command.add("-D" + DriverDirectory.PARENT_PROPERTY + "=" + directory);
        }
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return command;
    }

    private void read() throws IOException {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(ChildJvmProtocol.RESULT) || line.startsWith(ChildJvmProtocol.FAILURE)) {
                    answers.add(line);
                } else if (!line.isBlank() && !line.startsWith("\t") && otherOutput.length() < 500) {
                    otherOutput = otherOutput.concat(" ").concat(line);
                }
            }
        } finally {
            answers.add(ENDED);
        }
    }

    private @Nullable Object call(Method method, Object @Nullable [] arguments) {
        try {
            calls.write(method.getName() + " " + (arguments == null ? "" : ChildJvmProtocol.JSON.toJson(arguments[0]))
                    + "\n");
            calls.flush();
        } catch (IOException e) {
            // The child has exited. The reader thread reports that below.
        }
        String answer = await();
        if (answer.equals(ENDED)) {
            throw new TrialFailure(role + " exited" + (otherOutput.isEmpty() ? "" : ":" + otherOutput));
        }
        String json = answer.substring(ChildJvmProtocol.RESULT.length());
        if (answer.startsWith(ChildJvmProtocol.FAILURE)) {
            throw new TrialFailure(ChildJvmProtocol.JSON.fromJson(json, String.class));
        }
        return method.getReturnType() == void.class
                ? null
                : ChildJvmProtocol.JSON.fromJson(json, method.getReturnType());
    }

    private String await() {
        long deadlineNs = System.nanoTime() + TimeUnit.SECONDS.toNanos(ANSWER_SECONDS);
        try {
            while (System.nanoTime() - deadlineNs < 0) {
                String answer = answers.poll(TaskGroup.MAX_WAIT_NS, TimeUnit.NANOSECONDS);
                if (ENDED.equals(answer)) {
                    answers.add(ENDED);
                    // Ctrl-C can end the child before this JVM sees it. Wait, so that it counts as cancelling and not
                    // as a failure.
                    TimeUnit.NANOSECONDS.sleep(TaskGroup.MAX_WAIT_NS);
                }
                if (cancelled.getAsBoolean()) {
                    throw new CancellationException();
                }
                if (answer != null) {
                    return answer;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        // Ends the child, since a late answer would be mistaken for the answer to the next call.
        process.destroyForcibly();
        throw new TrialFailure(role + " did not answer in " + ANSWER_SECONDS + " s");
    }
}
