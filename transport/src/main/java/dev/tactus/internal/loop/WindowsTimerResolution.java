package dev.tactus.internal.loop;

import org.agrona.SystemUtil;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Windows' timer at 1 ms instead of 15.6 ms. The JVM does that while any thread is in a sleep that is no multiple
 * of 10 ms. Aeron's own switch is shared by all drivers, and the first to close turns it off, so each loop has its own.
 */
final class WindowsTimerResolution implements AutoCloseable {
    private final @Nullable Thread sleeper;

    WindowsTimerResolution() {
        this(SystemUtil.isWindows());
    }

    WindowsTimerResolution(boolean isNeeded) {
        sleeper = isNeeded ? DaemonThreads.start("tactus-fine-timer", WindowsTimerResolution::sleep) : null;
    }

    boolean isOn() {
        return sleeper != null && sleeper.isAlive();
    }

    @Override
    public void close() {
        if (sleeper != null) {
            sleeper.interrupt();
            DaemonThreads.join(sleeper);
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
