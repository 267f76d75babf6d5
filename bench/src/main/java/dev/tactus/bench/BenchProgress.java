package dev.tactus.bench;

/**
 * Receives a running benchmark's rows and stages, on the thread that runs it. A row is the result of one measurement.
 *
 * @param <R> the benchmark's row
 */
public interface BenchProgress<R> {
    /** A row is complete. */
    void onRow(R row);

    /** Says what is being measured now, or why something is left out. */
    default void onStage(String what) {}

    /** Whether this JVM has run the benchmark before, and so has compiled its code. */
    default boolean isRepeat() {
        return false;
    }

    /** Polled often. Once it is true, the benchmark drops its unfinished row, cleans up and returns. */
    default boolean isCancelled() {
        return false;
    }
}
