package dev.tactus.cli.output;

import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes to a stream on a thread of its own, so that whoever prints never waits for the reader. When the queue is full
 * its oldest lines are dropped, and the reader is told how many where the gap is. Thread-safe.
 */
final class LineQueue {
    static final int MAX_CHARS = 1 << 20;

    /** At the end of a run, the queue is dropped if the reader takes nothing for this long. */
    private static final long CLOSE_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(1);

    private final ArrayDeque<String> queue = new ArrayDeque<>();
    private final PrintWriter stream;
    private final LongFunction<String> gapNotice;
    private int chars;
    private long dropped;
    private long unreported;
    private long writes;
    private boolean writing;
    private boolean closed;

    /** {@code gapNotice} makes the text that is printed in place of a number of dropped lines. */
    LineQueue(PrintWriter stream, LongFunction<String> gapNotice) {
        this.stream = stream;
        this.gapNotice = gapNotice;
    }

    void start() {
        Thread thread = new Thread(this::run, "tactus-output");
        thread.setDaemon(true);
        thread.start();
    }

    synchronized void add(String text) {
        while (!queue.isEmpty() && chars + text.length() > MAX_CHARS) {
            drop(remove());
        }
        queue.add(text);
        chars += text.length();
        notifyAll();
    }

    /** The lines that were dropped, or that the stream refused. */
    synchronized long dropped() {
        return dropped;
    }

    /** Waits for as long as the reader keeps taking lines, and drops the rest. */
    synchronized void close() throws InterruptedException {
        long seen = writes;
        long movedNs = System.nanoTime();
        while ((writing || !queue.isEmpty()) && System.nanoTime() - movedNs < CLOSE_TIMEOUT_NS) {
            TimeUnit.NANOSECONDS.timedWait(this, CLOSE_TIMEOUT_NS / 10);
            if (writes != seen) {
                seen = writes;
                movedNs = System.nanoTime();
            }
        }
        // The line that is being written to a stuck stream ends with the process.
        dropped += writing ? 1 : 0;
        while (!queue.isEmpty()) {
            drop(remove());
        }
        closed = true;
        notifyAll();
    }

    private void run() {
        try {
            for (Write next = take(); next != null; next = take()) {
                stream.print(next.gap() == 0 ? next.text() : gapNotice.apply(next.gap()) + next.text());
                onWritten(next, !stream.checkError());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized @Nullable Write take() throws InterruptedException {
        while (queue.isEmpty() && !closed) {
            wait();
        }
        writing = !queue.isEmpty();
        return writing ? new Write(unreported, remove()) : null;
    }

    private synchronized void onWritten(Write write, boolean succeeded) {
        if (succeeded) {
            unreported -= write.gap();
        } else {
            drop(write.text());
        }
        writes++;
        writing = false;
        notifyAll();
    }

    private String remove() {
        String text = queue.remove();
        chars -= text.length();
        return text;
    }

    private void drop(String text) {
        long lines = text.chars().filter(c -> c == '\n').count();
        dropped += lines;
        unreported += lines;
    }

    /** A text, and how many lines were dropped before it. */
    private record Write(long gap, String text) {}
}
