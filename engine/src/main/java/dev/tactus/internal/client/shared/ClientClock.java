package dev.tactus.internal.client.shared;

import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.prediction.ServerSchedule;
import dev.tactus.internal.thread.ThreadSafe;

/**
 * A client's own time, which starts at 0, and its estimate of the server's. The network thread sets the offset and the
 * schedule, and both threads read the times.
 */
@ThreadSafe
public final class ClientClock {
    private final ServerSchedule schedule = new ServerSchedule();
    private final Platform platform;
    private final long zeroNs;
    private volatile long offsetNs;

    ClientClock(Platform platform) {
        this.platform = platform;
        zeroNs = platform.nowNs();
    }

    public long nowNs() {
        return fromPlatform(platform.nowNs());
    }

    public long fromPlatform(long platformNs) {
        return platformNs - zeroNs;
    }

    public long toPlatform(long clientNs) {
        return clientNs + zeroNs;
    }

    /** The server's time minus the client's. */
    public long offsetNs() {
        return offsetNs;
    }

    public void setOffsetNs(long value) {
        offsetNs = value;
    }

    public ServerSchedule schedule() {
        return schedule;
    }
}
