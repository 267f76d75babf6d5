package dev.tactus.internal.platform;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.function.LongConsumer;
import org.agrona.concurrent.ManyToOneConcurrentLinkedQueue;

/** Brings work from any thread to the network thread. Each sender bounds how much of its own work can wait here. */
@ThreadSafe
public final class Mailbox {
    /** Ticks close after a drain, so this bounds how long a thread that keeps posting can hold them up. */
    static final int TASKS_PER_DRAIN = 256;

    private final ManyToOneConcurrentLinkedQueue<LongConsumer> tasks = new ManyToOneConcurrentLinkedQueue<>();
    private final Runnable wakeAgent;

    /** A mailbox that runs {@code wakeAgent} whenever a task is waiting. */
    public Mailbox(Runnable wakeAgent) {
        this.wakeAgent = wakeAgent;
    }

    /** Queues a task, which will be given the agent's time. */
    public void post(LongConsumer task) {
        tasks.offer(task);
        wakeAgent.run();
    }

    /** Runs queued tasks in order, on the network thread. At its limit it wakes the agent, for the rest. */
    public void drain(long nowNs) {
        for (int i = 0; i < TASKS_PER_DRAIN; i++) {
            LongConsumer task = tasks.poll();
            if (task == null) {
                return;
            }
            task.accept(nowNs);
        }
        wakeAgent.run();
    }
}
