package dev.tactus.match;

import org.jspecify.annotations.Nullable;

/**
 * A player or spectator as the host sees them.
 *
 * @param player the player's index, or -1 for a spectator
 * @param name the cleaned name
 * @param fingerprint the fingerprint of their key
 * @param roundTripNs the smoothed round trip of their link
 * @param lag how they lag, or null if they keep up
 */
public record Member(
        int player,
        String name,
        String fingerprint,
        long roundTripNs,
        @Nullable Laggard lag) {}
