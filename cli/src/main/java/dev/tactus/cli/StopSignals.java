package dev.tactus.cli;

import java.util.function.LongSupplier;

/**
 * Is run for each signal. The first asks for a clean end, and a later one insists. Only signals count: a supervisor that
 * sends one after the console's {@code stop} must not cut the last save short.
 */
final class StopSignals implements Runnable {
    /** Supervisors such as timeout(1) signal the process and its group, so one request can arrive twice. */
    static final long SAME_REQUEST_NS = 1_000_000_000L;

    private final Runnable ask;
    private final Runnable insist;
    private final LongSupplier clockNs;
    private boolean asked;
    private long askedNs;

    StopSignals(Runnable ask, Runnable insist, LongSupplier clockNs) {
        this.ask = ask;
        this.insist = insist;
        this.clockNs = clockNs;
    }

    @Override
    public synchronized void run() {
        if (!asked) {
            asked = true;
            askedNs = clockNs.getAsLong();
            ask.run();
        } else if (clockNs.getAsLong() - askedNs > SAME_REQUEST_NS) {
            insist.run();
        }
    }
}
