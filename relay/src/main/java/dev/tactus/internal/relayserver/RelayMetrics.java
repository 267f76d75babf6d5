package dev.tactus.internal.relayserver;

import java.util.concurrent.atomic.AtomicLongArray;

/** The values of a relay's metrics. The relay's thread writes them, and any thread may read them. */
public final class RelayMetrics {
    private final AtomicLongArray values = new AtomicLongArray(RelayMetric.values().length);

    RelayMetrics() {}

    /** The value now. */
    @SuppressWarnings("EnumOrdinal") // The index of an array.
    public long get(RelayMetric metric) {
        return values.get(metric.ordinal());
    }

    @SuppressWarnings("EnumOrdinal") // The index of an array.
    void add(RelayMetric metric, long amount) {
        values.lazySet(metric.ordinal(), get(metric) + amount);
    }
}
