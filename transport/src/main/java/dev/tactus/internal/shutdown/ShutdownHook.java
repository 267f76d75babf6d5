package dev.tactus.internal.shutdown;

import dev.tactus.internal.loop.DaemonThreads;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The library's one shutdown hook. It is installed only while something is open, so it pins no class loader.
 *
 * <p>The hook calls a server's listener as {@code close} does. It does not call a client's listener, which hears of the
 * close in the game's next {@code poll} or {@code close}. If a listener calls {@code System.exit}, the hook takes over
 * from that thread. If that is the network thread, no goodbye goes out.
 */
final class ShutdownHook {
    /** The JVM starts all hooks at once. This delay lets a game's own hook send a last command or ask for a save. */
    private static final long HEAD_START_NS = TimeUnit.MILLISECONDS.toNanos(200);

    /** A listener that waits this long for a lock probably needs one that the caller of System.exit holds. */
    private static final long DEADLOCK_NS = TimeUnit.SECONDS.toNanos(30);

    private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(5);

    private static final Set<Entry> OPEN = new HashSet<>();
    private static @Nullable Thread hook;
    private static volatile boolean running;

    /** Clients go first, so that a server in the same JVM saves their last commands. */
    enum Stage {
        CLIENTS,
        SERVERS
    }

    /** An open client or server: how to close it, and how to poll it until then. */
    record Entry(Stage stage, Runnable close, Runnable poll) {
        Entry(Stage stage, Runnable close) {
            this(stage, close, () -> {});
        }
    }

    private ShutdownHook() {}

    static synchronized void add(Entry entry) {
        OPEN.add(entry);
        if (hook == null) {
            hook = DaemonThreads.create("tactus-shutdown", ShutdownHook::run);
            try {
                Runtime.getRuntime().addShutdownHook(hook);
            } catch (IllegalStateException e) {
                // The JVM is ending already, and what a game opens now is its own to close.
            }
        }
    }

    static synchronized void remove(Entry entry) {
        if (OPEN.remove(entry) && OPEN.isEmpty() && hook != null) {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException e) {
                // The hook is running, and finds nothing left to do.
            }
            hook = null;
        }
    }

    /** Whether the JVM has begun to end. */
    static boolean isRunning() {
        return running;
    }

    private static synchronized List<Entry> open(Stage stage) {
        return OPEN.stream().filter(entry -> entry.stage() == stage).toList();
    }

    /** Closes each entry on its own thread, so that they wait in parallel and a hung listener delays no other. */
    private static void run() {
        running = true;
        AtomicBoolean serving = new AtomicBoolean(true);
        for (Entry server : open(Stage.SERVERS)) {
            DaemonThreads.start("tactus-shutdown", () -> {
                while (serving.get()) {
                    server.poll().run();
                    LockSupport.parkNanos(POLL_NS);
                }
            });
        }
        LockSupport.parkNanos(HEAD_START_NS);
        closeAll(Stage.CLIENTS);
        serving.set(false);
        closeAll(Stage.SERVERS);
    }

    private static void closeAll(Stage stage) {
        List<Thread> closers = open(stage).stream()
                .map(entry -> DaemonThreads.start("tactus-shutdown", entry.close()))
                .toList();
        closers.forEach(ShutdownHook::await);
    }

    private static void await(Thread closer) {
        long movedNs = System.nanoTime();
        while (closer.isAlive() && !DaemonThreads.isExiting(closer) && System.nanoTime() - movedNs < DEADLOCK_NS) {
            LockSupport.parkNanos(POLL_NS);
            if (!DaemonThreads.isBlocked(closer)) {
                movedNs = System.nanoTime();
            }
        }
    }
}
