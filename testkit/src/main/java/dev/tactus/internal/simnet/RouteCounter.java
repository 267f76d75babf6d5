package dev.tactus.internal.simnet;

/** What a {@link Route} did to a datagram. */
public enum RouteCounter {
    /** It was offered, whatever came of it. */
    SENT,
    /** Lost by itself. */
    LOST,
    /** Lost in a burst. */
    LOST_IN_BURST,
    /** Lost because the direction was cut. */
    CUT,
    /** Lost because the queue of a narrow line was full. */
    OVERFLOWED,
    /** Held while later ones could pass. */
    REORDERED,
    /** Delivered twice. */
    DUPLICATED
}
