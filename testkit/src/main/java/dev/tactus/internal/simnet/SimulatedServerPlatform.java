package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.ServerPaths;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.DerivedKeys;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The platform of a simulated server. */
final class SimulatedServerPlatform extends SimulatedPlatform implements ServerPlatform {
    final SimulatedExecutor simulation = new SimulatedExecutor(this, 50_000);

    @Nullable
    ServerPaths paths;

    private final Set<Path> lockedFiles = new HashSet<>();
    private @Nullable Acceptor acceptor;

    SimulatedServerPlatform(SimulatedNetwork network, SimulatedSocket socket) {
        super(network, socket);
    }

    /** Each simulated server has its own set, because a real process loses its file locks when it is killed. */
    @Override
    public Set<Path> lockedFiles() {
        return lockedFiles;
    }

    @Override
    public void sleep(long timeNs) {
        // File work takes no virtual time.
    }

    @Override
    public int port() {
        return socket.address().getPort();
    }

    @Override
    public Executor simulation() {
        return simulation;
    }

    @Override
    public Executor admissionWork() {
        return handshakeWork;
    }

    @Override
    public Optional<byte[]> defaultKey(String gameId, byte[] fresh) {
        return Optional.of(DerivedKeys.ofServer(gameId));
    }

    @Override
    public void start(Agent agent, Acceptor value) {
        acceptor = value;
        startAgent(agent);
    }

    @Override
    public void usePaths(ServerPaths value) {
        paths = value;
        value.attach((datagram, offset, length, source, nowNs) ->
                SimulatedChannel.receive(this, datagram, offset, length, source, nowNs));
    }

    @Override
    void workOnPaths(long nowNs) {
        super.workOnPaths(nowNs);
        if (paths != null) {
            paths.work(nowNs);
        }
    }

    @Override
    long pathsDeadlineNs() {
        return Agent.earlier(super.pathsDeadlineNs(), paths == null ? Agent.NEVER : paths.deadlineNs());
    }

    @Override
    void closePaths() {
        super.closePaths();
        if (paths != null) {
            paths.close();
        }
    }

    /** A client has opened a channel to this server. */
    Receiver accept(Channel channel, Lane lane, long nowNs) {
        return Objects.requireNonNull(acceptor).accept(channel, lane, nowNs);
    }

    @Override
    boolean hasFinishedTasks() {
        return simulation.isIdle();
    }
}
