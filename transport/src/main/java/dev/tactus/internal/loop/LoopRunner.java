package dev.tactus.internal.loop;

import dev.tactus.internal.thread.ThreadSafe;

/** Implements the engine's {@code Platform} calls for one task, in one threading mode. */
@ThreadSafe
public interface LoopRunner {
    /** Delivers the waiting datagrams if threading is inline, and otherwise does nothing. */
    void receive();

    /** Runs the task now if threading is inline, and otherwise does nothing. */
    void work();

    /** Blocks the caller until {@link #wakeCaller} or the timeout, or until it has network work to do. */
    void await(long timeoutNs);

    /** Has the task run soon. */
    void wakeAgent();

    /** Ends an {@link #await}. */
    void wakeCaller();

    /**
     * Runs the task until its agent is done, and releases it.
     *
     * @throws IllegalStateException from within the loop, which cannot wait for itself
     */
    void stop();
}
