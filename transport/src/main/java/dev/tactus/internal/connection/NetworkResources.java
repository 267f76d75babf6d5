package dev.tactus.internal.connection;

import dev.tactus.config.Threading;
import dev.tactus.internal.aeron.EmbeddedDriver;
import dev.tactus.internal.loop.EventLoop;
import dev.tactus.internal.loop.EventLoopThread;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.loop.WorkerPool;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.thread.ThreadSafe;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * A driver, its event loop and the worker pools, counted by reference. A server and an inline client each have their
 * own, and background clients share them. Any thread may call {@link #forClient} and {@link #leave}. The other methods
 * are for the network thread, or for the creating thread before that starts.
 */
@ThreadSafe
final class NetworkResources implements TransportWork {
    /** The number of channels that fit in the smallest counters file that Aeron allows. */
    static final int CLIENT_CHANNELS = 580;

    /** Each client may use two channels, main and bulk. Further clients get a new instance. */
    private static final int MAX_SHARED_CLIENTS = 256;

    /** The threads for key exchanges. */
    private static final int HANDSHAKE_WORKERS = 4;

    private static final int CLIENT_WORKERS = 4;
    private static final Object SHARED_LOCK = new Object();
    private static @Nullable NetworkResources shared;

    final EventLoop loop = new EventLoop(this);
    final EventLoopThread thread;
    final WorkerPool slowWork;
    final WorkerPool handshakeWork = new WorkerPool(HANDSHAKE_WORKERS);

    private final int channels;
    private @Nullable EmbeddedDriver driver;
    private int users = 1;

    NetworkResources(Threading threading, String threadName, int channels, int workers) {
        this.channels = channels;
        thread = new EventLoopThread(loop, threading, threadName);
        slowWork = new WorkerPool(workers);
    }

    /** New resources for an inline client, and shared ones for a background client. */
    static NetworkResources forClient(Threading threading) {
        if (threading == Threading.INLINE) {
            return newForClients(threading);
        }
        synchronized (SHARED_LOCK) {
            if (shared == null || shared.users >= MAX_SHARED_CLIENTS) {
                shared = newForClients(threading);
            } else {
                shared.users++;
            }
            return shared;
        }
    }

    /** Starts the driver on first use, so that a background client does it on the network thread. */
    EmbeddedDriver driver() {
        if (driver == null) {
            driver = new EmbeddedDriver(channels);
        }
        return driver;
    }

    /** Closes everything if this was the last user. */
    void leave() {
        synchronized (SHARED_LOCK) {
            if (--users > 0) {
                return;
            }
            if (equals(shared)) {
                shared = null;
            }
        }
        CloseHelper.closeAll(handshakeWork, slowWork, thread);
    }

    @Override
    public void work(long nowNs) {
        driver().work(nowNs);
    }

    @Override
    public void workBetweenTicks(long tickNs) {
        if (driver != null) {
            driver.workBetweenTicks(tickNs);
        }
    }

    @Override
    public long deadlineNs() {
        return driver == null ? Agent.NEVER : driver.deadlineNs();
    }

    @Override
    public void release() {
        if (driver != null) {
            driver.release();
        }
    }

    private static NetworkResources newForClients(Threading threading) {
        return new NetworkResources(threading, "tactus-client", CLIENT_CHANNELS, CLIENT_WORKERS);
    }
}
