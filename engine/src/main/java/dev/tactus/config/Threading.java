package dev.tactus.config;

/** Which thread does the network work. */
public enum Threading {
    /** A thread of the engine, so that a level load or a breakpoint in the game keeps the link alive. */
    BACKGROUND,
    /** The caller, inside its calls. This has the lowest latency. */
    INLINE
}
