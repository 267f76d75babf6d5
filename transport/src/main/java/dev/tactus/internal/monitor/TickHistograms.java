package dev.tactus.internal.monitor;

import dev.tactus.match.Room;
import dev.tactus.match.TickProbe;
import java.util.function.LongSupplier;

/** Times the sends of all rooms' ticks, and then calls the host's own probe. */
public record TickHistograms(BucketHistogram lateness, BucketHistogram fanOut, TickProbe next, LongSupplier clockNs)
        implements TickProbe {
    /** Histograms that are empty so far. */
    public TickHistograms(TickProbe next, LongSupplier clockNs) {
        this(new BucketHistogram(), new BucketHistogram(), next, clockNs);
    }

    @Override
    public void onFirstSend(Room room, long tick, long scheduledNs) {
        lateness.record(Math.max(0, clockNs.getAsLong() - scheduledNs));
        next.onFirstSend(room, tick, scheduledNs);
    }

    @Override
    public void onLastSend(Room room, long tick, long scheduledNs) {
        fanOut.record(Math.max(0, clockNs.getAsLong() - scheduledNs));
        next.onLastSend(room, tick, scheduledNs);
    }
}
