package dev.tactus.internal.server;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Simulation;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.path.HostPaths;
import dev.tactus.internal.platform.Capacity;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.query.QueryResponder;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.admission.AdmissionControl;
import dev.tactus.internal.server.admission.Handshake;
import dev.tactus.internal.server.admission.HandshakeLimit;
import dev.tactus.internal.server.admission.LoginRules;
import dev.tactus.internal.server.connection.BulkChannel;
import dev.tactus.internal.server.connection.BulkTransfers;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.extension.ExtensionChain;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.room.MainRoom;
import dev.tactus.internal.server.room.OpenRoomRequests;
import dev.tactus.internal.server.room.RoomFactory;
import dev.tactus.internal.server.room.RoomHandle;
import dev.tactus.internal.server.room.RoomLoader;
import dev.tactus.internal.server.room.RoomRegistry;
import dev.tactus.internal.server.room.RoomScheduler;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.server.seat.BanList;
import dev.tactus.internal.server.session.Dismissals;
import dev.tactus.internal.server.session.InputFilter;
import dev.tactus.internal.server.session.SessionServices;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.server.storage.StoredRooms;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The host's side of a server. It puts the server's parts together, and passes the host's calls on through the mailbox.
 *
 * @param <S> the game's state
 */
@ThreadSafe
public final class HostedServer<S extends Simulation> implements Server<S> {
    private final AtomicBoolean closed = new AtomicBoolean();
    private final RoomRegistry registry = new RoomRegistry();
    private final Tracer tracer = new Tracer();
    private final ServerPlatform platform;
    private final Identity identity;
    private final Mailbox mailbox;
    private final BanList bans;
    private final ServerOutcome outcome;
    private final StoredRooms names;
    private final OpenRoomRequests openRequests;
    private final MainRoom main;
    private final ServerExtension extensions;
    private final Optional<HostPaths> paths;

    // These belong to the network thread. Once it runs, this class uses them only in tasks for the mailbox.
    private final RoomTable rooms;
    private final ChannelTable channels;

    /** Opens the main room, and starts the network thread. */
    public HostedServer(
            ServerPlatform platform,
            Game<S> game,
            ServerOptions options,
            ServerListener<S> listener,
            CounterOrigin origin) {
        this(platform, game, options, listener, origin, List.of());
    }

    /** A server with further parts. */
    public HostedServer(
            ServerPlatform platform,
            Game<S> game,
            ServerOptions options,
            ServerListener<S> listener,
            CounterOrigin origin,
            List<ServerExtension> added) {
        this.platform = platform;
        Settings settings = options.settings();
        Counters counters = platform.counters();
        identity = added.stream()
                .flatMap(extension -> extension.identity().stream())
                .findFirst()
                .orElseGet(() -> Identity.ofServer(platform, game.id(), settings));
        mailbox = new Mailbox(platform::wakeAgent);
        bans = new BanList(settings.get(Settings.BANNED));
        outcome = new ServerOutcome(platform::wakeCaller, this::refuseCalls);

        HandshakeLimit handshakeLimit = new HandshakeLimit(Capacity.clients(settings), platform);
        ServerExtension expectation = new ServerExtension() {
            @Override
            public void onRoomOpened(HostedRoom room, long nowNs) {
                handshakeLimit.expect(room.sessions().size(), nowNs);
            }
        };
        extensions = new ExtensionChain(
                added.isEmpty()
                        ? added
                        : Stream.concat(added.stream(), Stream.of(expectation)).toList());
        SessionServices sessions = new SessionServices(
                new InputFilter(game, counters, platform.slowWork()),
                new BulkTransfers(platform::randomLong),
                new Dismissals(),
                counters);
        RoomFactory.NetworkParts network =
                new RoomFactory.NetworkParts(mailbox, new ServerClock(), new RoomScheduler(), sessions, extensions);
        RoomFactory<S> factory =
                new RoomFactory<>(platform, game, options, listener, origin, network, outcome::onMatchFailed);
        RoomLoader loader = new RoomLoader(factory, registry, platform, mailbox, bans);
        main = new MainRoom(factory.absentMain());
        names = factory.storedRooms();
        rooms = new RoomTable(settings, loader, registry, main, extensions);
        openRequests = new OpenRoomRequests(mailbox, platform.slowWork(), rooms);

        channels = new ChannelTable(network.clock());
        LinkFactory links = LinkFactory.ofServer(counters, tracer, origin.packet());
        AdmissionControl admission = new AdmissionControl(
                platform,
                mailbox,
                options,
                new LoginRules(game),
                new AdmissionControl.Destination(rooms, names, bans, sessions.dismissals(), extensions),
                channels,
                handshakeLimit);
        Handshake.Parts handshakes = new Handshake.Parts(
                platform,
                mailbox,
                identity,
                settings.get(Settings.PASSWORD),
                handshakeLimit,
                admission,
                links,
                extensions);
        ServerAgent agent = new ServerAgent(
                network,
                channels,
                (entry, lane) -> lane == Lane.MAIN
                        ? new Handshake(entry, handshakes)
                        : new BulkChannel(entry, sessions.transfers(), links, counters),
                counters,
                outcome,
                extensions);

        Optional<HostedRoom> room = extensions.opensMainRoom() ? Optional.of(loader.loadMain()) : Optional.empty();
        paths = extensions
                .claimedInvite()
                .map(claimed -> HostPaths.start(platform, settings, claimed::continueOn, main::onInvite))
                .or(() -> HostPaths.ofOwner(platform, identity, game.id(), settings, main::onInvite));
        extensions.start(new ServerContext(
                platform,
                mailbox,
                identity,
                game,
                settings,
                rooms,
                bans,
                channels,
                links,
                network.clock(),
                admission.guesses(),
                handshakeLimit,
                paths));
        room.ifPresent(main::follow);
        tracer.open(platform, settings, Side.SERVER, game.id(), main::onFileError);
        room.ifPresent(rooms::begin);
        QueryResponder.install(platform, game, settings, registry::openRooms);
        platform.start(agent, agent);
    }

