package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;

/**
 * Decides when a server's loop lets datagrams gather. Waking for one costs as much as reading it, and an input has to wait
 * for its tick anyway. So while they come densely and no tick is near, the loop pauses and then reads many at once.
 */
final class ReceiveBatching {
    static final long PAUSE_NS = 500_000;

    /** Leaves time for a late wake-up, and for reading what has gathered. */
    private static final long TICK_MARGIN_NS = 2_000_000;

    private boolean isDense;

    /** Notes how long a wait took, and whether a datagram ended it. */
    void onWaited(long waitedNs, boolean hasDatagram) {
        isDense = hasDatagram && waitedNs < PAUSE_NS;
    }

    /** Whether to pause before the next wait. A loop without ticks is a client's, whose datagrams are urgent. */
    boolean shouldPause(long tickNs, long nowNs) {
        return isDense && tickNs != Agent.NEVER && tickNs - nowNs > TICK_MARGIN_NS;
    }
}
