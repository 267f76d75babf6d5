package dev.tactus.match;

import dev.tactus.game.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Where a client stands.
 *
 * @param phase the stage that it has reached
 * @param reason why it closed; null in every other phase
 * @param message a sentence for the player
 */
public record Status(Phase phase, @Nullable Reason reason, String message) {
    /** The stages of a client's life. */
    public enum Phase {
        /** Reaching the server and asking for admission. */
        CONNECTING,
        /** Receiving a snapshot. */
        DOWNLOADING,
        /** Stepping through the ticks that it missed. */
        CATCHING_UP,
        /** Ready, while the match waits for {@code min-players}. */
        WAITING,
        /** In the match. */
        LIVE,
        /** Ready, while the host has paused the match. */
        PAUSED,
        /** The link is lost, and the client is trying to return to its seat. */
        RECONNECTING,
        /** The state has drifted and stands still until the server's has come. Inputs still go out. */
        REPAIRING,
        /** The match is over. The client stays connected for the next one. */
        ENDED,
        /** Final: see the reason. */
        CLOSED
    }

    /** Whether the client is in a running match. */
    public boolean isLive() {
        return phase == Phase.LIVE;
    }

    /** Whether the client has stopped for good. */
    public boolean isClosed() {
        return phase == Phase.CLOSED;
    }
}
