package dev.tactus.match;

import org.jspecify.annotations.Nullable;

/** A player or spectator as the host saw them at one moment. Immutable, and implemented only by the engine. */
public interface Member {
    /** The player's index, or {@link Client#NO_PLAYER} for a spectator. */
    int player();

    /** The name, as the server has cleaned it. Names need not be unique. */
    String name();

    /** The fingerprint of their key, which {@link Server#ban} takes. Local players share their client's. */
    String fingerprint();

    /** A copy of the join data, with any change that the player has made in a lobby. */
    byte[] joinData();

    /** Whether the player has said in the lobby that they are ready. */
    boolean isReady();

    /** The smoothed round trip of their link. */
    long roundTripNs();

    /** How they lag, or null if they keep up. */
    @Nullable
    Laggard lag();
}
