package dev.tactus.internal.cluster.etcd;

import dev.tactus.game.Simulation;
import dev.tactus.internal.cluster.node.ClusterNode;
import dev.tactus.internal.monitor.ClusterFigures;
import dev.tactus.internal.shutdown.ForwardingServer;
import dev.tactus.match.ClusterServer;
import dev.tactus.match.Server;
import java.util.concurrent.CompletionStage;

/**
 * The host's side of a server in a cluster.
 *
 * @param <S> the game's state
 */
final class EtcdClusterServer<S extends Simulation> extends ForwardingServer<S>
        implements ClusterServer<S>, ClusterFigures.Source {
    private final ClusterNode node;

    EtcdClusterServer(Server<S> server, ClusterNode node) {
        super(server);
        this.node = node;
    }

    @Override
    public String address() {
        return node.id().address();
    }

    @Override
    public CompletionStage<Boolean> drain() {
        return node.drain().minimalCompletionStage();
    }

    @Override
    public ClusterFigures clusterFigures() {
        return node.figures();
    }
}
