package dev.tactus.internal.loop;

import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;

/** Starts and ends the library's threads. All are daemons, so none keeps a JVM alive. */
public final class Threads {
    private static final System.Logger LOG = System.getLogger(Threads.class.getName());
    private static final long JOIN_NS = TimeUnit.SECONDS.toNanos(30);

    private Threads() {}

    /** Starts a thread that logs what it fails to catch. */
    public static Thread start(String name, Runnable body) {
        Thread thread = create(name, body);
        thread.start();
        return thread;
    }

    static Thread create(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((t, e) -> LOG.log(Level.ERROR, "Thread " + t.getName() + " failed", e));
        return thread;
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
        while (thread.isAlive() && !Deadlines.isDue(deadlineNs, System.nanoTime())) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNs - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (thread.isAlive()) {
            LOG.log(Level.WARNING, "Thread {0} is still busy, and is left to end by itself", thread.getName());
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
