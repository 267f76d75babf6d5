package dev.tactus.bench.load;

/** Clients that begin to join when it is made. One thread calls it, in the order of these methods. */
public interface LoadGenerator extends AutoCloseable {
    /** How many of them are in the match. It throws if the load has failed. */
    int live();

    /** Starts the measured time. */
    void mark();

    /** Ends the measured time, and with it the inputs. */
    void stopInputs();

    /** Waits a few seconds at most for the inputs that are under way. */
    LoadResult finish();

    @Override
    void close();
}
