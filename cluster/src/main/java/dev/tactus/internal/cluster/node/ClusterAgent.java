package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.failover.Failover;
import dev.tactus.internal.cluster.failover.FailoverListener;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.monitor.ClusterFigures;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.storage.RoomFiles;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.match.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Joins the parts of this package to the engine's hooks, and runs them when a record changes or their time has come. */
final class ClusterAgent implements ServerExtension, ClusterRecords.Listener, FailoverListener {
    /** What is not set off by a change of the records is noticed within this time. */
    private static final long PERIOD_NS = 100_000_000L;

    private final ClusterRecords records;
    private final ServerChooser chooser;
    private final CompletableFuture<Boolean> joined;
    private final Failover standbys;
    private final ClusterStatus status = new ClusterStatus();
    private @Nullable Parts started;
    private long dueNs;
    private int seenFreezes;
    private boolean stopping;

    private record Parts(
            ServerContext server,
            Failover standbys,
            ServerListing listing,
            ServerLiveness liveness,
            StoredWorlds worlds,
            LoginRouter router,
            RoomClaims claims,
            LeaseFence fence,
            ReopeningWatch reopenings,
            OrphanCollector orphans,
            MainRoomOpener main,
            RoomSupervisor supervisor,
            ClusterBans bans,
            SharedGuesses guesses,
            Drain drain) {}

    ClusterAgent(ClusterRecords records, CompletableFuture<Boolean> joined) {
        this.records = records;
        this.joined = joined;
        chooser = ServerChooser.of(records.mirror());
        records.addListener(this);
        standbys = new Failover(records, this);
    }

    /** The extension that copies rooms, which must come before this one. */
    Failover failover() {
        return standbys;
    }

    ClusterFigures figures() {
        return status.figures();
    }

    void drain(CompletableFuture<Boolean> answer, long nowNs) {
        parts().listing().setDraining();
        parts().drain().await(answer, nowNs);
        dueNs = nowNs;
    }

    @Override
    public void start(ServerContext server) {
        ServerListing listing = new ServerListing(records, server);
        ServerLiveness liveness = new ServerLiveness(records, server.platform());
        StoredWorlds worlds = new StoredWorlds(records, server);
        started = new Parts(
                server,
                standbys,
                listing,
                liveness,
                worlds,
                new LoginRouter(records, server, chooser, liveness, listing),
                new RoomClaims(records, server.rooms(), chooser, liveness, listing, worlds),
                new LeaseFence(records, server.rooms(), listing),
                new ReopeningWatch(server, listing, worlds),
                new OrphanCollector(
                        records,
                        chooser,
                        liveness,
                        listing,
                        standbys.standbyRooms(),
                        server.platform().slowWork()),
                new MainRoomOpener(records, server.rooms(), listing),
                new RoomSupervisor(records, server.rooms(), chooser, listing, standbys),
                new ClusterBans(records, server),
                new SharedGuesses(records, server.guesses()),
                new Drain(server.platform().slowWork()));
    }

    @Override
    public boolean opensMainRoom() {
        return false;
    }

    @Override
    public long work(long nowNs) {
        Parts parts = parts();
        // A server that wakes from a freeze looks at its lease before it closes a tick.
        int freezes = parts.server().clock().timeBase();
        if ((nowNs < dueNs && freezes == seenFreezes) || stopping) {
            return stopping ? Long.MAX_VALUE : dueNs;
        }
        dueNs = nowNs + PERIOD_NS;
        seenFreezes = freezes;
        if (!joined.isDone() && !join(parts)) {
            return dueNs;
        }
        parts.listing().work(nowNs);
        parts.liveness().work(nowNs);
        parts.orphans().work(nowNs);
        parts.claims().work(nowNs);
        parts.fence().work(nowNs);
        parts.reopenings().work(nowNs);
        parts.main().work(nowNs);
        parts.router().work(nowNs);
        parts.worlds().work(nowNs);
        parts.supervisor().work(nowNs);
        parts.bans().work();
        parts.guesses().work(nowNs);
        if (parts.drain().isAwaited()) {
            checkDrain(parts, nowNs);
        }
        publishStatus(parts, nowNs);
        return dueNs;
    }

    @Override
    public void onRoomChanged(String name, long nowNs) {
        boolean concernsThis = isOwn(name);
        chooser.onRoomChanged(name);
        parts().worlds().onRoomChanged(name);
        if (concernsThis
                || isOwn(name)
                || name.equals(Room.MAIN)
                || parts().router().hasWaiting()) {
            dueNs = nowNs;
        }
    }

