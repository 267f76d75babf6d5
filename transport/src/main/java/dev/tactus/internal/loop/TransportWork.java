package dev.tactus.internal.loop;

/** Work of the transport itself, done on the network thread between the turns of agents. */
public interface TransportWork {
    /** Does whatever is due. More calls do no harm. */
    void work(long nowNs);

    /** Does work that can wait, after the agent's turn, given when its next tick closes. */
    default void workBetweenTicks(long tickNs) {}

    /** When work is next due, or {@link dev.tactus.internal.platform.Agent#NEVER}. */
    long deadlineNs();

    /** Lets go of everything. No other call follows. */
    void release();
}
