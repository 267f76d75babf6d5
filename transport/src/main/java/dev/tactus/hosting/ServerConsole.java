package dev.tactus.hosting;

import dev.tactus.internal.console.ConsoleListener;
import dev.tactus.internal.console.ConsoleThread;
import dev.tactus.match.Server;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * The console of {@code tactus serve}, with commands such as {@code status}, {@code save} and {@code kick}.
 *
 * <pre>{@code
 * ServerConsole.start(server, System.in, System.out::println, server::close);
 * }</pre>
 *
 * <p>It reads UTF-8 lines on a daemon thread of its own, so no tick waits for a command. Whoever can type to it can
 * write saves wherever the process may. Any thread may call it.
 */
public final class ServerConsole implements AutoCloseable {
    private final ConsoleThread thread;

    private ServerConsole(ConsoleThread thread) {
        this.thread = thread;
    }

    /**
     * Starts to read commands. The end of the input ends only the reading.
     *
     * @param print takes each line of an answer, in which whatever could steer a terminal is escaped
     * @param stop runs for the command {@code stop}, and for {@code restart} after {@link Server#closeForRestart}
     */
    public static ServerConsole start(Server<?> server, InputStream input, Consumer<String> print, Runnable stop) {
        return new ServerConsole(ConsoleThread.start(server, input, new ConsoleListener() {
            @Override
            public void onLine(String line) {
                print.accept(line);
            }

            @Override
            public void onStop() {
                stop.run();
            }
        }));
    }

    /** Carries out a line from elsewhere, such as a window, on the caller's thread. It may wait for a disk. */
    public void execute(String line) {
        thread.execute(line);
    }

    /** Nothing is carried out or answered after this. It does not close the input, and cannot end a read of it. */
    @Override
    public void close() {
        thread.close();
    }
}
