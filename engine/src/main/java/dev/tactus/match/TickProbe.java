package dev.tactus.match;

/**
 * Lets a host time the sending of each tick: read {@link System#nanoTime} in a method and subtract the scheduled time.
 * It is called on the network thread, between sends, so it must neither block nor allocate. If it throws, that
 * is logged, and it is not called for that room again.
 *
 * @see ServerOptions#withProbe
 */
public interface TickProbe {
    /** The tick's bundle has gone to the room's first client, or there is no client. */
    default void onFirstSend(Room room, long tick, long scheduledNs) {}

    /** The tick's bundle has gone to the room's last client. */
    default void onLastSend(Room room, long tick, long scheduledNs) {}
}
