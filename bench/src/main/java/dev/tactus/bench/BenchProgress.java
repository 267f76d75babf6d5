package dev.tactus.bench;

/**
 * Hears from a running benchmark, on the thread that runs it.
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

    /** Asked often. Once it is true, the benchmark drops the row in hand, cleans up and returns. */
    default boolean isCancelled() {
        return false;
    }
}
