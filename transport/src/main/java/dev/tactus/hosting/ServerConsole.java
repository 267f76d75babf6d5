package dev.tactus.hosting;

import dev.tactus.internal.console.ConsoleLineReader;
import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.internal.text.Phrases;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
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
    /**
     * Takes a console's answers, one command at a time, on the thread that carries the command out. Each command gets
     * one of the four kinds of answer, and by default each goes to {@link #onLine}.
     */
    public interface Listener {
        /** A line for the operator, in which whatever could steer a terminal is escaped. */
        void onLine(String line);

        /** The operator has asked the server to end. The console itself closes nothing. */
        void onStop();

        /**
         * The operator has asked the server to end, and will start it again. By default this {@linkplain
         * Server#closeForRestart closes it for a restart}, and then calls {@link #onStop}.
         */
        default void onRestart(Server<?> server) {
            try {
                server.closeForRestart();
            } finally {
                onStop();
            }
        }

        /** A room has queued a command. Its listener hears when that has taken effect. */
        default void onAccepted(String command, String message) {
            onLine(Phrases.printable(message));
        }

        /** A line was a mistake, and has changed nothing. */
        default void onRejected(String reason) {
            onLine(Phrases.printable(reason));
        }

        /** The answer to {@code status}: the rooms that were asked for, and their tables. */
        default void onStatus(List<Room> rooms, List<String> lines) {
            lines.forEach(this::onLine);
        }

        /** The answer to {@code help}: each command with its arguments, and the text that explains them. */
        default void onHelp(List<String> usages, List<String> lines) {
            lines.forEach(this::onLine);
        }

        /** The file that the operator means by a path. */
        default Path locate(Path typed) {
            return typed;
        }
    }

    private final CommandExecutor commands;
    private final Thread thread;
    private boolean closed;

    private ServerConsole(Server<?> server, InputStream input, Listener listener) {
        commands = new CommandExecutor(server, listener);
        thread = DaemonThreads.create("tactus-console", () -> read(input));
    }

    /**
     * Starts to read commands. The end of the input ends only the reading.
     *
     * @param print takes each line of an answer
     * @param stop runs for the command {@code stop}
     */
    public static ServerConsole start(Server<?> server, InputStream input, Consumer<String> print, Runnable stop) {
        return start(server, input, new Listener() {
            @Override
            public void onLine(String line) {
                print.accept(line);
            }

            @Override
            public void onStop() {
                stop.run();
            }
        });
    }

    /** As {@link #start(Server, InputStream, Consumer, Runnable)}, for a host that shows the answers in its own way. */
    public static ServerConsole start(Server<?> server, InputStream input, Listener listener) {
        ServerConsole console = new ServerConsole(server, input, listener);
        console.thread.start();
        return console;
    }

    /** Carries out a line from elsewhere, such as a window, on the caller's thread. It may wait for a disk. */
    public synchronized void execute(String line) {
        if (!closed && !line.isBlank()) {
            commands.execute(line);
        }
    }

    /** Nothing is carried out or answered after this. It does not close the input, and cannot end a read of it. */
    @Override
    public synchronized void close() {
        closed = true;
        // A listener that closes the console may go on to close the server, which an interrupt would disturb.
        if (!thread.equals(Thread.currentThread())) {
            thread.interrupt();
        }
    }

    private void read(InputStream input) {
        try {
            ConsoleLineReader.read(input, this::execute);
        } catch (InterruptedException e) {
            // The console was closed.
        }
    }
}
