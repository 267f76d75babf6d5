package dev.tactus.internal.cluster.node;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.monitor.ClusterFigures;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Makes a server one of a cluster. It has no socket, thread or clock of its own, so it runs on any platform and any
 * store. Its public methods are for any thread, and the extension's for the engine.
 */
public final class ClusterNode {
    private final CompletableFuture<Boolean> joined = new CompletableFuture<>();
    private final Set<CompletableFuture<Boolean>> drains = ConcurrentHashMap.newKeySet();
    private final ServerPlatform platform;
    private final Mailbox mailbox;
    private final ClusterRecords records;
    private final ClusterAgent agent;
    private volatile boolean stopped;

    /**
     * Prepares a server. The store stays the caller's to close, after the server.
     *
     * @param address where clients and other servers reach it
     */
    public ClusterNode(ServerPlatform platform, RecordStore store, String address) {
        this.platform = platform;
        mailbox = new Mailbox(platform::wakeAgent);
        records = new ClusterRecords(store, mailbox, new ServerId(address, platform.randomLong()));
        agent = new ClusterAgent(records, joined);
    }

    /** Starts the server, which takes the platform over. Call it once. */
    public <S extends Simulation> Server<S> host(Game<S> game, ServerOptions options, ServerListener<S> listener) {
        return host(game, options, listener, List.of());
    }

    /** As {@link #host(Game, ServerOptions, ServerListener)}, with further extensions after the cluster's. */
    public <S extends Simulation> Server<S> host(
            Game<S> game, ServerOptions options, ServerListener<S> listener, List<ServerExtension> added) {
        // The store's answers come first in a cycle, so that the others act on them at once.
        ServerExtension answers = new ServerExtension() {
            @Override
            public long work(long nowNs) {
                mailbox.drain(nowNs);
                return Long.MAX_VALUE;
            }

            @Override
            public void onStopping(long nowNs) {
                stopped = true;
                drains.forEach(drain -> platform.slowWork().execute(() -> drain.complete(false)));
            }
        };
        return Peers.host(
                platform,
                game,
                options,
                listener,
                CounterOrigin.ZERO,
                Stream.concat(Stream.of(answers, agent.failover(), agent), added.stream())
                        .toList());
    }

    public ServerId id() {
        return records.self();
    }

    /**
     * Completes once the server is listed and the cluster has its main room. It fails if this server does not fit the
     * cluster, or could not load the main room.
     */
    public CompletableFuture<Boolean> joined() {
        return joined;
    }

    /** See {@link dev.tactus.match.ClusterServer#drain}. */
    public CompletableFuture<Boolean> drain() {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        drains.removeIf(CompletableFuture::isDone);
        drains.add(answer);
        if (stopped) {
            answer.complete(false);
        } else {
            mailbox.post(nowNs -> agent.drain(answer, nowNs));
        }
        return answer;
    }

    public ClusterFigures figures() {
        return agent.figures();
    }
}
