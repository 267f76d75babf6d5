package dev.tactus.cli.output;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The only way to standard output and standard error. Every line is made printable and flushed at once. Thread-safe.
 */
public final class Output {
    private static final long PROGRESS_NS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A line that wraps cannot be overwritten. */
    private static final int MAX_PROGRESS_CHARS = 78;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;
    private final Runnable onBroken;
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

    /** Something that only programs are told. */
    public synchronized void event(Line line) {
        if (json) {
            print(line.toString());
        }
    }

    /** Something that programs and people are both told, each in their form. */
    public synchronized void event(Line line, String sentence) {
        print(json ? line.toString() : sentence);
    }

    /** As {@link #event(Line, String)}, with several lines that stay together. */
    public synchronized void event(Line line, List<String> sentences) {
        event(line);
        sentences.forEach(this::say);
    }

    /** Something that only people are told. */
    public synchronized void say(String sentence) {
        if (!json) {
            print(sentence);
        }
    }

    /** A table for people. */
    public synchronized void say(Table table) {
        table.lines().forEach(this::say);
    }

    /** Why something failed, on standard error. */
    public synchronized void problem(String message) {
        endProgress();
        err.println("tactus: " + Text.printable(message));
        err.flush();
    }

    /** How far the work has come, shown on a terminal alone. Call it as often as is handy. */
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
        String line = Text.printable(text);
        if (terminal) {
            err.print("\r" + line.substring(0, Math.min(line.length(), MAX_PROGRESS_CHARS)) + "\033[K");
            progressShown = true;
        } else {
            err.println(line);
        }
        err.flush();
    }

    /** Takes the progress line off the terminal. */
    public synchronized void endProgress() {
        if (progressShown) {
            progressShown = false;
            err.print("\r\033[K");
            err.flush();
        }
    }

    private void print(String line) {
        endProgress();
        out.print(Text.printable(line) + "\n");
        if (out.checkError()) {
            onBroken.run();
        }
    }
}
