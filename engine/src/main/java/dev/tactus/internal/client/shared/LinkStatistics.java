package dev.tactus.internal.client.shared;

import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Laggard;
import dev.tactus.match.Statistics;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The latest measurements of a client's links. The network thread writes them, and the game's thread reads them one by
 * one.
 */
@ThreadSafe
public final class LinkStatistics {
    private record Values(
            Path path,
            long roundTripNs,
            long jitterNs,
            double lossDown,
            double lossUp,
            long bytesDown,
            long bytesUp,
            long ticksBehind,
            int queuedInputs,
            double progress,
            List<Laggard> laggards)
            implements Statistics {}

    private final AtomicLong bytesDown = new AtomicLong();
    private final AtomicLong bytesUp = new AtomicLong();
    private volatile boolean relayed;
    private volatile long roundTripNs;
    private volatile long jitterNs;
    private volatile double lossDown;
    private volatile double lossUp;
    private volatile List<Laggard> laggards = List.of();

    public void setPath(long roundTrip, long jitter, double downLoss, double upLoss) {
        roundTripNs = roundTrip;
        jitterNs = jitter;
        lossDown = downLoss;
        lossUp = upLoss;
    }

    public void setRelayed(boolean value) {
        relayed = value;
    }

    public void addBytes(long down, long up) {
        bytesDown.addAndGet(down);
        bytesUp.addAndGet(up);
    }

    public void setLaggards(List<Laggard> value) {
        laggards = List.copyOf(value);
    }

    public long roundTripNs() {
        return roundTripNs;
    }

    public long jitterNs() {
        return jitterNs;
    }

    /** An immutable copy, completed by the figures that only the game's thread knows. */
    public Statistics copy(long ticksBehind, int queuedInputs, double progress) {
        return new Values(
                relayed ? Statistics.Path.RELAYED : Statistics.Path.DIRECT,
                roundTripNs,
                jitterNs,
                lossDown,
                lossUp,
                bytesDown.get(),
                bytesUp.get(),
                ticksBehind,
                queuedInputs,
                progress,
                laggards);
    }
}
