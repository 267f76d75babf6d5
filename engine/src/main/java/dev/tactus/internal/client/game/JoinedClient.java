package dev.tactus.internal.client.game;

import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.client.shared.HostStarter;
import dev.tactus.internal.client.shared.LinkStatistics;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.Server;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The {@link Client} that a game holds. It checks the game's calls and passes them on.
 *
 * @param <S> the game's state
 */
public final class JoinedClient<S extends Simulation> extends PlayerControls implements Client<S> {
    private final FramePacer pacer = new FramePacer();
    private final ClientParts<S> parts;
    private final ClientPlatform platform;
    private final List<LocalPlayer> players;
    private final Identity identity;
    private final Tracer tracer;
    private final ConnectionState connection;
    private final ClientInbox inbox;
    private final ClientClock clock;
    private final LinkStatistics statistics;

    private final ClientListener<S> listener;
    private final PlayerInputs inputs;
    private final ClientFiles files;
    private final PredictionController<S> prediction;
    private final MatchFollower<S> follower;
    private final Poller<S> poller;
    private final LobbyFollower lobby;
    private final OwnServer<S> ownServer;
    private boolean polling;
    private boolean polledInFrame;
    private boolean released;
    private boolean disconnected;

    /** A client whose input stream starts at {@code firstPosition}. It opens the trace, so the agent must start later. */
    public JoinedClient(
            ClientPlatform platform,
            Game<S> game,
            ClientOptions options,
            Identity identity,
            ClientListener<S> listener,
            HostStarter<S> starter,
            long firstPosition,
            Tracer tracer,
            CrossingPoints shared) {
        this(ClientParts.of(platform, game, options, listener, starter, firstPosition, shared), identity, tracer);
    }

    private JoinedClient(ClientParts<S> parts, Identity identity, Tracer tracer) {
        super(parts, 0);
        this.parts = parts;
        this.identity = identity;
        this.tracer = tracer;
        platform = parts.platform();
        listener = parts.listener();
        connection = parts.shared().state();
        inbox = parts.shared().inbox();
        clock = parts.shared().clock();
        statistics = parts.shared().statistics();
        inputs = parts.inputs();
        files = parts.files();
        prediction = parts.prediction();
        follower = parts.follower();
        lobby = parts.lobby();
        poller = parts.poller();
        ownServer = parts.ownServer();
        ClientOptions options = parts.options();
        players = IntStream.range(
                        0, options.isSpectator() ? 0 : options.localNames().size())
                .<LocalPlayer>mapToObj(local -> local == 0 ? this : new PlayerControls(parts, local))
                .toList();
        tracer.open(platform, options.settings(), Side.CLIENT, parts.game().id(), files::onError);
    }

    @Override
    public List<LocalPlayer> localPlayers() {
        return players;
    }

    @Override
    public List<LobbyMember> lobby() {
        return lobby.members();
    }

    @Override
    public int poll() {
        if (polling) {
            throw new IllegalStateException("A listener cannot poll the client that calls it");
        }
        if (status().isClosed()) {
            if (!released) {
                // With inline threading, nothing else would finish sending the goodbye.
                platform.receive();
                platform.work();
            }
            return 0;
        }
        polling = true;
        polledInFrame = true;
        try {
            platform.receive();
            return poller.advance();
        } catch (MalformedException e) {
            platform.counters().increment(Counter.MALFORMED);
            poller.leave(Reason.BAD_DATA, ClientStatus.badData(MalformedException.describe(e)));
            return 0;
        } catch (Throwable e) {
            poller.leave(Reason.FAILED, "The game failed: " + e);
            throw e;
        } finally {
            polling = false;
            if (status().isClosed()) {
                identity.release();
            }
            if (!released) {
                platform.work();
            }
        }
    }

    @Override
    public void await(long timeoutNs) {
        long idleNs = status().isClosed() ? timeoutNs : follower.idleNs(clock.nowNs());
        if (!released && idleNs > 0) {
            // A longer wait could look as if the game had stopped polling, which clears its held input.
            platform.await(Math.min(Math.min(timeoutNs, idleNs), Protocol.REPEAT_NS));
        }
    }

