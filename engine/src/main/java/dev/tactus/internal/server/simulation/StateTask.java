package dev.tactus.internal.server.simulation;

import dev.tactus.internal.replica.Replica;

/** Work on the simulation's thread that needs the state after a given tick, such as a snapshot or a save. */
public interface StateTask {
    /** Gets the state, and the position of the bundle that follows it. What it throws fails the match. */
    void run(Replica<?> state, long position);

    /** Runs instead if the match has failed, or another has begun. */
    void onUnavailable();
}
