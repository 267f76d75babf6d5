package dev.tactus.internal.server.schedule;

/**
 * The server's own time: from 0 at its start, and without the spans in which it stood still. Everything runs on it, so
 * after a freeze no ticks are owed and nobody has been silent. Clients learn of a skip from the time base.
 */
public final class ServerClock {
    /** A longer delay is skipped, and a shorter one made up. */
    private static final long MAX_DELAY_NS = 250_000_000;

    private long zeroNs;
    private long promisedNs;
    private long skippedNs;
    private int timeBase;
    private boolean running;

    /** The server's time at a reading of the platform's clock. The first reading is 0. */
    public long read(long platformNs) {
        if (!running) {
            running = true;
            zeroNs = platformNs;
        }
        long delayNs = platformNs - zeroNs - promisedNs;
        if (delayNs > MAX_DELAY_NS) {
            zeroNs += delayNs;
            skippedNs += delayNs;
            timeBase++;
        }
        // A skip never goes back past a time that has been handed out.
        promisedNs = Math.max(promisedNs, platformNs - zeroNs);
        return platformNs - zeroNs;
    }

    /** Notes when the server plans to work next. {@link #read} measures a freeze from that time. */
    public void promise(long serverNs) {
        promisedNs = serverNs;
    }

    public long toPlatform(long serverNs) {
        return serverNs + zeroNs;
    }

    /** All the time that was skipped. */
    public long skippedNs() {
        return skippedNs;
    }

    /** The number of freezes that have been skipped. A client synchronises its clock afresh when this changes. */
    public int timeBase() {
        return timeBase;
    }
}
