package dev.tactus.internal.connection;

import dev.tactus.config.Idle;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.LoopRunner;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.thread.ThreadSafe;
import java.security.SecureRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the server's and the client's platforms share: the real clock, worker pools, and one agent on an event loop. The
 * game's thread starts the platform and calls {@link #receive}, {@link #work} and {@link #await}. Any thread may call
 * the other methods.
 */
@ThreadSafe
abstract class AeronPlatform implements Platform {
    final SecureRandom random = new SecureRandom();
    final NetworkResources network;
    final ClientSocket dialling;

    private final Counters counters = new Counters();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Idle idle;

    private volatile @Nullable LoopRunner runner;

    AeronPlatform(NetworkResources network, Idle idle) {
        this.network = network;
        this.idle = idle;
        dialling = new ClientSocket(network, counters);
    }

    /** Starts the agent. {@code prepare} is given the agent's task before any thread runs it. */
    final void run(Agent agent, TransportWork transportWork, Consumer<AgentTask> prepare) {
        if (runner != null || closed.get()) {
            throw new IllegalStateException("A platform starts once");
        }
        AgentTask created = new AgentTask(network.loop, agent, transportWork, idle);
        dialling.attach(created);
        prepare.accept(created);
        runner = network.thread.run(created);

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
    public RemoteServer locate(String addressOrCode) {
        return dialling.add(new AddressDialer(dialling, HostAndPort.parse(addressOrCode), random));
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
        LoopRunner current = runner;
        if (current != null) {
            current.wakeAgent();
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

    final boolean isClosed() {
        return closed.get();
    }

    @Override
    public final void close() {
        LoopRunner current = runner;
        if (current != null) {
            current.stop();
        }
        try {
            // Every caller runs this, so that none returns before the shutdown is complete.
            onStopped();
        } finally {
            if (!closed.getAndSet(true)) {
                network.leave();
            }
        }
    }
}
