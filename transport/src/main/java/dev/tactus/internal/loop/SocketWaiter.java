package dev.tactus.internal.loop;

import dev.tactus.config.Idle;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Waits for a datagram, a wake, a deadline or a tick, whichever comes first. A selector's timeout is in whole
 * milliseconds, so a {@link TickTimer} ends the sleep shortly before a tick and the rest is spent polling. Times are
 * readings of {@link System#nanoTime}.
 *
 * <p>Any thread may call {@link #wake} and {@link #timerStep}. Only the thread that runs the loop calls the
 * other methods.
 */
@ThreadSafe
public final class SocketWaiter implements AutoCloseable {
    private static final int AWAKE = 0;
    private static final int ASLEEP = 1;
    private static final int WOKEN = 2;
    private static final long MILLISECOND_NS = 1_000_000;

    private final AtomicInteger state = new AtomicInteger(AWAKE);
    private final Selector selector;
    private final SystemTimer systemTimer;
    private final TickTimer timer;
    private Idle idle;

    /** Opens a selector. The timer's thread starts with the first sleep that has a tick to wait for. */
    public SocketWaiter(Idle idle) {
        this.idle = idle;
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot open a selector: " + e.getMessage(), e);
        }
        systemTimer = new SystemTimer();
        timer = new TickTimer(systemTimer::step, this::onTimerExpiry);
    }

    /** Makes a socket non-blocking and watches it until it is closed. */
    public SelectionKey register(DatagramChannel socket, Object attachment) throws IOException {
        socket.configureBlocking(false);
        return socket.register(selector, SelectionKey.OP_READ, attachment);
    }

    /** Changes how later waits are spent. */
    public void idle(Idle value) {
        idle = value;
    }

    Idle idle() {
        return idle;
    }

    TimerStep timerStep() {
        return systemTimer.step();
    }

    /** Reports the sockets that have a datagram now, and returns how many. */
    public int poll(Consumer<SelectionKey> onReadable) {
        try {
            return selector.selectNow(onReadable);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As {@link #await(long, long, long, Consumer)}, without a timeout. */
    public int await(long deadlineNs, long tickNs, Consumer<SelectionKey> onReadable) {
        return await(deadlineNs, Agent.NEVER, tickNs, onReadable);
    }

    /**
     * Waits, and reports the sockets that have a datagram. It returns at once after a {@link #wake} since the last call,
     * and on an interrupted thread. Each of the times may be {@link Agent#NEVER}.
     *
     * @param deadlineNs when to return, up to a millisecond and a {@link TimerStep} late
     * @param timeoutNs when to return, about as late as a parked thread would
     * @param tickNs when to return to the microsecond
     * @return how many sockets were reported, or -1 if it returned without looking at them
     */
    public int await(long deadlineNs, long timeoutNs, long tickNs, Consumer<SelectionKey> onReadable) {
        long alarmNs = Deadlines.earlier(timeoutNs, tickNs);
        timer.setTarget(alarmNs, tickNs);
        long endNs = Deadlines.earlier(deadlineNs, alarmNs);
        int readable = -1;
        while (readable <= 0 && state.get() != WOKEN && !Thread.currentThread().isInterrupted()) {
            long nowNs = System.nanoTime();
            if (Deadlines.isDue(endNs, nowNs)) {
                break;
            }
            boolean spins = idle == Idle.SPIN || timer.isNear(nowNs);
            readable = spins ? poll(onReadable) : sleep(endNs, onReadable);
        }
        forgetWake();
        return readable;
    }

    /** Clears a pending {@link #wake}. Whatever the waking thread wrote before it is then visible to the caller. */
    void forgetWake() {
        state.getAndSet(AWAKE);
    }

    /** Ends the current or the next {@link #await}. Any thread may call it; it is a system call only during a sleep. */
    public void wake() {
        if (state.getAndSet(WOKEN) == ASLEEP) {
            selector.wakeup();
        }
    }

    /** Stops the timer and closes the selector, but not the sockets. */
    @Override
    public void close() {
        timer.close();
        systemTimer.close();
        try {
            selector.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int sleep(long endNs, Consumer<SelectionKey> onReadable) {
        if (!state.compareAndSet(AWAKE, ASLEEP)) {
            return -1;
        }
        try {
            // Read after ASLEEP is set, so that either the timer sees that state or this thread sees that it expired.
            long nowNs = System.nanoTime();
            timer.arm();
            if (timer.isNear(nowNs)) {
                return -1;
            }
            int readable = selector.select(onReadable, timeoutMs(endNs, nowNs));
            timer.onAwake(System.nanoTime());
            return readable;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            state.compareAndSet(ASLEEP, AWAKE);
        }
    }

    private static long timeoutMs(long endNs, long nowNs) {
        return endNs == Agent.NEVER ? 0 : Math.max(1, (endNs - nowNs - 1) / MILLISECOND_NS + 1);
    }

    private void onTimerExpiry() {
        if (state.get() == ASLEEP) {
            selector.wakeup();
        }
    }
}
