package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.server.seat.BanList;
import dev.tactus.internal.server.session.MemberList;
import dev.tactus.internal.server.session.SessionServices;
import dev.tactus.internal.server.session.SessionTable;
import dev.tactus.internal.server.session.SnapshotService;
import dev.tactus.internal.server.simulation.ServerSimulation;
import dev.tactus.internal.server.simulation.SimulationRunner;
import dev.tactus.internal.server.storage.DiskQuota;
import dev.tactus.internal.server.storage.GenerationFiles;
import dev.tactus.internal.server.storage.MatchStart;
import dev.tactus.internal.server.storage.RoomFiles;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.internal.server.storage.RoomStorage;
import dev.tactus.internal.server.storage.StoredRooms;
import dev.tactus.internal.server.storage.WorldFactory;
import dev.tactus.internal.server.storage.WorldRequest;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.signal.SignalRouter;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Loads or makes a room's world, and puts the room's parts together. That takes time, so it never runs on the network
 * thread.
 *
 * @param <S> the game's state
 */
@ThreadSafe
public final class RoomFactory<S extends Simulation> {
    /** The parts of the network thread that every room is joined to. Making a room does not call them. */
    public record NetworkParts(
            Mailbox mailbox,
            ServerClock clock,
            RoomScheduler scheduler,
            SessionServices sessionServices,
            RoomHooks hooks) {}

    private final ServerPlatform platform;
    private final Game<S> game;
    private final ServerOptions options;
    private final Settings settings;
    private final ServerListener<S> listener;
    private final CounterOrigin origin;
    private final NetworkParts network;
    private final BiConsumer<Room, Throwable> onFailure;
    private final WorldFactory<S> worlds;
    private final StoredRooms storedRooms;

    /** Any thread may call {@code onFailure}, with the exception that ended a room's match. */
    public RoomFactory(
            ServerPlatform platform,
            Game<S> game,
            ServerOptions options,
            ServerListener<S> listener,
            CounterOrigin origin,
            NetworkParts network,
            BiConsumer<Room, Throwable> onFailure) {
        this.platform = platform;
        this.game = game;
        this.options = options;
        this.listener = listener;
        this.origin = origin;
        this.network = network;
        this.onFailure = onFailure;
        settings = options.settings();
        worlds = new WorldFactory<>(game, settings, platform::randomLong, origin.tick());
        storedRooms = new StoredRooms(settings);
    }

    public StoredRooms storedRooms() {
        return storedRooms;
    }

    /** The main room, whose files also hold the server's bans. */
    HostedRoom makeMain(BanList bans) {
        return make(Room.MAIN, WorldRequest.ofMain(options), DiskQuota.unlimited(), bans::toStore);
    }

    /** An earlier server's room. It plays on without files if it cannot use its own. */
    HostedRoom makeInherited(Takeover takeover, boolean isClients, BanList bans) {
        String name = takeover.room();
        MatchTerms terms = takeover.header().terms();
        InheritedMatch<S> match = InheritedMatch.load(takeover, worlds);
        WorldRequest request = WorldRequest.of(terms.parameters(), terms.tickRate(), false);
        DiskQuota quota = quotaOf(isClients);
        Supplier<Collection<String>> storedBans = name.equals(Room.MAIN) ? bans::toStore : List::of;
        try {
            return make(
                    name,
                    network.hooks().filesOf(name, RoomFiles.of(settings, name), true),
                    request,
                    match,
                    quota,
                    storedBans);
        } catch (UncheckedIOException e) {
            HostedRoom room =
                    make(name, new RoomFiles(Optional.empty(), Optional.empty()), request, match, quota, storedBans);
            room.shared().notifier().onError(e);
            return room;
        }
    }

    /** A handle for the main room of a server that does not have it. It is closed. */
    public Room absentMain() {
        RoomInbox inbox = new RoomInbox(network.mailbox());
        inbox.shut();
        return newHandle(Room.MAIN, inbox, new RoomStatus(), new MemberList(), newRunner(), Optional.empty());
    }

    /** A room of the host's. A world that a client stored under its name with other parameters is set aside. */
    HostedRoom makeForHost(String name, DirectBuffer parameters, int tickRate) {
        boolean wasClients = claimForHost(name);
        return make(name, WorldRequest.of(parameters, tickRate, wasClients), DiskQuota.unlimited(), List::of);
    }

    /** A room that a client has asked for. */
    HostedRoom makeForClient(String name, RoomOpener opener, int tickRate) {
        RoomFiles files = RoomFiles.of(settings, name);
        boolean isClients;
        try {
            isClients = storedRooms.addForClient(files, opener);
        } catch (IOException e) {
            throw Disk.failure("write", files.save().or(files::replay).orElseThrow(), e);
        }
        WorldRequest request = WorldRequest.of(new UnsafeBuffer(options.parameters()), tickRate, false);
        return make(name, request, quotaOf(isClients), List::of);
    }

