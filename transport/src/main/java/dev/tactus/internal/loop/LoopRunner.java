package dev.tactus.internal.loop;

/** Decides which thread turns a loop for one task. The methods are those of the engine's platform. */
public interface LoopRunner {
    /** Delivers what has arrived, if that is the caller's job. */
    void receive();

    /** Gives the task a turn now, if that is the caller's job. */
    void work();

    /** Blocks the caller until {@link #wakeCaller} or the timeout, or until it has network work to do. */
    void await(long timeoutNs);

    /** Ends an {@link #await}. */
    void wakeCaller();

    /**
     * Runs the task until its agent is done, and releases it.
     *
     * @throws IllegalStateException from within the loop, which cannot wait for itself
     */
    void stop();
}
