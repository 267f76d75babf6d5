package dev.tactus.internal.offline;

import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.platform.ReservedPort;
import dev.tactus.internal.platform.ServerPaths;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.DerivedKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The platform of one peer of an offline match. Its agent works whenever any peer is polled. */
abstract class MemoryPlatform implements Platform {
    final OfflineScheduler scheduler;
    final List<MemoryChannel> channels = new ArrayList<>();

    // Keys made here can end up in a key file, and be used online later.
    private final SecureRandom random = new SecureRandom();
    private final Counters counters = new Counters();
    private @Nullable Agent agent;
    private boolean hasWorked;
    private volatile boolean woken;

    MemoryPlatform(OfflineScheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Takes up the channels that others have opened. */
    void accept(long nowNs) {}

    final void run(Agent value) {
        agent = value;
        scheduler.add(this);
    }

    final boolean isDone() {
        return agent == null || agent.isDone();
    }

    final long deadlineNs() {
        Agent running = agent;
        return running == null || !hasWorked || running.isDone() ? Agent.NEVER : running.deadlineNs();
    }

    final void cycle(long nowNs) {
        Agent running = agent;
        if (running == null || running.isDone()) {
            return;
        }
        try {
            accept(nowNs);
            for (int i = channels.size() - 1; i >= 0; i--) {
                channels.get(i).deliver(nowNs);
            }
            channels.removeIf(channel -> !channel.isOpen());
            running.work(nowNs);
            hasWorked = true;
        } catch (RuntimeException e) {
            running.abort(e);
        }
    }

    @Override
    public final long nowNs() {
        return scheduler.nowNs();
    }

    @Override
    public final void randomBytes(byte[] into) {
        random.nextBytes(into);
    }

    @Override
    public final boolean isInMemory() {
        return true;
    }

    @Override
    public final Executor slowWork() {
        return scheduler;
    }

    @Override
    public final Executor handshakeWork() {
        return scheduler;
    }

    @Override
    public final Counters counters() {
        return counters;
    }

    @Override
    public final PlainSocket socket() {
        return new OfflineSocket();
    }

    @Override
    public final RemoteServer locate(String addressOrCode) {
        throw new IllegalArgumentException("An offline match cannot reach " + addressOrCode);
    }

    @Override
    public final void receive() {
        scheduler.advance();
    }

    @Override
    public final void work() {
        scheduler.runDueWork();
    }

    @Override
    public final void wakeAgent() {
        scheduler.markWorkDue();
    }

    @Override
    public final void await(long timeoutNs) {
        if (!woken) {
            scheduler.await(timeoutNs);
        }
        woken = false;
    }

    @Override
    public final void wakeCaller() {
        woken = true;
    }

    @Override
    public final void close() {
        if (agent != null) {
            scheduler.finish(agent);
        }
    }

    /** The server's platform. */
    static final class OfServer extends MemoryPlatform implements ServerPlatform {
        private final ArrayDeque<Map.Entry<MemoryChannel, Lane>> dialled = new ArrayDeque<>();
        private final DerivedKeys keys = new DerivedKeys();
        private @Nullable Acceptor acceptor;

        OfServer(OfflineScheduler scheduler) {
            super(scheduler);
        }

        @Override
        public void sleep(long timeNs) {
            scheduler.sleep(timeNs);
        }

        @Override
        public int port() {
            return 0;
        }

        @Override
        public Executor simulation() {
            return scheduler;
        }

        @Override
        public Executor admissionWork() {
            return scheduler;
        }

        @Override
        public Optional<byte[]> defaultKey(String gameId, byte[] fresh) {
            return Optional.of(DerivedKeys.ofServer(gameId));
        }

        /** Nothing runs them, as there is no network. */
        @Override
        public void usePaths(ServerPaths paths) {}

        @Override
        public void start(Agent agent, Acceptor value) {
            acceptor = value;
            run(agent);
        }

        @Override
        void accept(long nowNs) {
            while (acceptor != null && !dialled.isEmpty()) {
                Map.Entry<MemoryChannel, Lane> next = dialled.remove();
                next.getKey().setReceiver(acceptor.accept(next.getKey(), next.getValue(), nowNs));
                channels.add(next.getKey());
            }
        }
    }

    /** A client's platform. */
    static final class OfClient extends MemoryPlatform implements ClientPlatform {
        private final RemoteServer server = new LocalServer();
        private final OfServer host;

        OfClient(OfServer host) {
            super(host.scheduler);
            this.host = host;
        }

        @Override
        public RemoteServer server() {
            return server;
        }

        @Override
        public ReservedPort reservePort(String bind, int port) {
            throw new UncheckedIOException(new IOException("An offline match has no port"));
        }

        @Override
        public Optional<KeyLease> leaseDefaultKey(KeyOwner owner, byte[] fresh) {
            return Optional.of(host.keys.lease(owner));
        }

        @Override
        public boolean idle(long timeoutNs) {
            if (!scheduler.canWait()) {
                return false;
            }
            await(timeoutNs);
            return true;
        }

        @Override
        public void start(Agent agent) {
            run(agent);
        }

        private final class LocalServer implements RemoteServer {
            @Override
            public String name() {
                return "the offline server";
            }

            @Override
            public Channel dial(Lane lane, Receiver receiver) {
                MemoryChannel channel = new MemoryChannel(scheduler);
                channel.setReceiver(receiver);
                channels.add(channel);
                if (!host.isDone()) {
                    host.dialled.add(Map.entry(channel.other(), lane));
                }
                scheduler.markWorkDue();
                return channel;
            }

            @Override
            public String problem() {
                return "";
            }

            @Override
            public boolean isRelayed() {
                return false;
            }

            @Override
            public void close() {
                channels.forEach(MemoryChannel::close);
            }
        }
    }
}