    @Override
    public void awaitFrame(int framesPerSecond) {
        if (framesPerSecond < 1 || framesPerSecond > Limits.FRAMES_PER_SECOND) {
            throw new IllegalArgumentException(
                    "The frames a second must be from 1 to " + Limits.FRAMES_PER_SECOND + ", not " + framesPerSecond);
        }
        if (polling) {
            throw new IllegalStateException("A listener cannot wait for a frame of the client that calls it");
        }
        long waitNs = untilFrameNs(framesPerSecond);
        while (waitNs > 0 && platform.idle(Math.min(waitNs, Protocol.REPEAT_NS))) {
            waitNs = untilFrameNs(framesPerSecond);
        }
    }

    /**
     * One turn of {@link #awaitFrame}, without the wait: returns how long is left, or 0 as the frame begins. With it a
     * test can pace several clients on one thread.
     */
    public long untilFrameNs(int framesPerSecond) {
        platform.receive();
        long nowNs = clock.nowNs();
        if (polledInFrame) {
            // A game that polls in every frame has not stopped polling, so its held input stays at a low frame rate
            // too.
            inbox.onPoll(nowNs);
        }
        follower.inform(pacer);
        long waitNs = pacer.untilFrameNs(framesPerSecond, nowNs);
        if (waitNs == 0) {
            polledInFrame = false;
            return 0;
        }
        platform.work();
        return Math.max(1, waitNs - (clock.nowNs() - nowNs));
    }

    @Override
    public Status status() {
        return poller.status();
    }

    @Override
    public boolean hasState() {
        return follower.confirmed() != null;
    }

    @Override
    public S state() {
        loaded();
        return prediction.state();
    }

    @Override
    public S confirmedState() {
        return loaded().simulation();
    }

    @Override
    public void setPredictionEnabled(boolean value) {
        prediction.setEnabled(value);
    }

    @Override
    public boolean isPredictionEnabled() {
        return prediction.isEnabled();
    }

    @Override
    public String name(int player) {
        return hasState() ? loaded().state().roster().name(player) : "";
    }

    @Override
    public long tick() {
        return prediction.tick();
    }

    @Override
    public long confirmedTick() {
        ConfirmedSimulation<S> confirmed = follower.confirmed();
        return confirmed == null ? 0 : confirmed.state().tick();
    }

    @Override
    public int tickRate() {
        ConfirmedSimulation<S> confirmed = follower.confirmed();
        return confirmed == null ? 0 : confirmed.state().tickRate();
    }

    @Override
    public double tickFraction() {
        return poller.tickFraction();
    }

    @Override
    public Statistics statistics() {
        Subscription latest = connection.subscription();
        return statistics.copy(
                latest == null ? 0 : latest.timeline().ticksBehind(), inputs.queued(), follower.progress());
    }

    @Override
    public long count(Counter counter) {
        return platform.counters().get(counter);
    }

    @Override
    public String fingerprint() {
        return identity.fingerprint();
    }

    @Override
    public Optional<String> serverFingerprint() {
        return connection.serverKey();
    }

    @Override
    public Optional<Server<S>> server() {
        return ownServer.get();
    }

    @Override
    public void close() {
        if (released) {
            return;
        }
        released = true;
        try {
            LastInputs.deliver(parts);
            poller.leave(Reason.GOODBYE, ClientStatus.LEFT);
        } finally {
            disconnect();
        }
        files.deliver(listener);
    }

    /**
     * The part of {@link #close} that calls no listener, for a shutdown hook: says goodbye and finishes the files. The
     * listener hears of it in the game's next poll or close.
     */
    public void disconnect() {
        if (!disconnected) {
            disconnected = true;
            LastInputs.deliver(parts);
            poller.sayGoodbye(Reason.GOODBYE, ClientStatus.LEFT);
            platform.close();
            identity.release();
            tracer.close();
        }
        try {
            files.close();
        } finally {
            ownServer.close();
        }
    }

    private ConfirmedSimulation<S> loaded() {
        ConfirmedSimulation<S> confirmed = follower.confirmed();
        if (confirmed == null) {
            throw new IllegalStateException(
                    "The client has no state yet, so ask hasState() first. " + status().message());
        }
        return confirmed;
    }
}
