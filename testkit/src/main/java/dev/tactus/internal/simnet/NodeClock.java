package dev.tactus.internal.simnet;

/** A machine's monotonic clock: any origin, a little fast or slow, and standing still while the machine is suspended. */
final class NodeClock {
    /** Longer than any run, and short enough to add to the network's time without overflow. */
    private static final long FOREVER_NS = Long.MAX_VALUE / 4;

    private long originNs;
    private long startNs;
    private double drift;

    NodeClock(long originNs) {
        this.originNs = originNs;
    }

    void set(long trueNs, long readingNs, double newDrift) {
        startNs = trueNs;
        originNs = readingNs;
        drift = newDrift;
    }

    void pause(long fromNs, long untilNs) {
        set(untilNs, read(fromNs), drift);
    }

    long read(long trueNs) {
        long elapsedNs = Math.max(0, trueNs - startNs);
        return originNs + elapsedNs + (long) (elapsedNs * drift);
    }

    /** How much of the network's time must pass for this clock to advance by at least {@code lengthNs}. */
    long trueLength(long lengthNs) {
        long boundedNs = Math.max(0, Math.min(lengthNs, FOREVER_NS));
        return drift == 0 ? boundedNs : (long) (boundedNs / (1 + drift)) + 2;
    }
}
