package dev.tactus.internal.platform;

/**
 * The network work of one server or client, apart from the thread that runs it. The platform calls {@link #work} after
 * it delivered datagrams, after {@link Platform#wakeAgent}, and when the deadline has come. More calls do no harm.
 */
public interface Agent {
    /** A deadline that never comes. Deadlines are compared by subtraction, and this one by equality first. */
    long NEVER = Long.MAX_VALUE;

    /** The earlier of two deadlines. */
    static long earlier(long oneNs, long otherNs) {
        return oneNs == NEVER || (otherNs != NEVER && otherNs - oneNs < 0) ? otherNs : oneNs;
    }

    /** Does whatever is due. */
    void work(long nowNs);

    /** When work is next due, as of the last {@link #work}: within 100 ms. A millisecond late is in time. */
    long deadlineNs();

    /**
     * When the next tick closes, or {@link #NEVER}. It is not before {@link #deadlineNs}, and must be met as exactly as
     * possible.
     */
    long tickDeadlineNs();

    /** Whether the agent has closed all its channels for good. Any thread may ask. */
    boolean isDone();

    /** The platform failed, or the agent or a receiver threw. The agent reports it, and is done. */
    void abort(Throwable cause);
}
