package dev.tactus.cli.serve.monitor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Rations the room names that become label values. Clients choose them, and each makes series that Prometheus keeps in
 * memory for hours, so a name holds its place for an hour after its room was last seen. Thread-safe.
 */
final class RoomLabels {
    static final int MAX_NAMES = 256;
    static final long KEPT_NS = TimeUnit.HOURS.toNanos(1);

    private final Map<String, Long> lastSeenNs = new HashMap<>();

    /** The names that have a place now, given those of the open rooms. Earlier ones get free places first. */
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
