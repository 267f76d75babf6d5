package dev.tactus.internal.platform;

import dev.tactus.match.Counter;
import java.util.concurrent.atomic.AtomicLongArray;

/** The counts of one server or client. Thread-safe. */
public final class Counters {
    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);

    /** Counts one more. */
    public void increment(Counter counter) {
        counts.incrementAndGet(counter.ordinal());
    }

    /** The count so far. */
    public long get(Counter counter) {
        return counts.get(counter.ordinal());
    }
}
