package dev.tactus.config;

/** What the network thread does when it has no work. */
public enum Idle {
    /** Blocks on the sockets, and wakes for a packet or a deadline. */
    SLEEP,
    /**
     * Burns a core for the lowest latency. Each spinning thread needs a free core: with fewer, this is far slower than
     * {@link #SLEEP}.
     */
    SPIN
}
