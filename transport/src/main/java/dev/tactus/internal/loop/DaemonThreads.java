package dev.tactus.internal.loop;

import dev.tactus.internal.thread.ThreadSafe;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Starts and ends the library's threads. All are daemons, so none keeps a JVM alive. */
@ThreadSafe
public final class DaemonThreads {
    /** How often a thread that waits for another asks whether that {@linkplain #isExiting is exiting}. */
    static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(20);

    private static final System.Logger LOG = System.getLogger(DaemonThreads.class.getName());
    private static final long JOIN_NS = TimeUnit.SECONDS.toNanos(30);

    private DaemonThreads() {}

    /** Starts a thread that logs what it fails to catch. */
    public static Thread start(String name, Runnable body) {
        Thread thread = create(name, body);
        thread.start();
        return thread;
    }

    /** As {@link #start}, without starting it. */
    public static Thread create(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((t, e) -> LOG.log(Level.ERROR, "Thread " + t.getName() + " failed", e));
        return thread;
    }

    /** Whether a thread waits for a lock or a condition, without a timeout. */
    public static boolean isBlocked(Thread thread) {
        Thread.State state = thread.getState();
        return state == Thread.State.BLOCKED || state == Thread.State.WAITING;
    }

    /** Whether a thread is inside {@code System.exit}. It waits there for the shutdown hooks, and never returns. */
    public static boolean isExiting(Thread thread) {
        return isBlocked(thread)
                && Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                                && frame.getMethodName().equals("exit"));
    }

    /** Waits for another thread to end, through interrupts. Only a game's own code can hold one past the limit. */
    static void join(Thread thread) {
        join(thread, Deadlines.after(JOIN_NS));
    }

    static void join(Thread thread, long deadlineNs) {
        if (thread.equals(Thread.currentThread())) {
            return;
        }
        boolean interrupted = false;
        while (thread.isAlive() && !isExiting(thread) && !Deadlines.isDue(deadlineNs, System.nanoTime())) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, Math.min(POLL_NS, deadlineNs - System.nanoTime()));
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (thread.isAlive() && !isExiting(thread)) {
            LOG.log(Level.WARNING, "Thread {0} is still busy, and is left to end by itself", thread.getName());
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
