package dev.tactus.internal.loop;

import dev.tactus.internal.thread.ThreadSafe;
import org.agrona.SystemUtil;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Windows' timer resolution at 1 ms instead of 15.6 ms. The JVM does that while any thread is in a sleep that is
 * no multiple of 10 ms, so this class keeps a thread asleep. Aeron's own switch is not used, since the first driver to
 * close turns it off for all. Any thread may close it.
 */
@ThreadSafe
final class WindowsTimerResolution implements AutoCloseable {
    private final @Nullable Thread thread;

    WindowsTimerResolution() {
        this(SystemUtil.isWindows());
    }

    WindowsTimerResolution(boolean isNeeded) {
        thread = isNeeded ? DaemonThreads.start("tactus-fine-timer", WindowsTimerResolution::sleep) : null;
    }

    boolean isOn() {
        return thread != null && thread.isAlive();
    }

    @Override
    public void close() {
        if (thread != null) {
            thread.interrupt();
            DaemonThreads.join(thread);
        }
    }

    private static void sleep() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            // Closed.
        }
    }
}
