package dev.tactus.internal.loop;

import dev.tactus.internal.thread.OwnedBy;

/** The transport's own periodic work, such as timeouts. The network thread does it between calls to agents. */
@OwnedBy(OwnedBy.Role.NETWORK)
public interface TransportWork {
    /** Does whatever is due. More calls do no harm. */
    void work(long nowNs);

    /** Does work that can wait, after the agent has run. {@code tickNs} is when the next tick closes. */
    default void workBetweenTicks(long tickNs) {}

    /** When work is next due, or {@link dev.tactus.internal.platform.Agent#NEVER}. */
    long deadlineNs();

    /** Releases all resources. No other call follows. */
    void release();
}
