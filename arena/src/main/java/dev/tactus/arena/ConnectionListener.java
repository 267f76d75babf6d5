package dev.tactus.arena;

import dev.tactus.match.Statistics;

/** Hears how a bot or a window reaches its match, on the thread that polls the client. */
public interface ConnectionListener {
    /** The path on which the client was let in, and then each change of it. */
    default void onPath(Statistics.Path path) {}

    /** The match goes on from this tick with another player as its host. */
    default void onHostChange(long tick) {}
}
