package dev.tactus.internal.loop;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.agrona.SystemUtil;

/**
 * Keeps the system's timer as fine as it can be, and knows its {@link TimerStep}. Only Windows needs either, so no
 * thread starts elsewhere. Any thread may call its methods.
 *
 * <p>The JVM asks Windows for steps of 1 ms while any thread is in a sleep that is no multiple of 10 ms, so one thread
 * stays asleep. Aeron's own switch is not used, since the first driver to close turns it off for all. Windows 11 ignores
 * the request while the process's windows are hidden, and does not say so. Hence a second thread measures the step.
 */
@ThreadSafe
final class SystemTimer implements AutoCloseable {
    private static final long MEASURE_EVERY_NS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final int TRIES = 4;

    private final List<Thread> threads;
    private volatile TimerStep step;

    SystemTimer() {
        this(SystemUtil.isWindows());
    }

    SystemTimer(boolean isWindows) {
        step = isWindows ? TimerStep.MILLISECOND : TimerStep.NONE;
        threads = isWindows
                ? List.of(
                        DaemonThreads.start("tactus-fine-timer", SystemTimer::sleepUntilClosed),
                        DaemonThreads.start("tactus-timer-probe", this::measureUntilClosed))
                : List.of();
    }

    TimerStep step() {
        return step;
    }

    boolean isOn() {
        return threads.stream().anyMatch(Thread::isAlive);
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
        threads.forEach(DaemonThreads::join);
    }

    /**
     * Waits for the next measurement, and takes it. That wait ends on a step, so the shortest wait after it lasts a
     * whole step. An overloaded machine also makes waits long, and spinning would make it worse. But its waits seldom
     * keep to the steps.
     */
    static TimerStep measure(LongSupplier clockNs, LongConsumer park) {
        park.accept(MEASURE_EVERY_NS);
        long startNs = clockNs.getAsLong();
        for (int steps = 1; steps <= TRIES; steps++) {
            park.accept(1);
            if (Math.abs(clockNs.getAsLong() - startNs - steps * TimerStep.COARSE.ns) > TimerStep.COARSE.ns / 4) {
                return TimerStep.MILLISECOND;
            }
        }
        return TimerStep.COARSE;
    }

    private void measureUntilClosed() {
        while (!Thread.currentThread().isInterrupted()) {
            step = measure(System::nanoTime, LockSupport::parkNanos);
        }
    }

    private static void sleepUntilClosed() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            // Closed.
        }
    }
}
