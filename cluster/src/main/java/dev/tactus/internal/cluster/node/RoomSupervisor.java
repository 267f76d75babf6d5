package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.failover.Failover;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.record.ServerRecord;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.match.Room;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a standby for each of this server's rooms, and moves those that an operator or a drain wants moved. */
final class RoomSupervisor {
    /** A server that has failed as a standby is passed over for this long, while there are others. */
    private static final long AVOID_NS = 10_000_000_000L;

    /** It is not tried again for this long, even if there are none. */
    private static final long PAUSE_NS = 1_000_000_000L;

    /** An operator's wish that has not come true by then is dropped. */
    private static final long MOVE_NS = 30_000_000_000L;

    /** How many rooms send their snapshot to a new standby at once, so that a failure does not bring on another. */
    private static final int MAX_CATCHING_UP = 8;

    private record Wish(String address, long untilNs) {}

    private final Map<ServerId, Long> failedNs = new HashMap<>();
    private final Map<String, Wish> wishes = new HashMap<>();
    private final Map<ServerId, Integer> catchingUp = new HashMap<>();
    private final ClusterRecords records;
    private final RoomTable rooms;
    private final ServerChooser chooser;
    private final ServerListing listing;
    private final Failover standbys;

    RoomSupervisor(
            ClusterRecords records, RoomTable rooms, ServerChooser chooser, ServerListing listing, Failover standbys) {
        this.records = records;
        this.rooms = rooms;
        this.chooser = chooser;
        this.listing = listing;
        this.standbys = standbys;
    }

    void onStandbyFailed(ServerId standby, long nowNs) {
        failedNs.put(standby, nowNs);
    }

    /** Takes up a request to move a room, and deletes it, so that it does not follow the room to its next server. */
    void onMoveRequested(String name, long nowNs) {
        Optional<String> address = records.mirror().value(RecordKind.MOVE, name);
        if (address.isPresent() && rooms.find(name) != null) {
            wishes.put(name, new Wish(address.get(), nowNs + MOVE_NS));
            records.write(
                    RecordKind.MOVE,
                    name,
                    records.mirror().revision(RecordKind.MOVE, name),
                    null,
                    (outcome, atNs) -> {});
        }
    }

    /** Whether some other server could take this one's rooms. */
    boolean hasPeer() {
        ServerRecord own = listing.own();
        return records.mirror().servers().stream()
                .anyMatch(other -> !other.id().address().equals(own.id().address())
                        && !other.draining()
                        && other.sharesRulesWith(own));
    }

    void work(long nowNs) {
        failedNs.values().removeIf(sinceNs -> nowNs - sinceNs >= AVOID_NS);
        wishes.entrySet().removeIf(wish -> nowNs >= wish.getValue().untilNs() || rooms.find(wish.getKey()) == null);
        if (!records.isReachable()) {
            return;
        }
        List<HostedRoom> open = rooms.open();
        catchingUp.clear();
        for (HostedRoom room : open) {
            ServerId standby = standbys.standbyOf(room.name());
            if (standby != null && !standbys.isProtected(room.name())) {
                catchingUp.merge(standby, 1, Integer::sum);
            }
        }
        for (HostedRoom room : open) {
            RoomRecord record = records.room(room.name());
            if (record != null
                    && record.primary().equals(records.self())
                    && room.handle().phase() != Room.Phase.FAILED) {
                supervise(record, nowNs);
            }
        }
    }

    private void supervise(RoomRecord room, long nowNs) {
        String name = room.name();
        ServerId standby = standbys.standbyOf(name);
        ServerId wished = wishedFor(name);
        ServerId wanted = wished != null ? wished : isFit(room, standby) ? standby : choose(room, nowNs);
        if (wanted == null) {
            if (standby != null) {
                standbys.release(name);
            }
        } else if (!wanted.equals(standby)) {
            if (!hasFailed(wanted, PAUSE_NS, nowNs)
                    && catchingUp.values().stream().mapToInt(count -> count).sum() < MAX_CATCHING_UP) {
                catchingUp.merge(wanted, 1, Integer::sum);
                standbys.protect(name, wanted);
            }
        } else if ((wished != null || listing.own().draining()) && standbys.isProtected(name)) {
            standbys.move(name);
        }
    }

    private @Nullable ServerId wishedFor(String name) {
        Wish wish = wishes.get(name);
        ServerRecord target = wish == null ? null : records.mirror().serverAt(wish.address());
        return target == null
                        || target.id().equals(records.self())
                        || target.draining()
                        || !target.sharesRulesWith(listing.own())
                ? null
                : target.id();
    }

    /**
     * A standby that is not listed stays, since the link to it tells better than a lease whether it is there. For a drain,
     * a full one gives way to a server with capacity.
     */
    private boolean isFit(RoomRecord room, @Nullable ServerId standby) {
        if (standby == null) {
            return false;
        }
        ServerRecord listed = records.server(standby);
        if (listed == null) {
            return standbys.isProtected(room.name()) && !listing.own().draining();
        }
        return !listed.draining()
                && (!listing.own().draining()
                        || chooser.obstacle(listed, listing.own()).isEmpty()
                        || chooser.forMove(room, listing.own()) == null);
    }

    /** If every server is full, a drain overfills one, which is better than to end a match. */
    private @Nullable ServerId choose(RoomRecord room, long nowNs) {
        ServerRecord own = listing.own();
        ServerRecord free = own.draining() ? chooser.forMove(room, own) : null;
        if (free != null && !hasFailed(free.id(), AVOID_NS, nowNs)) {
            return free.id();
        }
        ServerId sound = chooser.forStandby(room.name(), own, id -> !hasFailed(id, AVOID_NS, nowNs), catchingUp);
        return sound != null
                ? sound
                : chooser.forStandby(room.name(), own, id -> !hasFailed(id, PAUSE_NS, nowNs), catchingUp);
    }

    private boolean hasFailed(ServerId server, long withinNs, long nowNs) {
        Long sinceNs = failedNs.get(server);
        return sinceNs != null && nowNs - sinceNs < withinNs;
    }
}
