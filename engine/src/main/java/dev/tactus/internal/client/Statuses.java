package dev.tactus.internal.client;

import dev.tactus.game.Reason;
import dev.tactus.match.Status;
import dev.tactus.match.Status.Phase;
import org.jspecify.annotations.Nullable;

/** A client's statuses. Those of one that is still open are made once. */
final class Statuses {
    private record Standing(Phase phase, @Nullable Reason reason, String message) implements Status {}

    static final Status CONNECTING = open(Phase.CONNECTING, "Connecting to the server.");
    static final Status DOWNLOADING = open(Phase.DOWNLOADING, "Downloading the world.");
    static final Status CATCHING_UP = open(Phase.CATCHING_UP, "Catching up with the match.");
    static final Status WAITING = open(Phase.WAITING, "Waiting for more players.");
    static final Status LIVE = open(Phase.LIVE, "In the match.");
    static final Status PAUSED = open(Phase.PAUSED, "The match is paused.");
    static final Status RECONNECTING = open(Phase.RECONNECTING, "The connection is lost. Reconnecting.");
    static final Status REPAIRING = open(Phase.REPAIRING, "The state has drifted. Fetching the server's.");
    static final Status ENDED = open(Phase.ENDED, "The match is over.");

    static final String LEFT = "You have left the match.";

    private Statuses() {}

    static Status closed(Reason reason, String message) {
        return new Standing(Phase.CLOSED, reason, message);
    }

    private static Status open(Phase phase, String message) {
        return new Standing(phase, null, message);
    }

    static String badData(String what) {
        return "This client could not read what the server sent: " + what + ".";
    }
}
