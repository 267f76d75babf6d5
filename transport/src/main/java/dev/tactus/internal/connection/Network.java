package dev.tactus.internal.connection;

import dev.tactus.config.Threading;
import dev.tactus.internal.aeron.Driver;
import dev.tactus.internal.loop.Chores;
import dev.tactus.internal.loop.Loop;
import dev.tactus.internal.loop.LoopThread;
import dev.tactus.internal.loop.SlowWork;
import dev.tactus.internal.platform.Agent;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** A driver, the loop that turns it and the workers beside it: one server's, one inline client's, or shared. */
final class Network implements Chores {
    /** What the least counters file that Aeron allows has room for. */
    static final int CLIENT_CHANNELS = 580;

    /** Each can have a bulk channel too. Further clients get another network. */
    private static final int MAX_SHARERS = 256;

    /** Two of them can be held by a server's admission checks. */
    private static final int HANDSHAKE_WORKERS = 4;

    private static final int CLIENT_WORKERS = 4;
    private static final Object SHARING = new Object();
    private static @Nullable Network shared;

    final Loop loop = new Loop(this);
    final LoopThread thread;
    final SlowWork slowWork;
    final SlowWork handshakeWork = new SlowWork(HANDSHAKE_WORKERS);

    private final int channels;
    private @Nullable Driver driver;
    private int users = 1;

    Network(Threading threading, String threadName, int channels, int workers) {
        this.channels = channels;
        thread = new LoopThread(loop, threading, threadName);
        slowWork = new SlowWork(workers);
    }

    /** A new network for an inline client, and a shared one for a background client. */
    static Network forClient(Threading threading) {
        if (threading == Threading.INLINE) {
            return newForClients(threading);
        }
        synchronized (SHARING) {
            if (shared == null || shared.users >= MAX_SHARERS) {
                shared = newForClients(threading);
            } else {
                shared.users++;
            }
            return shared;
        }
    }

    /** Starts the driver on first use, so that a background client does it on the network thread. */
    Driver driver() {
        if (driver == null) {
            driver = new Driver(channels);
        }
        return driver;
    }

    /** Closes everything if this was the last user. */
    void leave() {
        synchronized (SHARING) {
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
    public void useSpareTime(long tickNs) {
        if (driver != null) {
            driver.useSpareTime(tickNs);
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

    private static Network newForClients(Threading threading) {
        return new Network(threading, "tactus-client", CLIENT_CHANNELS, CLIENT_WORKERS);
    }
}
