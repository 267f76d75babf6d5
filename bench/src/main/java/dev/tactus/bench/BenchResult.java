package dev.tactus.bench;

/** What every benchmark's row says of itself. */
public interface BenchResult {
    /** Whether its figures may be quoted. */
    boolean valid();

    /** Why not, or the empty string. */
    String problem();
}
