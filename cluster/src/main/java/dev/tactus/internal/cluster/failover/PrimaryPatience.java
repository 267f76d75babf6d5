package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replication.PrimaryLink;
import java.util.HashMap;
import java.util.Map;

/**
 * Says how long a primary may be silent before this server claims its rooms. One that has lately come back from such a
 * silence gets longer. Overloaded servers would otherwise pass rooms back and forth, which adds to their load.
 */
final class PrimaryPatience {
    /** The silence after which a primary is taken for dead. */
    static final long SILENCE_NS = 320_000_000;

    /** The same for a primary that has stalled lately. */
    private static final long STALLING_NS = 1_500_000_000L;

    /** How long a stall counts. */
    private static final long MEMORY_NS = 60_000_000_000L;

    private final Map<PrimaryLink, ServerId> silent = new HashMap<>();
    private final Map<ServerId, Long> returnedNs = new HashMap<>();

    /** Whether the primary at the other end of this link is to be taken for dead. */
    boolean isExhausted(ServerId primary, PrimaryLink link, long nowNs) {
        if (!link.isSilent(SILENCE_NS, nowNs)) {
            return false;
        }
        silent.put(link, primary);
        Long sinceNs = returnedNs.get(primary);
        return sinceNs == null || nowNs - sinceNs >= MEMORY_NS || link.isSilent(STALLING_NS, nowNs);
    }

    /** Notes the silent primaries that are heard again, even if their rooms have been taken over meanwhile. */
    void review(long nowNs) {
        if (silent.isEmpty()) {
            return;
        }
        returnedNs.values().removeIf(sinceNs -> nowNs - sinceNs >= MEMORY_NS);
        silent.entrySet().removeIf(entry -> {
            boolean hasReturned = !entry.getKey().isSilent(SILENCE_NS, nowNs);
            if (hasReturned) {
                returnedNs.put(entry.getValue(), nowNs);
            }
            return hasReturned || entry.getKey().isClosed();
        });
    }
}
