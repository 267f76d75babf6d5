package dev.tactus.internal.platform;

import java.util.function.LongConsumer;
import org.agrona.concurrent.ManyToOneConcurrentLinkedQueue;

/** Brings work from any thread to the network thread. Each sender bounds how much of its own work can wait here. */
public final class Mailbox {
    private final ManyToOneConcurrentLinkedQueue<LongConsumer> tasks = new ManyToOneConcurrentLinkedQueue<>();
    private final Platform platform;

    /** A mailbox for the agent that this platform runs. */
    public Mailbox(Platform platform) {
        this.platform = platform;
    }

    /** Queues a task, which will be given the agent's time. */
    public void post(LongConsumer task) {
        tasks.offer(task);
        platform.wakeAgent();
    }

    /** Runs what is queued, on the network thread, and returns whether there was anything. */
    public boolean drain(long nowNs) {
        boolean any = false;
        for (LongConsumer task = tasks.poll(); task != null; task = tasks.poll()) {
            task.accept(nowNs);
            any = true;
        }
        return any;
    }
}
