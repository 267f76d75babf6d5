package dev.tactus.config;

/** What the network thread does when it has no work. */
public enum Idle {
    /** Blocks on the sockets, and wakes for a packet or a deadline. */
    SLEEP,
    /** Burns a core for the lowest latency. */
    SPIN
}