    @Override
    public void onChanged(RecordKind kind, String name, long nowNs) {
        switch (kind) {
            case BAN, CONFIGURED_BANS -> parts().bans().onChanged(kind, name, nowNs);
            case GUESSES -> parts().guesses().onChanged(name, nowNs);
            case MOVE -> {
                parts().supervisor().onMoveRequested(name, nowNs);
                dueNs = nowNs;
            }
            default -> {}
        }
    }

    @Override
    public void route(Applicant applicant, Route route, long nowNs) {
        if (parts().bans().isConfigured(applicant.fingerprint())) {
            route.refuse(Refusal.BANNED, nowNs);
        } else {
            parts().router().route(applicant, route, nowNs);
        }
    }

    @Override
    public void beforeOpen(String room, @Nullable RoomOpener opener, Permit permit, long nowNs) {
        parts().claims().claim(room, opener, permit, nowNs);
    }

    @Override
    public RoomFiles filesOf(String room, RoomFiles configured, boolean isTakeover) {
        return parts().worlds().filesOf(room, isTakeover);
    }

    @Override
    public void onRoomOpened(HostedRoom room, long nowNs) {
        if (room.name().equals(Room.MAIN)) {
            parts().bans().onMainOpened(room.storedBans(), nowNs);
        }
        dueNs = nowNs;
    }

    @Override
    public void onRoomFreed(String room, long nowNs) {
        parts().worlds().onRoomFreed(room);
        parts().claims().onRoomFreed(room, nowNs);
        dueNs = nowNs;
    }

    @Override
    public void onBan(String fingerprint, boolean banned) {
        parts().server().mailbox().post(nowNs -> {
            parts().bans().onHostsChange(fingerprint, banned, nowNs);
            dueNs = nowNs;
        });
    }

    @Override
    public void onWrongGuess(String addressKey, long nowNs) {
        parts().guesses().onWrongGuess(addressKey);
    }

    @Override
    public void onStopping(long nowNs) {
        stopping = true;
    }

    @Override
    public void onProtected(String room, long nowNs) {
        dueNs = nowNs;
    }

    @Override
    public void onUnprotected(String room, ServerId failed, long nowNs) {
        parts().supervisor().onStandbyFailed(failed, nowNs);
    }

    @Override
    public void onTookOver(boolean planned) {
        status.onTookOver(planned);
    }

    @Override
    public void onCommit(long waitedNs) {
        status.onCommit(waitedNs);
    }

    private Parts parts() {
        return Objects.requireNonNull(started);
    }

    private boolean isOwn(String room) {
        return chooser.roomsOf(records.self()).contains(room);
    }

    /** Ends the wait of whoever starts the server, and returns whether it may go on. One that does not fit is never listed. */
    private boolean join(Parts parts) {
        Optional<String> conflict =
                parts.listing().isListed() ? Optional.empty() : parts.listing().conflict();
        if (conflict.isPresent()) {
            stopping = true;
            joined.completeExceptionally(new IllegalStateException(conflict.get()));
        } else if (parts.main().failure().isPresent()) {
            joined.completeExceptionally(parts.main().failure().get());
        } else if (parts.listing().isListed() && parts.main().isOpen()) {
            joined.complete(true);
        }
        return conflict.isEmpty();
    }

    private void checkDrain(Parts parts, long nowNs) {
        RoomTable table = parts.server().rooms();
        int rooms = (int) table.open().stream()
                .filter(room -> room.handle().phase() != Room.Phase.FAILED)
                .count();
        boolean isInTransit = standbys.hasOnlyCopy(nowNs)
                || parts.claims().isOpening()
                || chooser.roomsOf(records.self()).stream()
                        .anyMatch(name -> table.isTaken(name) && table.find(name) == null);
        boolean isProgressing = (rooms > 0 && parts.supervisor().hasPeer())
                || !parts.bans().isWritten()
                || chooser.standbysOf(records.self()).stream()
                        .map(records::room)
                        .anyMatch(room ->
                                records.server(Objects.requireNonNull(room).primary()) != null);
        parts.drain().check(rooms, isInTransit, isProgressing, parts.listing().outageNs(nowNs), nowNs);
    }

    private void publishStatus(Parts parts, long nowNs) {
        List<String> problems = new ArrayList<>();
        parts.listing().addProblems(problems);
        parts.main().failure().ifPresent(cause -> problems.add("The main room did not open. " + cause.getMessage()));
        status.publish(
                records,
                parts.listing().own().draining(),
                parts.server().rooms().open(),
                parts.standbys(),
                problems,
                nowNs);
    }
}
