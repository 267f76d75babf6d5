package dev.tactus.internal.simnet;

/** What a {@link Route} counts about its datagrams. */
public enum RouteCounter {
    /** Offered to the route, whether or not it arrived. */
    SENT,
    /** Lost at random, independently of other datagrams. */
    LOST,
    /** Lost in a burst. */
    LOST_IN_BURST,
    /** Lost because the direction was cut. */
    CUT,
    /** Lost because the bandwidth is limited and the queue was full. */
    OVERFLOWED,
    /** Delayed so that later datagrams could overtake it. */
    REORDERED,
    /** Delivered twice. */
    DUPLICATED
}
