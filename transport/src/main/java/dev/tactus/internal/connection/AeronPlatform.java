package dev.tactus.internal.connection;

import dev.tactus.config.Idle;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.LoopRunner;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Platform;
import java.security.SecureRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the platforms of server and client have in common: real time, real threads and one task on a network. */
abstract class AeronPlatform implements Platform {
    final SecureRandom random = new SecureRandom();
    final NetworkResources network;

    private final Counters counters = new Counters();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Idle idle;
    private volatile @Nullable AgentTask task;
    private volatile @Nullable LoopRunner runner;

    AeronPlatform(NetworkResources network, Idle idle) {
        this.network = network;
        this.idle = idle;
    }

    /** Runs the agent, after {@code prepare} has seen its task and before any thread has. */
    final void run(Agent agent, TransportWork transportWork, Consumer<AgentTask> prepare) {
        if (task != null || closed.get()) {
            throw new IllegalStateException("A platform starts once");
        }
        AgentTask created = new AgentTask(network.loop, agent, transportWork, idle);
        prepare.accept(created);
        runner = network.thread.run(created);
        task = created;
        created.wake();
    }

    /** Releases what the subclass owns, once the agent has stopped and before the network goes. */
    abstract void onStopped();

    @Override
    public final long nowNs() {
        return System.nanoTime();
    }

    @Override
    public final void randomBytes(byte[] into) {
        random.nextBytes(into);
    }

    @Override
    public final boolean isInMemory() {
        return false;
    }

    @Override
    public final Executor slowWork() {
        return network.slowWork;
    }

    @Override
    public final Executor handshakeWork() {
        return network.handshakeWork;
    }

    @Override
    public final Counters counters() {
        return counters;
    }

    @Override
    public final void receive() {
        LoopRunner current = runner;
        if (current != null) {
            current.receive();
        }
    }

    @Override
    public final void work() {
        LoopRunner current = runner;
        if (current != null) {
            current.work();
        }
    }

    @Override
    public final void wakeAgent() {
        AgentTask current = task;
        if (current != null) {
            current.wake();
        }
    }

    @Override
    public final void await(long timeoutNs) {
        LoopRunner current = runner;
        if (current != null) {
            current.await(timeoutNs);
        }
    }

    @Override
    public final void wakeCaller() {
        LoopRunner current = runner;
        if (current != null) {
            current.wakeCaller();
        }
    }

    @Override
    public final void close() {
        LoopRunner current = runner;
        if (current != null) {
            current.stop();
        }
        try {
            // Each of several callers waits for this.
            onStopped();
        } finally {
            if (!closed.getAndSet(true)) {
                network.leave();
            }
        }
    }
}