    @Override
    public int port() {
        return platform.port();
    }

    @Override
    public String fingerprint() {
        return identity.fingerprint();
    }

    @Override
    public Optional<String> invite() {
        return paths.flatMap(HostPaths::code);
    }

    @Override
    public Optional<String> inviteProblem() {
        return paths.flatMap(HostPaths::problem);
    }

    @Override
    public Room room() {
        return main.handle();
    }

    @Override
    public Optional<Room> room(String name) {
        return names.resolve(name)
                .flatMap(known -> rooms().stream()
                        .filter(open -> open.name().equals(known))
                        .findFirst());
    }

    @Override
    public List<Room> rooms() {
        return registry.openRooms();
    }

    @Override
    public CompletionStage<Room> openRoom(String name, byte[] parameters) {
        String known = names.resolve(name)
                .orElseThrow(() -> new IllegalArgumentException(RoomNames.RULE + ", unlike " + RoomNames.quote(name)));
        return openRequests.place(
                known, new UnsafeBuffer(Sizes.copy("Match parameters", parameters, Limits.PARAMETER_BYTES)));
    }

    @Override
    public void setTickRate(int ticksPerSecond) {
        RoomHandle.checkRate(ticksPerSecond);
        if (!closed.get()) {
            mailbox.post(nowNs -> rooms.setTickRate(ticksPerSecond));
        }
    }

    @Override
    public void ban(String fingerprint) {
        String key = Identity.checkFingerprint(fingerprint);
        if (!closed.get() && bans.add(key)) {
            main.recordBan(key, true);
            extensions.onBan(key, true);
            mailbox.post(nowNs -> rooms.expel(key, Refusal.BANNED, nowNs));
        }
    }

    @Override
    public boolean unban(String fingerprint) {
        String key = Identity.checkFingerprint(fingerprint);
        boolean lifted = !closed.get() && bans.remove(key);
        if (lifted) {
            main.recordBan(key, false);
            extensions.onBan(key, false);
        }
        return lifted;
    }

    @Override
    public long count(Counter counter) {
        return platform.counters().get(counter);
    }

    @Override
    public Optional<String> joinProblem() {
        return closed.get() || outcome.isDone() ? Optional.of("The server has stopped.") : platform.acceptProblem();
    }

    @Override
    public void poll() {
        if (!closed.get()) {
            platform.receive();
            platform.work();
        }
        outcome.rethrow(List.of());
    }

    @Override
    public void await(long timeoutNs) {
        if (!closed.get()) {
            platform.await(timeoutNs);
        }
    }

    @Override
    public void close() {
        close(Refusal.SERVER_CLOSED);
    }

    @Override
    public void closeForRestart() {
        close(Refusal.RESTARTING);
    }

    private void close(Refusal refusal) {
        if (closed.compareAndSet(false, true)) {
            refuseCalls();
            mailbox.post(nowNs -> {
                if (refusal.equals(Refusal.RESTARTING)) {
                    paths.ifPresent(held -> held.registration().revokeAll());
                }
                extensions.onStopping(nowNs);
                channels.shutDown(refusal);
                rooms.stop(refusal, nowNs);
            });
        }
        // On the network thread this throws, and a later call from another thread has to get through.
        platform.close();
        tracer.close();
        outcome.rethrow(registry.closeAll());
    }

    private void refuseCalls() {
        registry.refuseCalls();
        openRequests.close();
    }
}
