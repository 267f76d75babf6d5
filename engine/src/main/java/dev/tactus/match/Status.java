package dev.tactus.match;

import dev.tactus.game.Reason;
import org.jspecify.annotations.Nullable;

/** Where a client stands. Immutable, and implemented only by the engine. */
public interface Status {
    /** The stages of a client's life. */
    enum Phase {
        /** Reaching the server and asking for admission. */
        CONNECTING,
        /** Receiving a snapshot. */
        DOWNLOADING,
        /** Stepping through the ticks that it missed. */
        CATCHING_UP,
        /** Caught up, while the match waits for {@code min-players} or in its lobby. */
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

    /** The stage that the client has reached. */
    Phase phase();

    /** Why the client closed, or null in every other phase. */
    @Nullable
    Reason reason();

    /** A sentence for the player, in English or in the host's own words. Its wording can change in any release. */
    String message();

    /** Whether the client is in a running match. */
    default boolean isLive() {
        return phase() == Phase.LIVE;
    }

    /** Whether the client has stopped for good. */
    default boolean isClosed() {
        return phase() == Phase.CLOSED;
    }
}
