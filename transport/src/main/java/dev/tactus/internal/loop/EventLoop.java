package dev.tactus.internal.loop;

import dev.tactus.config.Idle;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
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
 * The duty cycle of a network thread: {@link #await}, {@link #receive}, {@link #work}. A pass visits only the readable
 * sockets and the tasks that were woken, until a deadline comes.
 *
 * <p>Any thread may call {@link #enqueue} and {@link #wake}. Only the thread that runs the loop calls the other
 * methods.
 */
@ThreadSafe
public final class EventLoop {
    /** For this long after a wait, its list of readable sockets is used without polling the selector again. */
    private static final long FRESH_NS = 100_000;
    /** How long a flood may keep the loop from its agents. */
    private static final long DRAIN_NS = 4_000_000;

    private static final int FEW_TASKS = 8;

    private final SocketWaiter waiter = new SocketWaiter(Idle.SLEEP);
    private final List<AgentTask> tasks = new ArrayList<>();
    private final List<SocketReader> readable = new ArrayList<>();
    private final Consumer<SelectionKey> collect = this::onReadable;
    private final AtomicReference<@Nullable AgentTask> queue = new AtomicReference<>();
    private final DurationEstimate workDuration = new DurationEstimate();
    private final ReceiveBatching batching = new ReceiveBatching();
    private final TransportWork transportWork;
    private long readableAtNs;
    private boolean hasLooked;
    private long deadlineNs = Agent.NEVER;
    private long tickNs = Agent.NEVER;

    /** The work is shared by all tasks, so every task fails if it throws. */
    public EventLoop(TransportWork transportWork) {
        this.transportWork = transportWork;
    }

    /** Reads a socket for a task, until the returned reader is closed. */
    public SocketReader watch(DatagramChannel socket, AgentTask task, SocketReader.Handler handler) throws IOException {
        SocketReader reader = new SocketReader(socket, task, handler);
        waiter.register(socket, reader);
        return reader;
    }

    /** How long a caller may sleep whose frame begins after this time. It spins for the rest. Any thread may ask. */
    public long sleepBeforeFrameNs(long timeoutNs) {
        return waiter.timerStep().sleepBeforeFrameNs(timeoutNs);
    }

    /** Reads each datagram as it comes. That is for a loop whose ticks wait for datagrams, as in a cluster. */
    public void neverBatch() {
        batching.turnOff();
    }

    /** Pauses if {@link ReceiveBatching} advises it. An inline loop must not call this: it would stall the game. */
    void pauseToBatch() {
        long nowNs = System.nanoTime();
        boolean hasWork = queue.get() != null || Deadlines.isDue(deadlineNs, nowNs);
        if (!hasWork && waiter.idle() == Idle.SLEEP && batching.shouldPause(tickNs, nowNs, waiter.timerStep())) {
            LockSupport.parkNanos(ReceiveBatching.PAUSE_NS);
        }
    }

    /** Waits for network work, a wake, or the caller's own deadline. */
    void await(long untilNs) {
        readable.clear();
        hasLooked = false;
        if (queue.get() == null) {
            long nextNs = Deadlines.earlier(deadlineNs, transportDeadlineNs());
            long fromNs = System.nanoTime();
            hasLooked = waiter.await(nextNs, untilNs, tickNs, collect) >= 0;
            readableAtNs = System.nanoTime();
            batching.onWaited(readableAtNs - fromNs, !readable.isEmpty());
        }
    }

    /** Passes the waiting datagrams to their handlers. It stops early if a tick falls due. */
    void receive() {
        long nowNs = System.nanoTime();
        if (!hasLooked || nowNs - readableAtNs > FRESH_NS) {
            readable.clear();
            waiter.poll(collect);
        }
        // A tick that is already due does not limit reading, or a game that polls once a tick would read too little.
        long stopNs = Deadlines.earlier(nowNs + DRAIN_NS, Deadlines.isDue(tickNs, nowNs) ? Agent.NEVER : tickNs);
        for (int i = 0; i < readable.size(); i++) {
            drain(readable.get(i), stopNs);
        }
        readable.clear();
        hasLooked = false;
    }

    /** Runs the tasks that were woken or are due, then the transport's own work. */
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

    /** Clears a pending wake. The caller is about to do all waiting work, so the next {@link #await} may block. */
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

    /** Closes the selector last, since a closed socket keeps its port until the selector has released it. */
    void close() {
        try {
            transportWork.release();
        } finally {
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

    /** When the transport's work is due. Work that could delay a tick is moved to just after that tick. */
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
