package dev.tactus.internal.client;

import dev.tactus.match.Status;
import dev.tactus.match.Status.Phase;

/** The statuses of a client that is still open, made once. */
final class Statuses {
    static final Status CONNECTING = new Status(Phase.CONNECTING, null, "Connecting to the server.");
    static final Status DOWNLOADING = new Status(Phase.DOWNLOADING, null, "Downloading the world.");
    static final Status CATCHING_UP = new Status(Phase.CATCHING_UP, null, "Catching up with the match.");
    static final Status WAITING = new Status(Phase.WAITING, null, "Waiting for more players.");
    static final Status LIVE = new Status(Phase.LIVE, null, "In the match.");
    static final Status PAUSED = new Status(Phase.PAUSED, null, "The match is paused.");
    static final Status RECONNECTING = new Status(Phase.RECONNECTING, null, "The connection is lost. Reconnecting.");
    static final Status REPAIRING = new Status(Phase.REPAIRING, null, "The state has drifted. Fetching the server's.");
    static final Status ENDED = new Status(Phase.ENDED, null, "The match is over.");

    private Statuses() {}

    static String badData(String what) {
        return "This client could not read what the server sent: " + what + ".";
    }
}
