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
import dev.tactus.internal.server.storage.MatchStart;
import dev.tactus.internal.server.storage.RoomFiles;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.internal.server.storage.RoomStorage;
import dev.tactus.internal.server.storage.StoredRooms;
import dev.tactus.internal.server.storage.WorldFactory;
import dev.tactus.internal.server.storage.WorldRequest;
import dev.tactus.internal.signal.SignalRouter;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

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
            Mailbox mailbox, ServerClock clock, RoomScheduler scheduler, SessionServices sessionServices) {}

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
        HostedRoom room = make(Room.MAIN, WorldRequest.ofMain(options), DiskQuota.unlimited(), bans::toStore);
        bans.restore(room.shared().storage().storedBans());
        return room;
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
        return make(
                name,
                request,
                isClients ? new DiskQuota(settings.get(Settings.ROOM_MAX_DISK)) : DiskQuota.unlimited(),
                List::of);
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

    private HostedRoom make(String name, WorldRequest request, DiskQuota quota, Supplier<Collection<String>> bans) {
        RoomFiles files = RoomFiles.forRequest(settings, name, request);
        RoomInbox inbox = new RoomInbox(network.mailbox());
        RoomStatus status = new RoomStatus();
        MemberList members = new MemberList();
        SimulationRunner<S> runner = new SimulationRunner<>(platform.simulation(), platform::nowNs, listener);
        RoomHandle handle = new RoomHandle(
                name,
                inbox,
                status,
                members,
                runner,
                files.save(),
                parameters -> worlds.create(parameters, worlds.configuredSeats(), status.tickRate(), Generation.NONE));
        StallReporter stalls = new StallReporter(handle, listener, platform.slowWork(), onFailure);
        HostNotifier<S> notifier = new HostNotifier<>(handle, runner, inbox, stalls, onFailure);
        RoomStorage<S> storage = new RoomStorage<>(platform, settings, worlds, files, request, quota, bans, notifier);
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
            MatchParts first = matches.makeFirst();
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
                    new SlowRoomDetector(stalls));
            room.sessions().restore(start.replica().state().roster(), start.keys());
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
