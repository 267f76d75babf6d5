package dev.tactus.bench.load;

import dev.tactus.bench.harness.RowProblems;
import org.HdrHistogram.Histogram;

/**
 * Collects the latencies and failures of all clients of one {@link ClientLoadGenerator}. It reads no clock. Not
 * thread-safe.
 */
final class LoadRecorder {
    private final Histogram latencyNs = new Histogram(3);
    private final Histogram sendLagNs = new Histogram(3);
    private boolean marked;
    private long markNs;
    private long joins;
    private long lost;
    private long desyncs;
    private long reconnections;
    private long unchecked;
    private long dropouts;
    private String firstDropout = "";

    void mark(long nowNs) {
        marked = true;
        markNs = nowNs;
        joins = 0;
        latencyNs.reset();
        sendLagNs.reset();
    }

    void onJoined() {
        joins++;
    }

    void onSent(long dueNs, long nowNs) {
        record(sendLagNs, dueNs, nowNs);
    }

    void onApplied(long dueNs, long nowNs) {
        record(latencyNs, dueNs, nowNs);
    }

    void onLost(long inputs) {
        lost += inputs;
    }

    /** Adds a client's counters when it leaves or the run ends. */
    void onGone(long hashChecks, long desyncsSeen, long reconnectionsMade) {
        unchecked += hashChecks == 0 ? 1 : 0;
        desyncs += desyncsSeen;
        reconnections += reconnectionsMade;
    }

    void onDropout(String message) {
        firstDropout = dropouts++ == 0 ? message : firstDropout;
    }

    /** Why players dropped out, or the empty string. */
    String dropouts() {
        return RowProblems.count(dropouts, "players dropped out (" + firstDropout + ")");
    }

    /** Returns the result, with the traffic from {@link #mark} to the end. */
    LoadResult close(TrafficTotals atMark, TrafficTotals atEnd) {
        return atEnd.since(
                atMark,
                latencyNs,
                sendLagNs,
                joins,
                RowProblems.all(
                        dropouts(),
                        RowProblems.desyncs(desyncs),
                        RowProblems.count(lost, "inputs lost"),
                        RowProblems.count(reconnections, "reconnections"),
                        RowProblems.count(unchecked, "players who checked no hash"),
                        RowProblems.unlessMeasured(latencyNs.getTotalCount())));
    }

    private void record(Histogram timesNs, long dueNs, long nowNs) {
        if (marked && dueNs - markNs >= 0) {
            timesNs.recordValue(Math.max(0, nowNs - dueNs));
        }
    }
}
