package dev.tactus.internal.simulate;

import dev.tactus.game.Reason;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RecordMirror;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One room of a cluster run. Its {@link TickTree} may not branch, unless the cluster has given the room up and opened it
 * again. That in turn is allowed only if both of its servers had died or were out of reach.
 */
final class ClusterRoom implements RoomHost {
    /** The others take a server for dead when its lease has run out and they have dialled it in vain. */
    private static final Duration VERDICT_DELAY = Duration.ofSeconds(4);

    /** The journal lacks the last half second, and a new primary needs a moment to store its world. */
    private static final int UNSTORED_SECONDS = 2;

    final RunFixture fixture;

    private final ClusterServers servers;
    private final SimulatedCluster<DigestWorld> cluster;
    private final ClusterFaults faults;
    private final TakeoverListener listener;
    private final RecordMirror records = new RecordMirror((kind, name) -> {});
    private final Map<RandomClient, Long> snapshots = new HashMap<>();
    private @Nullable RoomRecord record;
    private boolean wasGivenUp;
    private long ticksWhenGivenUp;

    ClusterRoom(RunFixture fixture, ClusterServers servers, ClusterFaults faults, TakeoverListener listener) {
        this.fixture = fixture;
        this.servers = servers;
        this.faults = faults;
        this.listener = listener;
        cluster = servers.cluster;
        cluster.store().connect().watch(new RecordStore.Watcher() {
            @Override
            public void onSnapshot(List<RecordStore.Entry> entries, long revision) {
                // No record changes while the store is down, and this connection is never cut.
            }

            @Override
            public void onChange(RecordStore.Entry entry) {
                if (entry.key().equals(RecordKind.ROOM.key(fixture.roomName))) {
                    records.onSnapshot(List.of(entry), entry.revision());
                    onRecordChanged();
                }
            }
        });
    }

    @Override
    public List<Server<DigestWorld>> servers() {
        return cluster.members().stream().map(ClusterMember::server).toList();
    }

    @Override
    public List<Room> rooms() {
        return servers().stream()
                .flatMap(server -> server.room(fixture.roomName).stream())
                .toList();
    }

    @Override
    public Node node() {
        return cluster.primaryOf(fixture.roomName).orElseGet(servers::newest).machine();
    }

    @Override
    public ClientOptions prepare(ClientNode node, ClientOptions options) {
        List<ClusterMember<DigestWorld>> members = cluster.members();
        node.dialling((members.isEmpty() ? servers.newest() : fixture.plan.pick(members))
                .machine()
                .name());
        return options.withRoom(fixture.roomName);
    }

    @Override
    public boolean inject(Fault fault, Duration length) {
        return faults.inject(fault, fixture, length);
    }

    @Override
    public boolean excuses(RandomClient peer, Status status) {
        boolean isPassing = status.reason() == Reason.ROOM_NOT_READY || status.reason() == Reason.SERVER_CLOSED;
        // A client that has yet to join knows only the server that it has dialled.
        return isPassing && (peer.client.hasState() ? faults.hasDrainFailed() : !faults.isCalm());
    }

    @Override
    public boolean mayHaveUndoneTicks() {
        return wasGivenUp;
    }

    @Override
    public boolean isMatchLost() {
        boolean isDeserted = rooms().isEmpty() && fixture.active().isEmpty();
        return isDeserted || (wasGivenUp && (!servers.hasFiles || fixture.ticks.hasBegunAgain()));
    }

    @Override
    public String whatIsUnsettled() {
        List<Room> rooms = rooms();
        if (!servers.haveJoined() || faults.isRolling()) {
            return "a server has not joined the cluster again";
        } else if (rooms.size() != 1) {
            return rooms.size() + " servers have the room " + fixture.roomName;
        } else if (cluster.standbyOf(fixture.roomName).isEmpty() && rooms.get(0).phase() != Room.Phase.ENDED) {
            return "the room " + fixture.roomName + " has no standby";
        }
        listener.checkHistory(rooms.get(0));
        return "";
    }

    @Override
    public void checkInvariants() {
        checkResuming();
        if (fixture.ticks.hasBegunAgain() && (!wasGivenUp || (servers.hasFiles && ticksWhenGivenUp > mostLost()))) {
            fixture.findings.fail("the room " + fixture.roomName + " has begun again with a new world");
        }
    }

    @Override
    public void close() {
        servers.closeAll();
    }

    @Override
    public void release() {
        servers.release();
    }

    /** A server has opened the room from its files. */
    void onReload(Room room, long tick) {
        if (!wasGivenUp || ticksWhenGivenUp - tick > mostLost()) {
            fixture.findings.fail("the room " + room.name() + " had reached tick " + fixture.ticks.newest()
                    + " and came back at " + tick);
        }
        fixture.findings.count(Fault.RELOAD, 1);
        fixture.ticks.allowBranch(tick);
        fixture.serverCheck.onReload(tick);
        listener.restoreControls(room);
    }

    /**
     * A client that has had no fault of its own must resume without a snapshot. That holds if it had the world before the
     * room began to move, since it logs in at the next server early, and says there what it has. One that got the world
     * later may still be downloading it again when the move is over.
     */
    private void checkResuming() {
        if (wasGivenUp || fixture.serverCheck.latestMatch > 0 || fixture.plan.has(Fault.HISTORY_OVERRUN)) {
            return;
        }
        for (RandomClient peer : fixture.clients) {
            long count = peer.client.count(Counter.SNAPSHOTS);
            boolean hasWorld = peer.client.hasState() && peer.client.status().phase() != Status.Phase.DOWNLOADING;
            if (hasWorld && faults.isCalm() && !faults.hasMoved()) {
                snapshots.putIfAbsent(peer, count);
            }
            if (count > snapshots.getOrDefault(peer, count) && fixture.disturbances.isUntouched(peer.node)) {
                fixture.findings.fail(peer.tracker.name + " needed a snapshot to resume");
            }
        }
    }

    private long mostLost() {
        return (long) UNSTORED_SECONDS * fixture.plan.fastestRate();
    }

    private void onRecordChanged() {
        String name = fixture.roomName;
        RoomRecord before = record;
        record = records.room(name);
        if (record == null && before != null && fixture.serverCheck.isWatching()) {
            wasGivenUp = true;
            ticksWhenGivenUp = fixture.ticks.newest();
            if (isWell(before.primary()) || isWell(before.standby())) {
                fixture.findings.fail("the room " + name + " was given up though one of its servers was well");
            }
        }
    }

    private boolean isWell(@Nullable ServerId server) {
        Optional<ClusterMember<DigestWorld>> member = cluster.members().stream()
                .filter(running -> running.node().id().equals(server))
                .findAny();
        return member.isPresent() && fixture.disturbances.isCalm(member.get().machine(), VERDICT_DELAY);
    }
}
