package dev.tactus.internal.console;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Reads lines from standard input, which may be a terminal, a pipe, a background job's terminal, or closed. */
public final class ConsoleLineReader {
    /** A longer line is truncated to one character more than this, so that the parser can still reject it. */
    static final int MAX_CHARS = 1024;

    private static final long PAUSE_MS = 10;
    private static final long RETRY_MS = 500;

    private ConsoleLineReader() {}

    /** Hands over each line, 100 a second at most, until the input ends or the thread is interrupted. */
    public static void read(InputStream input, Consumer<String> onLine) throws InterruptedException {
        Reader reader = new InputStreamReader(input, StandardCharsets.UTF_8);
        StringBuilder line = new StringBuilder();
        for (int c = next(reader); c >= 0; c = next(reader)) {
            if (c == 0) {
                // This is not text. When standard input is closed, a JVM gives its descriptor to a file of its own.
                return;
            } else if (c == '\n') {
                onLine.accept(line.toString());
                line.setLength(0);
                Thread.sleep(PAUSE_MS);
            } else if (line.length() <= MAX_CHARS && c != '\ufeff') {
                line.append((char) c);
            }
        }
        onLine.accept(line.toString());
    }

    /** A background job's reads of its terminal fail, and work again once it is in the foreground. */
    private static int next(Reader reader) throws InterruptedException {
        while (true) {
            try {
                return reader.read();
            } catch (IOException e) {
                Thread.sleep(RETRY_MS);
            }
        }
    }
}
