package dev.tactus.internal.wire;

/**
 * Where the counters of a match start. Tests move it, to cross the points at which short forms wrap. A server and its
 * clients must agree on {@code packet}.
 *
 * @param tick the tick before the first
 * @param input the input number before a seat's first
 * @param position the first position of the bundle and input streams
 * @param packet the first packet number of each link
 */
public record CounterOrigin(long tick, long input, long position, long packet) {
    /** Where real matches start. */
    public static final CounterOrigin ZERO = new CounterOrigin(0, 0, 0, 0);
}
