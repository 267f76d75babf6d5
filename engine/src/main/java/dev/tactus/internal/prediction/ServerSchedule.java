package dev.tactus.internal.prediction;

import dev.tactus.internal.thread.ThreadSafe;

/** When the server closes its next tick. The network thread publishes it, and the game's thread reads it. */
@ThreadSafe
public final class ServerSchedule {
    /** Takes a consistent copy of the schedule. */
    interface Reader {
        void onSchedule(long nextTick, long closeNs, int tickRate);
    }

    /** Odd while the values are being written. */
    private volatile int version;

    private volatile long tick;
    private volatile long closeNs;
    private volatile int tickRate;

    /** Sets the next tick and its scheduled close on the server's clock. A rate of 0 means that no tick is scheduled. */
    public void publish(long nextTick, long nextCloseNs, int rate) {
        int before = version;
        version = before + 1;
        tick = nextTick;
        closeNs = nextCloseNs;
        tickRate = rate;
        version = before + 2;
    }

    /** Calls the reader, unless the values are being written just now. It never waits. */
    void read(Reader reader) {
        int before = version;
        long nextTick = tick;
        long nextCloseNs = closeNs;
        int rate = tickRate;
        if (before % 2 == 0 && before == version) {
            reader.onSchedule(nextTick, nextCloseNs, rate);
        }
    }
}
