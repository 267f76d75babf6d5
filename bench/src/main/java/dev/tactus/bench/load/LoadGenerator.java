package dev.tactus.bench.load;

/**
 * A group of clients that start joining as soon as it is created. One thread calls its methods, in the order given
 * here.
 */
public interface LoadGenerator extends AutoCloseable {
    /** How many clients are in the match. Throws if the generator has failed. */
    int live();

    /** Starts the measured time. */
    void mark();

    /** Ends the measured time, and stops sending inputs. */
    void stopInputs();

    /** Waits a few seconds at most for outstanding inputs, and returns the result. */
    LoadResult finish();

    @Override
    void close();
}
