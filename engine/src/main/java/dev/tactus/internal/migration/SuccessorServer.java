package dev.tactus.internal.migration;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.HeldMatch;
import dev.tactus.internal.client.shared.TakeoverOrder;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.HostedServer;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.server.storage.RoomFiles;
import dev.tactus.internal.server.takeover.Succession;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.internal.wire.Fork;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.Admission;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/** The host migration of a server that a client has started, which begins with that client's match. */
public final class SuccessorServer extends HostMigration {
    private static final System.Logger LOG = System.getLogger(SuccessorServer.class.getName());

    private static final Admission NOBODY = request -> CompletableFuture.completedFuture(
            Admission.Verdict.refuse("The match has a new host, who cannot check logins."));

    private final SuccessorFiles files = new SuccessorFiles();
    private final TakeoverOrder order;

    /** Null once it has been passed on, since it holds a copy of the world. */
    private @Nullable Takeover takeover;

    /** On the platform's clock. */
    private long startNs;

    private long countDueNs;

    private SuccessorServer(ServerOptions options, ServerListener<?> listener, TakeoverOrder order, Takeover takeover) {
        super(options, listener);
        this.order = order;
        this.takeover = takeover;
    }

    /**
     * Starts a server that goes on with a client's match.
     *
     * @param own what the client's game has asked for
     * @throws RuntimeException if the old host's handover is malformed, or the server cannot start
     */
    public static <S extends Simulation> Server<S> start(
            Game<S> game,
            ServerOptions own,
            TakeoverOrder order,
            HeldMatch<S> match,
            ServerListener<S> listener,
            CounterOrigin origin) {
        Handover handover = Handover.decode(order.handover());
        MatchTerms terms = match.welcome().terms();
        Settings settings = order.settings()
                .apply(handover.rules()
                        .applyTo(
                                own.settings(),
                                terms,
                                handover.members().terms().tickRate()))
                .with(Settings.MIGRATION_ENABLED, true)
                .with(Settings.THREADING, Threading.BACKGROUND)
                .validate();
        boolean lacksCheck = handover.rules().checksLogins() && !HostRules.hasCheck(own);
        ServerOptions options =
                ServerOptions.of(settings).withProbe(own.probe()).withAdmission(lacksCheck ? NOBODY : own.admission());
        StateBytes snapshot = new StateBytes(64 * 1024, settings.get(Settings.SNAPSHOT_MAX_SIZE));
        match.replica().saveSnapshot(snapshot);
        Succession succession = succeed(match.welcome(), handover, order.nonce());
        Takeover takeover = new Takeover(
                Room.MAIN,
                succession,
                MatchHeader.of(terms.epoch(), game, terms),
                Arrays.copyOf(snapshot.array(), snapshot.size()),
                match.position(),
                match.position() - match.lastBundles().length,
                match.lastBundles(),
                match.replica().state().tick(),
                handover.members().against(match.replica().state().roster()).withTenuresFrom(succession.generation()));
        ServerPlatform platform = order.port().open(settings);
        try {
            return new HostedServer<>(
                    platform,
                    game,
                    options,
                    listener,
                    origin,
                    List.of(new SuccessorServer(options, listener, order, takeover)));
        } catch (RuntimeException | Error e) {
            platform.close();
            throw e;
        }
    }

    @Override
    public Optional<Identity> identity() {
        return Optional.of(new Identity(order.privateKey()));
    }

    @Override
    public Optional<HostRegistration> claimedInvite() {
        return order.claim();
    }

    @Override
    public boolean opensMainRoom() {
        return false;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
    public void start(ServerContext context) {
        super.start(context);
        startNs = context.platform().nowNs();
        Takeover inherited = Objects.requireNonNull(takeover);
        takeover = null;
        context.bans().restore(Set.copyOf(inherited.members().bans()));
        context.mailbox().post(nowNs -> context.rooms().takeOver(inherited, null, this::onFailure, nowNs));
        order.superseded().thenAccept(to -> context.mailbox().post(nowNs -> giveWay(to, nowNs)));
        order.superseded().runAfterBoth(order.closed(), files::setAside);
    }

    @Override
    public RoomFiles filesOf(String room, RoomFiles configured, boolean isTakeover) {
        return isTakeover ? files.choose(configured, order.claim().isPresent()) : configured;
    }

    /** A client that has never met the rivals may be the next host, and then has to look for them. */
    @Override
    public void onAdmitted(HostedRoom room, ClientSession client, long nowNs) {
        super.onAdmitted(room, client, nowNs);
        if (room.name().equals(Room.MAIN) && !order.rivals().entries().isEmpty()) {
            ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
            client.send(draft, order.rivals().encode(draft, server().platform().nowNs() - startNs));
        }
    }

    @Override
    public void onTurn(HostedRoom room, long nowNs) {
        super.onTurn(room, nowNs);
        if (nowNs >= countDueNs && room.name().equals(Room.MAIN)) {
            countDueNs = nowNs + Protocol.REPEAT_NS;
            order.clients().set((int) room.sessions().clients().stream()
                    .filter(client -> client.isLinkUp(nowNs))
                    .count());
        }
    }

    /** If two successors look for each other, only the one with the lower key answers, or both could give way. */
    @Override
    boolean answers(String serverKey) {
        return !order.probed().contains(serverKey) || order.serverKey().compareTo(serverKey) < 0;
    }

    /** Its own client is told directly, since it may not have logged in yet. */
    @Override
    void giveWay(@Nullable Redirect to, long nowNs) {
        super.giveWay(to, nowNs);
        if (to != null) {
            order.superseded().complete(to);
        }
    }

    /**
     * Several clients may succeed one host without knowing of each other. So each raises the generation by a large
     * random amount, and counts tenures from there. Then neither number means two things in one match.
     */
    private static Succession succeed(Welcome last, Handover handover, int nonce) {
        long step = (Integer.toUnsignedLong(nonce) + 1) << Byte.SIZE;
        Fork fork = new Fork(last.generation(), handover.members().terms().tenures());
        return new Succession(
                last.generation() + step,
                Stream.concat(Stream.of(fork), last.forks().stream())
                        .limit(Fork.MAX_LISTED)
                        .toList());
    }

    private void onFailure(Throwable cause) {
        LOG.log(Level.WARNING, "This client could not take the match over", cause);
        giveWay(null, 0);
        order.superseded().completeExceptionally(cause);
    }
}
