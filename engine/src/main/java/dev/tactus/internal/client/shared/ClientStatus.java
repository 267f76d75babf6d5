package dev.tactus.internal.client.shared;

import dev.tactus.game.Reason;
import dev.tactus.match.Status;
import dev.tactus.match.Status.Phase;
import org.jspecify.annotations.Nullable;

/** A client's status. Those of an open client are constants, so that a poll allocates nothing. */
public record ClientStatus(Phase phase, @Nullable Reason reason, String message) implements Status {

    public static final Status CONNECTING = open(Phase.CONNECTING, "Connecting to the server.");
    public static final Status DOWNLOADING = open(Phase.DOWNLOADING, "Downloading the world.");
    public static final Status CATCHING_UP = open(Phase.CATCHING_UP, "Catching up with the match.");
    public static final Status WAITING = open(Phase.WAITING, "Waiting for the other players.");
    public static final Status LIVE = open(Phase.LIVE, "In the match.");
    public static final Status PAUSED = open(Phase.PAUSED, "The match is paused.");
    public static final Status RECONNECTING = open(Phase.RECONNECTING, "The connection is lost. Reconnecting.");
    public static final Status REPAIRING = open(Phase.REPAIRING, "The state has drifted. Fetching the server's.");
    public static final Status ENDED = open(Phase.ENDED, "The match is over.");

    public static final String LEFT = "You have left the match.";

    public static Status closed(Reason reason, String message) {
        return new ClientStatus(Phase.CLOSED, reason, message);
    }

    private static Status open(Phase phase, String message) {
        return new ClientStatus(phase, null, message);
    }

    public static String badData(String what) {
        return "This client could not read what the server sent: " + what + ".";
    }
}
