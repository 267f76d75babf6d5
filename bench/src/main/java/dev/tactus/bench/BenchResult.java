package dev.tactus.bench;

/** The validity of a row, which every benchmark reports. */
public interface BenchResult {
    /** Whether the measurement met the benchmark's rules, so that its figures can be trusted. */
    boolean valid();

    /** Why the row is invalid, or the empty string. */
    String problem();
}
