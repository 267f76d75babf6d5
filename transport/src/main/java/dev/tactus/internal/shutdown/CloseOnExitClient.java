package dev.tactus.internal.shutdown;

import dev.tactus.game.Simulation;
import dev.tactus.internal.client.game.JoinedClient;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.Server;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.util.List;
import java.util.Optional;

/**
 * A client that says goodbye and finishes its files when the JVM ends, while the game's thread may still be calling it.
 * Its listener belongs to that thread, so the hook never calls it.
 *
 * @param <S> the game's state
 */
public final class CloseOnExitClient<S extends Simulation> extends LockedPlayer implements Client<S> {
    private final ShutdownHook.Entry entry = new ShutdownHook.Entry(ShutdownHook.Stage.CLIENTS, this::disconnect);
    private final JoinedClient<S> client;
    private final CallerLock callerLock;
    private final List<LocalPlayer> players;

    /** Takes over a client that has just started on the network. */
    public CloseOnExitClient(Client<S> client) {
        this(client, new CallerLock());
        ShutdownHook.add(entry);
    }

    /** A client of an offline match, which the hook reaches through that match. */
    CloseOnExitClient(Client<S> client, CallerLock callerLock) {
        super(client, callerLock);
        this.client = (JoinedClient<S>) client;
        this.callerLock = callerLock;
        players = client.localPlayers().stream()
                .<LocalPlayer>map(player -> player.equals(client) ? this : new LockedPlayer(player, callerLock))
                .toList();
    }

    @Override
    public List<LocalPlayer> localPlayers() {
        return players;
    }

    @Override
    public List<LobbyMember> lobby() {
        return client.lobby();
    }

    @Override
    public Optional<Server<S>> server() {
        return client.server();
    }

    @Override
    public int poll() {
        boolean outermost = callerLock.enter();
        try {
            return client.poll();
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public void await(long timeoutNs) {
        boolean outermost = callerLock.enter();
        try {
            client.await(timeoutNs);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public void awaitFrame(int framesPerSecond) {
        boolean outermost = callerLock.enter();
        try {
            client.awaitFrame(framesPerSecond);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public Status status() {
        return client.status();
    }

    @Override
    public boolean hasState() {
        return client.hasState();
    }

    @Override
    public S state() {
        return client.state();
    }

    @Override
    public S confirmedState() {
        return client.confirmedState();
    }

    @Override
    public void setPredictionEnabled(boolean value) {
        client.setPredictionEnabled(value);
    }

    @Override
    public boolean isPredictionEnabled() {
        return client.isPredictionEnabled();
    }

    @Override
    public String name(int player) {
        return client.name(player);
    }

    @Override
    public long tick() {
        return client.tick();
    }

    @Override
    public long confirmedTick() {
        return client.confirmedTick();
    }

    @Override
    public int tickRate() {
        return client.tickRate();
    }

    @Override
    public double tickFraction() {
        return client.tickFraction();
    }

    @Override
    public Statistics statistics() {
        return client.statistics();
    }

    @Override
    public long count(Counter counter) {
        return client.count(counter);
    }

    @Override
    public String fingerprint() {
        return client.fingerprint();
    }

    @Override
    public Optional<String> serverFingerprint() {
        return client.serverFingerprint();
    }

    @Override
    public void close() {
        try {
            callerLock.close(client::close);
        } finally {
            ShutdownHook.remove(entry);
        }
    }

    void disconnect() {
        callerLock.close(client::disconnect);
    }
}
