package dev.tactus.internal.provider;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.match.ClusterServer;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.ServiceLoader;

/** Starts a server that joins a cluster. The module {@code tactus-cluster} provides this, as a service. */
public interface ClusterProvider {
    <S extends Simulation> ClusterServer<S> host(Game<S> game, ServerOptions options, ServerListener<S> listener);

    /** The provider. Without one it throws, since a server that was meant for a cluster must not run alone. */
    static ClusterProvider find() {
        return ServiceLoader.load(ClusterProvider.class, ClusterProvider.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("cluster.etcd is set, but this program cannot join a"
                        + " cluster. Add the dependency dev.tactus:tactus-cluster, or remove the setting."));
    }
}
