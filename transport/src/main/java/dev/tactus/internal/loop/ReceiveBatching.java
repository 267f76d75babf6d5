package dev.tactus.internal.loop;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.OwnedBy;

/**
 * Decides when a server's loop pauses to read datagrams in a batch. Waking for a datagram costs as much as reading it,
 * and an input has to wait for its tick anyway. So the loop pauses while datagrams arrive often and no tick is near.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
final class ReceiveBatching {
    static final long PAUSE_NS = 500_000;

    /** No pause starts this close to a tick, to allow for a late wake-up and for reading the batch. */
    private static final long TICK_MARGIN_NS = 2_000_000;

    private boolean isDense;
    private boolean isOff;

    /** Allows no pause from now on. */
    void turnOff() {
        isOff = true;
    }

    /** Notes how long a wait took, and whether a datagram ended it. */
    void onWaited(long waitedNs, boolean hasDatagram) {
        isDense = hasDatagram && waitedNs < PAUSE_NS;
    }

    /**
     * Whether to pause before the next wait. A client's loop has no ticks and never pauses. Nor does a loop on a system
     * that cannot wait so briefly, where a pause would hold up every answer and could outlast the tick.
     */
    boolean shouldPause(long tickNs, long nowNs, TimerStep step) {
        return !isOff && isDense && step.ns <= PAUSE_NS && tickNs != Agent.NEVER && tickNs - nowNs > TICK_MARGIN_NS;
    }
}
