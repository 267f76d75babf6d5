package dev.tactus.cli.output;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The only way to standard output and standard error. Every line is made printable and flushed at once. A
 * reader that stops reading holds the command up, unless it has asked for {@link #neverBlock}. Thread-safe.
 */
public final class Output {
    private static final String PREFIX = "tactus: ";
    private static final long PROGRESS_NS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A line that wraps cannot be overwritten. */
    private static final int MAX_PROGRESS_CHARS = 78;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;
    private final Runnable onBroken;
    private @Nullable LineQueue outQueue;
    private @Nullable LineQueue errQueue;
    private boolean json;
    private boolean progressShown;
    private long progressAtNs = System.nanoTime();

    /**
     * Prints for people, until told otherwise.
     *
     * @param terminal whether standard error can overwrite a line
     * @param onBroken called when standard output takes no more, as after {@code | head}
     */
    public Output(PrintWriter out, PrintWriter err, boolean terminal, Runnable onBroken) {
        this.out = out;
        this.err = err;
        this.terminal = terminal;
        this.onBroken = onBroken;
    }

    /** From now on, standard output has JSON Lines and nothing else. */
    public synchronized void useJson() {
        json = true;
    }

    /**
     * From now on lines are queued, and dropped if nobody reads them or the stream is broken. It is for a server, whose
     * output is a log and not its result. Call it after {@link #useJson}, and end with {@link #finish}.
     */
    public synchronized void neverBlock() {
        boolean asEvent = json;
        outQueue = new LineQueue(
                out, lines -> (asEvent ? JsonEvent.of("dropped").with("lines", lines) : gap(lines)) + "\n");
        errQueue = new LineQueue(err, lines -> PREFIX + gap(lines) + System.lineSeparator());
        outQueue.start();
        errQueue.start();
    }

    /** How many lines of both streams were dropped. */
    public synchronized long droppedLines() {
        return outQueue == null || errQueue == null ? 0 : outQueue.dropped() + errQueue.dropped();
    }

    /** Writes what is queued, as far as somebody reads it, and says what was dropped. */
    public void finish() {
        LineQueue results;
        LineQueue problems;
        synchronized (this) {
            results = outQueue;
            problems = errQueue;
        }
        if (results == null || problems == null) {
            return;
        }
        try {
            results.close();
            if (results.dropped() > 0) {
                problem("Standard output did not take " + Formats.count(results.dropped(), "line") + " in all.");
            }
            problems.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A stream onto standard error for other code, such as a game's, which then blocks no more than this does. */
    public PrintStream errorStream() {
        OutputStream chunks = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                String text = toString(StandardCharsets.UTF_8);
                reset();
                if (!text.isEmpty()) {
                    printError(text);
                }
            }
        };
        return new PrintStream(chunks, true, StandardCharsets.UTF_8);
    }

    /** Prints an event with {@code --json}, and otherwise nothing. */
    public synchronized void event(JsonEvent line) {
        if (json) {
            print(line.toString());
        }
    }

    /** Prints the event with {@code --json}, and otherwise the sentence. */
    public synchronized void event(JsonEvent line, String sentence) {
        print(json ? line.toString() : sentence);
    }

    /** As {@link #event(JsonEvent, String)}, with several lines that stay together. */
    public synchronized void event(JsonEvent line, List<String> sentences) {
        event(line);
        sentences.forEach(this::say);
    }

    /** Prints a sentence, unless the output is JSON. */
    public synchronized void say(String sentence) {
        if (!json) {
            print(sentence);
        }
    }

    /** Prints a table, unless the output is JSON. */
    public synchronized void say(TextTable table) {
        table.lines().forEach(this::say);
    }

    /** Prints an error message on standard error. */
    public synchronized void problem(String message) {
        endProgress();
        printError(PREFIX + Formats.printable(message) + System.lineSeparator());
    }

    /** Shows a progress line on a terminal, at most every 100 ms. It may be called more often. */
    public synchronized void progress(String text) {
        if (terminal && System.nanoTime() - progressAtNs >= PROGRESS_NS) {
            stage(text);
        }
    }

    /** As {@link #progress}, but never skipped, and a log file gets it too. */
    public synchronized void stage(String text) {
        if (json && !terminal) {
            return;
        }
        progressAtNs = System.nanoTime();
        String line = Formats.printable(text);
        if (terminal) {
            printError("\r" + line.substring(0, Math.min(line.length(), MAX_PROGRESS_CHARS)) + "\033[K");
            progressShown = true;
        } else {
            printError(line + System.lineSeparator());
        }
    }

    /** Takes the progress line off the terminal. */
    public synchronized void endProgress() {
        if (progressShown) {
            progressShown = false;
            printError("\r\033[K");
        }
    }

    private void print(String line) {
        endProgress();
        String text = Formats.printable(line) + "\n";
        if (outQueue != null) {
            outQueue.add(text);
            return;
        }
        out.print(text);
        if (out.checkError()) {
            onBroken.run();
        }
    }

    private synchronized void printError(String text) {
        if (errQueue != null) {
            errQueue.add(text);
        } else {
            err.print(text);
            err.flush();
        }
    }

    private static String gap(long lines) {
        return "Dropped " + Formats.count(lines, "line") + " here, which could not be written in time.";
    }
}
