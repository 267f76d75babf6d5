package dev.tactus.internal.simulate;

import java.util.LinkedHashMap;
import java.util.Map;

/** The totals of many runs. Thread-safe. */
public final class RunSummary {
    private final Map<String, Long> faults = new LinkedHashMap<>();
    private final Map<String, Long> kinds = new LinkedHashMap<>();
    private long runs;
    private long failures;

    // Whole milliseconds, so that the total does not depend on the order of the reports.
    private long simulatedMs;

    /** Creates an empty summary. */
    public RunSummary() {
        for (Fault fault : Fault.values()) {
            faults.put(fault.key(), 0L);
        }
        for (RunKind kind : RunKind.values()) {
            kinds.put(kind.key(), 0L);
        }
    }

    /** Counts one run. */
    public synchronized void add(RunReport report) {
        runs++;
        kinds.merge(report.kind().key(), 1L, Long::sum);
        failures += report.passed() ? 0 : 1;
        simulatedMs += Math.round(report.simulatedSeconds() * 1000);
        report.faults().forEach((fault, count) -> faults.merge(fault.key(), count, Long::sum));
    }

    /** How many runs ran. */
    public synchronized long runs() {
        return runs;
    }

    /** How many of them were of each {@link RunKind#key}, in a fixed order. */
    public synchronized Map<String, Long> kinds() {
        return new LinkedHashMap<>(kinds);
    }

    /** How many of them failed. */
    public synchronized long failures() {
        return failures;
    }

    /** Their virtual time. */
    public synchronized double simulatedSeconds() {
        return simulatedMs / 1000.0;
    }

    /** A count for every {@link Fault#key}, in a fixed order. */
    public synchronized Map<String, Long> faults() {
        return new LinkedHashMap<>(faults);
    }
}
