package dev.tactus.internal.prometheus;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Limits the room names that become label values. Clients choose the names, and Prometheus keeps each name's series in
 * memory for hours. So a name counts towards the limit for an hour after its room was last seen. Thread-safe.
 */
final class RoomLabels {
    static final int MAX_NAMES = 256;
    static final long KEPT_NS = TimeUnit.HOURS.toNanos(1);

    private final Map<String, Long> lastSeenNs = new HashMap<>();

    /** The names that may be labels now. If not all open rooms fit, those earlier in the list are preferred. */
    synchronized Set<String> admit(List<String> open, long nowNs) {
        open.forEach(name -> lastSeenNs.replace(name, nowNs));
        lastSeenNs.values().removeIf(seenNs -> nowNs - seenNs > KEPT_NS);
        for (String name : open) {
            if (lastSeenNs.size() < MAX_NAMES) {
                lastSeenNs.put(name, nowNs);
            }
        }
        return Set.copyOf(lastSeenNs.keySet());
    }
}
