package dev.tactus.internal.console;

import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.match.Server;
import java.io.InputStream;

/** Reads an operator's commands on a daemon thread, and carries them out one at a time. Any thread may call it. */
public final class ConsoleThread implements AutoCloseable {
    private final CommandExecutor commands;
    private final Thread thread;
    private boolean closed;

    private ConsoleThread(Server<?> server, InputStream input, ConsoleListener listener) {
        commands = new CommandExecutor(server, listener);
        thread = DaemonThreads.create("tactus-console", () -> read(input));
    }

    /** Starts to read commands. The end of the input ends only the reading. */
    public static ConsoleThread start(Server<?> server, InputStream input, ConsoleListener listener) {
        ConsoleThread console = new ConsoleThread(server, input, listener);
        console.thread.start();
        return console;
    }

    /** Carries out a line on the caller's thread. It may wait for a disk. */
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
