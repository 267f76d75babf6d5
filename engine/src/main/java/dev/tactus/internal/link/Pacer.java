package dev.tactus.internal.link;

/**
 * The rate at which a backlog or a snapshot goes out. It follows delay and not loss, since the loss of a radio link says
 * nothing about its capacity; only very heavy loss is taken for a full queue.
 *
 * <p>The rate starts at 256 KiB/s, and doubles each round trip up to 16 MiB/s. It falls below the delivered rate when
 * the link is congested or loses over 45%, and then grows by a fifth for eight round trips.
 */
final class Pacer {
    private static final double SECOND_NS = 1e9;
    private static final double FIRST_RATE = 256 * 1024;
    private static final double MIN_RATE = 4 * 1024;
    private static final double MAX_RATE = 16 * 1024 * 1024;
    private static final double BURST_SECONDS = 0.05;
    private static final double MAX_BURST_BYTES = 24 * 1024;
    private static final long MIN_ROUND_NS = 20_000_000;
    private static final int MIN_ROUND_PACKETS = 4;
    private static final int LOSS_SAMPLE_PACKETS = 24;
    private static final double HEAVY_LOSS = 0.45;
    private static final int CAUTIOUS_ROUNDS = 8;

    private double bytesPerSecond = FIRST_RATE;
    private double allowance = FIRST_RATE * BURST_SECONDS;
    private long refilledNs;
    private long roundSinceNs;
    private long roundBytes;
    private int roundPackets;
    private int roundLosses;
    private boolean limited;
    private boolean isProven;
    private int cautiousRounds;

    /** When a paced packet may go. */
    long readyNs(long nowNs) {
        double burst = Math.min(MAX_BURST_BYTES, bytesPerSecond * BURST_SECONDS);
        allowance = Math.min(burst, allowance + (nowNs - refilledNs) * bytesPerSecond / SECOND_NS);
        refilledNs = nowNs;
        if (allowance > 0) {
            return nowNs;
        }
        limited = true;
        return nowNs + 1 + (long) (-allowance * SECOND_NS / bytesPerSecond);
    }

    void spend(int bytes) {
        allowance -= bytes;
    }

    /** A packet was acknowledged or lost. */
    void onOutcome(int bytes, boolean lost) {
        roundPackets++;
        if (lost) {
            roundLosses++;
        } else {
            roundBytes += bytes;
        }
    }

    /** Sets the rate once a round trip, if it was the rate that held the sender back. */
    void adjust(PathEstimate path, long nowNs) {
        long elapsedNs = nowNs - roundSinceNs;
        if (elapsedNs < Math.max(MIN_ROUND_NS, path.roundTripNs()) || (limited && roundPackets < MIN_ROUND_PACKETS)) {
            return;
        }
        if (limited) {
            double delivered = roundBytes * SECOND_NS / elapsedNs;
            boolean heavyLoss = roundPackets >= LOSS_SAMPLE_PACKETS && roundLosses > HEAVY_LOSS * roundPackets;
            if (path.isCongested() || heavyLoss) {
                // One bad round does not undo a rate that the path has carried, but the first rate is only a guess.
                double least = isProven ? Math.max(MIN_RATE, bytesPerSecond / 4) : MIN_RATE;
                bytesPerSecond = Math.max(least, 0.85 * Math.min(bytesPerSecond, delivered));
                cautiousRounds = CAUTIOUS_ROUNDS;
            } else if (delivered > bytesPerSecond / 4) {
                bytesPerSecond = Math.min(MAX_RATE, bytesPerSecond * (cautiousRounds > 0 ? 1.2 : 2));
                isProven = true;
                cautiousRounds = Math.max(0, cautiousRounds - 1);
            }
        }
        roundSinceNs = nowNs;
        roundBytes = 0;
        roundPackets = 0;
        roundLosses = 0;
        limited = false;
    }
}