    /** Notes on the disk that a room is the host's, and returns whether a client had made it. */
    boolean claimForHost(String name) {
        RoomFiles files = RoomFiles.of(settings, name);
        try {
            return storedRooms.claimForHost(files);
        } catch (IOException e) {
            throw Disk.failure("write", files.save().or(files::replay).orElseThrow(), e);
        }
    }

    private DiskQuota quotaOf(boolean isClients) {
        return isClients ? new DiskQuota(settings.get(Settings.ROOM_MAX_DISK)) : DiskQuota.unlimited();
    }

    private SimulationRunner<S> newRunner() {
        return new SimulationRunner<>(platform.simulation(), platform::nowNs, listener);
    }

    private RoomHandle newHandle(
            String name,
            RoomInbox inbox,
            RoomStatus status,
            MemberList members,
            SimulationRunner<S> runner,
            Optional<Path> save) {
        return new RoomHandle(
                name,
                inbox,
                status,
                members,
                runner,
                save,
                parameters -> worlds.create(
                        parameters,
                        worlds.configuredSeats(),
                        status.tickRate() > 0 ? status.tickRate() : settings.get(Settings.TICK_RATE),
                        Generation.NONE));
    }

    private HostedRoom make(String name, WorldRequest request, DiskQuota quota, Supplier<Collection<String>> bans) {
        RoomFiles files = network.hooks().filesOf(name, GenerationFiles.newestFor(settings, name, request), false);
        return make(name, files, request, null, quota, bans);
    }

    private HostedRoom make(
            String name,
            RoomFiles files,
            WorldRequest request,
            @Nullable InheritedMatch<S> inherited,
            DiskQuota quota,
            Supplier<Collection<String>> bans) {
        RoomInbox inbox = new RoomInbox(network.mailbox());
        RoomStatus status = new RoomStatus();
        MemberList members = new MemberList();
        SimulationRunner<S> runner = newRunner();
        RoomHandle handle = newHandle(name, inbox, status, members, runner, files.save());
        StallReporter stalls = new StallReporter(handle, listener, platform.slowWork(), onFailure);
        HostNotifier<S> notifier = new HostNotifier<>(handle, runner, inbox, stalls, onFailure);
        RoomStorage<S> storage = new RoomStorage<>(
                platform,
                settings,
                worlds,
                files,
                request,
                inherited == null ? null : inherited.start(),
                quota,
                bans,
                notifier);
        try {
            MatchStart<S> start = storage.firstStart();
            notifier.onOpen();
            storage.warnings().forEach(notifier::onError);
            storage.source()
                    .ifPresent(file ->
                            notifier.onLoad(file, start.replica().state().tick()));
            SignalRouter signals = new SignalRouter(
                    game, platform.counters(), start.terms().maxSeats(), settings.get(Settings.SIGNAL_RATE));
            RoomScheduler.Slot slot = network.scheduler().new Slot();
            MatchFactory<S> matches = new MatchFactory<>(
                    settings,
                    origin,
                    worlds,
                    storage,
                    runner,
                    new ServerSimulation.Outputs<>(handle, runner.listener(), signals, notifier),
                    slot,
                    log -> new SnapshotService(
                            log, runner, settings, platform.slowWork(), network.mailbox(), platform.counters()));
            MatchParts first = inherited == null ? matches.makeFirst() : matches.makeInherited(inherited);
            RoomCloser closer = new RoomCloser(handle, inbox, runner, storage, notifier, stalls);
            HostedRoom room = new HostedRoom(
                    new SharedRoomParts(handle, inbox, status, runner, storage, matches, notifier, closer),
                    slot,
                    settings,
                    first,
                    observer -> new SessionTable(
                            settings,
                            network.sessionServices(),
                            signals,
                            members,
                            observer,
                            first.core(),
                            first.snapshots()),
                    sessions ->
                            new BundleFanOut(handle, sessions, options.probe(), network.clock(), platform.slowWork()),
                    new SlowRoomDetector(stalls),
                    network.hooks());
            if (inherited == null) {
                room.sessions().restore(start.replica().state().roster(), start.keys());
            } else {
                room.sessions().succeed(inherited.takeover().members(), platform.randomLong());
                if (!inherited.takeover().isExact()) {
                    room.sessions().seats().doubtInstances();
                }
            }
            if (files.isPersistent() || storage.source().isPresent()) {
                room.sessions().seats().keepAbsentPlayers();
            }
            status.publish(first.core());
            inbox.deliverTo(room);
            return room;
        } catch (Throwable e) {
            storage.release();
            throw e;
        }
    }
}
