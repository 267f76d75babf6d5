package dev.tactus.internal.console;

import dev.tactus.internal.text.Phrases;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.nio.file.Path;
import java.util.List;

/**
 * Takes a console's answers, one command at a time, on the thread that carries the command out. Each command gets
 * one of the four kinds of answer, and by default each goes to {@link #onLine}.
 */
public interface ConsoleListener {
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
