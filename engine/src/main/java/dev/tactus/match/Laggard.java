package dev.tactus.match;

/**
 * A player whose view is more than 150 ms behind the server. Nobody else waits for them.
 *
 * @param player the player's index
 * @param cause what holds them back
 * @param behindMs how far behind they are, up to 65 seconds
 */
public record Laggard(int player, Cause cause, int behindMs) {
    /** What holds a player back. */
    public enum Cause {
        /** Bundles reach them late or not at all. */
        LINK,
        /** They have the bundles, but their game does not step them in time. */
        CPU
    }
}
