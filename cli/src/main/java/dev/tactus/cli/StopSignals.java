package dev.tactus.cli;

import java.util.function.LongSupplier;

/**
 * Is run for each signal. The first asks for a clean end, and a later one insists. Only signals count: a supervisor that
 * sends one after the console's {@code stop} must not cut the last save short.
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
