package dev.tactus.internal.loop;

import dev.tactus.internal.thread.OwnedBy;

/**
 * How long before a tick a sleep should end. That is one {@link TimerStep}, and a part that adapts to this machine's
 * wake-up latency, so that nine sleeps in ten end before their tick and little time is left to spin.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
final class TickLead {
    /** How much Linux adds to a thread's sleep. */
    static final long MIN_NS = 50_000;

    static final long UP_NS = 9_000;

    private static final long DOWN_NS = UP_NS / 9;
    private static final long MAX_NS = 250_000;

    private long latencyNs = 150_000;

    long ns(TimerStep step) {
        return step.ns + latencyNs;
    }

    /** Adjusts the lead after a sleep: up if it ended late, and a little down if not. */
    void onAwake(boolean isLate, TimerStep step) {
        // Windows may round a wait up to the next millisecond before it rounds it up to a step.
        long maxNs = MAX_NS + Math.min(step.ns, TimerStep.MILLISECOND.ns);
        latencyNs = Math.max(MIN_NS, Math.min(maxNs, latencyNs + (isLate ? UP_NS : -DOWN_NS)));
    }
}
