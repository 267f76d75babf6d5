package dev.tactus.internal.loop;

import dev.tactus.config.Idle;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One agent and its platform's transport work, scheduled on an event loop. An exception from either ends only this
 * task. Any thread may call {@link #wake}, {@link #stop} and {@link #isStopping}, and wait for {@code released}. Only
 * the thread that runs the loop uses the rest.
 */
@ThreadSafe
public final class AgentTask {
    private static final System.Logger LOG = System.getLogger(AgentTask.class.getName());
    /** Twice what an agent may take to stop. */
    private static final long STOP_NS = TimeUnit.SECONDS.toNanos(2);

    final AtomicBoolean isQueued = new AtomicBoolean();
    final CompletableFuture<Boolean> released = new CompletableFuture<>();
    final Idle idle;

    @Nullable
    AgentTask nextQueued;

    boolean isListed;
    long deadlineNs = Agent.NEVER;
    long tickNs = Agent.NEVER;

    private final EventLoop loop;
    private final Agent agent;
    private final TransportWork transportWork;
    private volatile long stopByNs = Agent.NEVER;
    private boolean hasFailed;

    /** The task starts with its first {@link #wake}. */
    public AgentTask(EventLoop loop, Agent agent, TransportWork transportWork, Idle idle) {
        this.loop = loop;
        this.agent = agent;
        this.transportWork = transportWork;
        this.idle = idle;
    }

    /** Gives the task a turn soon. Any thread may call it. */
    public void wake() {
        loop.enqueue(this);
        loop.wake();
    }

    /** Whether datagrams and connections should still be handed to the agent. */
    boolean isActive() {
        return !hasFailed && !agent.isDone();
    }

    /** Asks the loop to release the task once its agent is done. Any thread may call it. */
    void stop() {
        stopByNs = Deadlines.after(STOP_NS);
        wake();
    }

    boolean isStopping() {
        return stopByNs != Agent.NEVER;
    }

    void run() {
        deadlineNs = Agent.NEVER;
        tickNs = Agent.NEVER;
        if (isActive()) {
            try {
                transportWork.work(System.nanoTime());
                agent.work(System.nanoTime());
                tickNs = agent.tickDeadlineNs();
                transportWork.workBetweenTicks(tickNs);
                deadlineNs = Deadlines.earlier(agent.deadlineNs(), transportWork.deadlineNs());
            } catch (Throwable t) {
                fail(t);
            }
        }
        long byNs = stopByNs;
        deadlineNs = Deadlines.earlier(Deadlines.earlier(deadlineNs, tickNs), byNs);
        if (byNs != Agent.NEVER && (!isActive() || Deadlines.isDue(byNs, System.nanoTime()))) {
            release();
        }
    }

    void fail(Throwable cause) {
        if (hasFailed) {
            return;
        }
        hasFailed = true;
        try {
            agent.abort(cause);
        } catch (Throwable t) {
            LOG.log(Level.ERROR, "An agent failed while it was told of " + cause, t);
        }
    }

    private void release() {
        hasFailed = true;
        try {
            transportWork.release();
        } catch (Throwable t) {
            LOG.log(Level.WARNING, "Could not release all channels", t);
        }
        loop.remove(this);
        released.complete(true);
    }
}
