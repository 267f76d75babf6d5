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
public final class Loop {
    /** What a wait found readable is trusted for this long, which saves a system call on the way to the receiver. */
    private static final long FRESH_NS = 100_000;
    /** How long a flood may keep the loop from its agents. */
    private static final long DRAIN_NS = 4_000_000;

    private static final int FEW_TASKS = 8;

    private final Sleeper sleeper = new Sleeper(Idle.SLEEP);
    private final FineTimer fineTimer = new FineTimer();
    private final List<Task> tasks = new ArrayList<>();
    private final List<Inlet> readable = new ArrayList<>();
    private final Consumer<SelectionKey> collect = this::onReadable;
    private final AtomicReference<@Nullable Task> queue = new AtomicReference<>();
    private final Cost choresCost = new Cost();
    private final Gathering gathering = new Gathering();
    private final Chores chores;
    private long readableAtNs;
    private long deadlineNs = Agent.NEVER;
    private long tickNs = Agent.NEVER;

    /** The chores are those of all tasks together: if they throw, every task fails. */
    public Loop(Chores chores) {
        this.chores = chores;
    }

    /** Watches a socket for a task, until the inlet is closed. */
    public Inlet watch(DatagramChannel socket, Task task, Inlet.Handler handler) throws IOException {
        Inlet inlet = new Inlet(socket, task, handler);
        sleeper.register(socket, inlet);
        return inlet;
    }

    /** Lets datagrams gather, if that pays. Only a thread of the loop's own may, since it has nothing else to do. */
    void gather() {
        long nowNs = System.nanoTime();
        boolean hasWork = queue.get() != null || Deadlines.isDue(deadlineNs, nowNs);
        if (!hasWork && sleeper.idle() == Idle.SLEEP && gathering.isWorthAPause(tickNs, nowNs)) {
            LockSupport.parkNanos(Gathering.PAUSE_NS);
        }
    }

    /** Waits for network work, a wake, or the caller's own deadline. */
    void await(long untilNs) {
        readable.clear();
        if (queue.get() == null) {
            long nextNs = Deadlines.earlier(deadlineNs, choresDeadlineNs());
            long fromNs = System.nanoTime();
            sleeper.await(nextNs, untilNs, tickNs, collect);
            readableAtNs = System.nanoTime();
            gathering.onWaited(readableAtNs - fromNs, !readable.isEmpty());
        }
    }

    /** Hands over what has arrived. A tick that falls due meanwhile cuts this short. */
    void receive() {
        long nowNs = System.nanoTime();
        if (readable.isEmpty() || nowNs - readableAtNs > FRESH_NS) {
            readable.clear();
            sleeper.poll(collect);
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
        Task task = queue.get() == null ? null : queue.getAndSet(null);
        while (task != null) {
            Task next = task.nextQueued;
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
            doChores();
        } catch (Throwable t) {
            failAll(t);
        }
    }

    /** Gives a task a turn in the next {@link #work}. Any thread may call it. */
    void enqueue(Task task) {
        if (!task.isQueued.getAndSet(true)) {
            Task head;
            do {
                head = queue.get();
                task.nextQueued = head;
            } while (!queue.compareAndSet(head, task));
        }
    }

    /** Ends an {@link #await}. Any thread may call it. */
    void wake() {
        sleeper.wake();
    }

    /** The caller is about to look at everything, so a wake that has come need not end its next {@link #await}. */
    void forgetWake() {
        sleeper.forgetWake();
    }

    void remove(Task task) {
        tasks.remove(task);
        chooseIdle();
    }

    void failAll(Throwable cause) {
        tasks.forEach(task -> task.fail(cause));
    }

    /** The selector goes last, since a closed socket keeps its port until its selector has let go. */
    void close() {
        try {
            chores.release();
        } finally {
            fineTimer.close();
            sleeper.close();
        }
    }

    private void onReadable(SelectionKey key) {
        readable.add((Inlet) key.attachment());
    }

    private void drain(Inlet inlet, long stopNs) {
        try {
            boolean hasMore = inlet.drain();
            while (hasMore && !Deadlines.isDue(stopNs, System.nanoTime())) {
                hasMore = inlet.drain();
            }
        } catch (Throwable t) {
            inlet.task.fail(t);
        }
        enqueue(inlet.task);
    }

    private void run(Task task) {
        if (task.released.isDone()) {
            return;
        }
        if (!task.isListed) {
            task.isListed = true;
            tasks.add(task);
            chooseIdle();
        }
        task.run();
        note(task);
    }

    private void runDue(long nowNs) {
        deadlineNs = Agent.NEVER;
        tickNs = Agent.NEVER;
        // Backwards, because a task that ends removes itself.
        for (int i = tasks.size() - 1; i >= 0; i--) {
            Task task = tasks.get(i);
            if (Deadlines.isDue(task.deadlineNs, nowNs)) {
                task.run();
            }
            note(task);
        }
    }

    private void note(Task task) {
        deadlineNs = Deadlines.earlier(deadlineNs, task.deadlineNs);
        tickNs = Deadlines.earlier(tickNs, task.tickNs);
    }

    private void doChores() {
        chores.useSpareTime(tickNs);
        long nowNs = System.nanoTime();
        if (Deadlines.isDue(choresDeadlineNs(), nowNs)) {
            chores.work(nowNs);
            choresCost.record(System.nanoTime() - nowNs);
        }
    }

    /** Chores that could run into a tick come right after it. */
    private long choresDeadlineNs() {
        long dueNs = chores.deadlineNs();
        boolean clashes =
                dueNs != Agent.NEVER && tickNs != Agent.NEVER && Math.abs(tickNs - dueNs) < choresCost.marginNs();
        return clashes ? tickNs : dueNs;
    }

    private void chooseIdle() {
        sleeper.idle(tasks.stream().anyMatch(task -> task.idle == Idle.SPIN) ? Idle.SPIN : Idle.SLEEP);
    }
}
