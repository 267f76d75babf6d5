package dev.tactus.internal.client;

import org.jspecify.annotations.Nullable;

/** A snapshot on its way from the network thread to the game's. */
final class Incoming {
    /** The tick after which the state was taken. */
    final long tick;

    /** The share that has come. */
    volatile double progress;

    /** Whether every byte has come. */
    volatile boolean downloaded;

    /** Whether it is still being downloaded or unpacked. */
    volatile boolean underWay = true;

    /** The state once it is unpacked, until the game has loaded it. */
    volatile byte @Nullable [] state;

    Incoming(long tick) {
        this.tick = tick;
    }
}
