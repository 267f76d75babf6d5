package dev.tactus.cli.output;

import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Shows the library's warnings as one printable line each, since they can quote a peer. */
public final class WarningLogHandler extends Handler {
    private final Output output;

    private WarningLogHandler(Output output) {
        this.output = output;
        setFormatter(new SimpleFormatter());
    }

    /** Takes over the JVM's logging, unless the user has configured it. */
    public static void install(Output output) {
        if (System.getProperty("java.util.logging.config.file") == null) {
            LogManager.getLogManager().reset();
            Logger root = Logger.getLogger("");
            root.setLevel(Level.WARNING);
            root.addHandler(new WarningLogHandler(output));
        }
    }

    @Override
    public void publish(LogRecord entry) {
        Throwable cause = entry.getThrown();
        output.problem(getFormatter().formatMessage(entry) + (cause == null ? "" : ": " + cause));
    }

    @Override
    public void flush() {
        // Output flushes each line.
    }

    @Override
    public void close() {
        // The streams belong to the process.
    }
}
