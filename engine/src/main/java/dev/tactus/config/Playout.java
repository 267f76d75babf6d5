package dev.tactus.config;

/** When a client steps a tick that has arrived. */
public enum Playout {
    /** At once. */
    IMMEDIATE,
    /** At an even pace, through a buffer just large enough for the link's jitter. */
    SMOOTH
}
