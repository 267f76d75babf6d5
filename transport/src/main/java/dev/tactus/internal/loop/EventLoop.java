package dev.tactus.internal.loop;

import dev.tactus.config.Idle;
import dev.tactus.internal.platform.Agent;
import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The duty cycle of a network thread: {@link #await}, {@link #receive}, {@link #work}. A pass touches only the sockets
 * that are readable and the tasks that were woken, until a deadline comes.
 */
public final class EventLoop {
    /** What a wait found readable is trusted for this long, which saves a system call on the way to the receiver. */
    private static final long FRESH_NS = 100_000;
    /** How long a flood may keep the loop from its agents. */
    private static final long DRAIN_NS = 4_000_000;

    private static final int FEW_TASKS = 8;

    private final SocketWaiter waiter = new SocketWaiter(Idle.SLEEP);
    private final WindowsTimerResolution timerResolution = new WindowsTimerResolution();
    private final List<AgentTask> tasks = new ArrayList<>();
    private final List<SocketReader> readable = new ArrayList<>();
    private final Consumer<SelectionKey> collect = this::onReadable;
    private final AtomicReference<@Nullable AgentTask> queue = new AtomicReference<>();
    private final DurationEstimate workDuration = new DurationEstimate();
    private final ReceiveBatching batching = new ReceiveBatching();
    private final TransportWork transportWork;
    private long readableAtNs;
    private long deadlineNs = Agent.NEVER;
    private long tickNs = Agent.NEVER;

    /** The chores are those of all tasks together: if they throw, every task fails. */
    public EventLoop(TransportWork transportWork) {
        this.transportWork = transportWork;
    }

    /** Watches a socket for a task, until the inlet is closed. */
    public SocketReader watch(DatagramChannel socket, AgentTask task, SocketReader.Handler handler) throws IOException {
        SocketReader reader = new SocketReader(socket, task, handler);
        waiter.register(socket, reader);
        return reader;
    }

    /** Lets datagrams gather, if that pays. Only a thread of the loop's own may, since it has nothing else to do. */
    void pauseToBatch() {
        long nowNs = System.nanoTime();
        boolean hasWork = queue.get() != null || Deadlines.isDue(deadlineNs, nowNs);
        if (!hasWork && waiter.idle() == Idle.SLEEP && batching.shouldPause(tickNs, nowNs)) {
            LockSupport.parkNanos(ReceiveBatching.PAUSE_NS);
        }
    }

    /** Waits for network work, a wake, or the caller's own deadline. */
    void await(long untilNs) {
        readable.clear();
        if (queue.get() == null) {
            long nextNs = Deadlines.earlier(deadlineNs, transportDeadlineNs());
            long fromNs = System.nanoTime();
            waiter.await(nextNs, untilNs, tickNs, collect);
            readableAtNs = System.nanoTime();
            batching.onWaited(readableAtNs - fromNs, !readable.isEmpty());
        }
    }

    /** Hands over what has arrived. A tick that falls due meanwhile cuts this short. */
    void receive() {
        long nowNs = System.nanoTime();
        if (readable.isEmpty() || nowNs - readableAtNs > FRESH_NS) {
            readable.clear();
            waiter.poll(collect);
        }
        // A caller that polls once a tick is always past one, and must still get all that has arrived.
        long stopNs = Deadlines.earlier(nowNs + DRAIN_NS, Deadlines.isDue(tickNs, nowNs) ? Agent.NEVER : tickNs);
        for (int i = 0; i < readable.size(); i++) {
            drain(readable.get(i), stopNs);
        }
        readable.clear();
    }

    /** Runs the tasks that were woken or are due, then the chores. */
    void work() {
        AgentTask task = queue.get() == null ? null : queue.getAndSet(null);
        while (task != null) {
            AgentTask next = task.nextQueued;
            task.nextQueued = null;
            task.isQueued.getAndSet(false);
            run(task);
            task = next;
        }
        long nowNs = System.nanoTime();
        if (tasks.size() <= FEW_TASKS || Deadlines.isDue(deadlineNs, nowNs)) {
            runDue(nowNs);
        }
        try {
            doTransportWork();
        } catch (Throwable t) {
            failAll(t);
        }
    }

    /** Gives a task a turn in the next {@link #work}. Any thread may call it. */
    void enqueue(AgentTask task) {
        if (!task.isQueued.getAndSet(true)) {
            AgentTask head;
            do {
                head = queue.get();
                task.nextQueued = head;
            } while (!queue.compareAndSet(head, task));
        }
    }

    /** Ends an {@link #await}. Any thread may call it. */
    void wake() {
        waiter.wake();
    }

    /** The caller is about to look at everything, so a wake that has come need not end its next {@link #await}. */
    void forgetWake() {
        waiter.forgetWake();
    }

    void remove(AgentTask task) {
        tasks.remove(task);
        chooseIdle();
    }

    void failAll(Throwable cause) {
        tasks.forEach(task -> task.fail(cause));
    }

    /** The selector goes last, since a closed socket keeps its port until its selector has let go. */
    void close() {
        try {
            transportWork.release();
        } finally {
            timerResolution.close();
            waiter.close();
        }
    }

    private void onReadable(SelectionKey key) {
        readable.add((SocketReader) key.attachment());
    }

    private void drain(SocketReader reader, long stopNs) {
        try {
            boolean hasMore = reader.drain();
            while (hasMore && !Deadlines.isDue(stopNs, System.nanoTime())) {
                hasMore = reader.drain();
            }
        } catch (Throwable t) {
            reader.task.fail(t);
        }
        enqueue(reader.task);
    }

    private void run(AgentTask task) {
        if (task.released.isDone()) {
            return;
        }
        if (!task.isListed) {
            task.isListed = true;
            tasks.add(task);
            chooseIdle();
        }
        task.run();
        trackDeadlines(task);
    }

    private void runDue(long nowNs) {
        deadlineNs = Agent.NEVER;
        tickNs = Agent.NEVER;
        // Backwards, because a task that ends removes itself.
        for (int i = tasks.size() - 1; i >= 0; i--) {
            AgentTask task = tasks.get(i);
            if (Deadlines.isDue(task.deadlineNs, nowNs)) {
                task.run();
            }
            trackDeadlines(task);
        }
    }

    private void trackDeadlines(AgentTask task) {
        deadlineNs = Deadlines.earlier(deadlineNs, task.deadlineNs);
        tickNs = Deadlines.earlier(tickNs, task.tickNs);
    }

    private void doTransportWork() {
        transportWork.workBetweenTicks(tickNs);
        long nowNs = System.nanoTime();
        if (Deadlines.isDue(transportDeadlineNs(), nowNs)) {
            transportWork.work(nowNs);
            workDuration.record(System.nanoTime() - nowNs);
        }
    }

    /** Chores that could run into a tick come right after it. */
    private long transportDeadlineNs() {
        long dueNs = transportWork.deadlineNs();
        boolean clashes =
                dueNs != Agent.NEVER && tickNs != Agent.NEVER && Math.abs(tickNs - dueNs) < workDuration.marginNs();
        return clashes ? tickNs : dueNs;
    }

    private void chooseIdle() {
        waiter.idle(tasks.stream().anyMatch(task -> task.idle == Idle.SPIN) ? Idle.SPIN : Idle.SLEEP);
    }
}
