package dev.tactus.cli;

import java.util.function.LongSupplier;

/**
 * Handles SIGINT and SIGTERM. The first signal requests a clean stop, and a later one halts the process. The console's
 * {@code stop} does not count as the first, so a supervisor's signal after it cannot cut the last save short.
 */
final class StopSignals implements Runnable {
    /** Supervisors such as timeout(1) signal the process and its group, so one request can arrive twice. */
    static final long SAME_REQUEST_NS = 1_000_000_000L;

    private final Runnable requestStop;
    private final Runnable halt;
    private final LongSupplier clockNs;
    private boolean asked;
    private long askedNs;

    StopSignals(Runnable requestStop, Runnable halt, LongSupplier clockNs) {
        this.requestStop = requestStop;
        this.halt = halt;
        this.clockNs = clockNs;
    }

    @Override
    public synchronized void run() {
        if (!asked) {
            asked = true;
            askedNs = clockNs.getAsLong();
            requestStop.run();
        } else if (clockNs.getAsLong() - askedNs > SAME_REQUEST_NS) {
            halt.run();
        }
    }
}
