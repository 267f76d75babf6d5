package dev.tactus.internal.cluster.node;

import dev.tactus.game.Reason;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.room.RoomHooks;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.internal.server.storage.RoomOpener;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records say which rooms this server has. A room opens only once its record has been won by compare-and-set,
 * and the record goes only when the room's files are finished. So two servers never open one room.
 */
final class RoomClaims {
    /** A record that names this server for a room that it lacks, as after a write that landed late, goes after this long. */
    private static final long STRAY_NS = 2_000_000_000L;

    /** A room that waits to open. */
    private static final class Claim {
        final @Nullable RoomOpener opener;
        final RoomHooks.Permit permit;
        final long sinceNs;
        /** Whether it came during a drain. An earlier one goes on, since its record may be on its way. */
        final boolean isDuringDrain;
        /** The highest generation on the disk, or -1 until that is known. */
        long stored = -1;
        /** The generation of the last try. */
        long generation = -1;

        Claim(@Nullable RoomOpener opener, RoomHooks.Permit permit, long sinceNs, boolean isDuringDrain) {
            this.opener = opener;
            this.permit = permit;
            this.sinceNs = sinceNs;
            this.isDuringDrain = isDuringDrain;
        }
    }

    private final Map<String, Claim> claims = new LinkedHashMap<>();
    private final Set<String> writing = new HashSet<>();
    /** When to delete each record that names this server for a room that is not here. */
    private final Map<String, Long> deleteNs = new HashMap<>();

    private final ClusterRecords records;
    private final RoomTable rooms;
    private final ServerChooser chooser;
    private final ServerLiveness liveness;
    private final ServerListing listing;
    private final StoredWorlds worlds;
    private int resets;
    private long rebuiltNs;

    RoomClaims(
            ClusterRecords records,
            RoomTable rooms,
            ServerChooser chooser,
            ServerLiveness liveness,
            ServerListing listing,
            StoredWorlds worlds) {
        this.records = records;
        this.rooms = rooms;
        this.chooser = chooser;
        this.liveness = liveness;
        this.listing = listing;
        this.worlds = worlds;
    }

    void claim(String name, @Nullable RoomOpener opener, RoomHooks.Permit permit, long nowNs) {
        Claim claim = new Claim(opener, permit, nowNs, listing.own().draining());
        claims.put(name, claim);
        worlds.findHighest(name, (highest, atNs) -> {
            claim.stored = highest;
            advance(name, atNs);
        });
    }

    /** Whether a room may yet open here, so that a drain must wait to move it. */
    boolean isOpening() {
        return claims.values().stream().anyMatch(claim -> !claim.isDuringDrain);
    }

    void onRoomFreed(String name, long nowNs) {
        deleteNs.put(name, nowNs);
    }

    void work(long nowNs) {
        boolean isRebuilding = isRebuilding(nowNs);
        List.copyOf(claims.keySet()).forEach(name -> advance(name, nowNs));
        Set<String> own = chooser.roomsOf(records.self());
        deleteNs.keySet().removeIf(name -> !own.contains(name) || rooms.isTaken(name));
        if (!records.isReachable()) {
            return;
        }
        for (String name : own) {
            RoomRecord room = Objects.requireNonNull(records.room(name));
            if (!rooms.isTaken(name)) {
                if (nowNs >= deleteNs.computeIfAbsent(name, key -> nowNs + STRAY_NS) && writing.add(name)) {
                    records.delete(room, whenWritten(name));
                }
            } else if (room.opener() != null
                    && rooms.find(name) != null
                    && rooms.openerOf(name) == null
                    && writing.add(name)) {
                records.replace(room, room.withOpener(null), whenWritten(name));
            }
        }
        for (HostedRoom room : rooms.open()) {
            RoomRecord record = records.room(room.name());
            if (record == null || record.generation() < worlds.generationOf(room.name())) {
                onRecordLost(room, record, isRebuilding, nowNs);
            }
        }
    }

    /**
     * If etcd was wiped or restored from a backup, the room's record is written again. Otherwise this server was taken
     * for dead, and another may have played the room further and closed it.
     */
    private void onRecordLost(HostedRoom room, @Nullable RoomRecord outdated, boolean isRebuilding, long nowNs) {
        String name = room.name();
        if (!isRebuilding && !writing.contains(name)) {
            rooms.evict(room, null, nowNs);
        } else if (writing.add(name)) {
            put(
                    new RoomRecord(name, worlds.generationOf(name), records.self(), null, rooms.openerOf(name), 0),
                    outdated);
        }
    }

    /**
     * Whether etcd was wiped or restored just now, so that a room without a record may still be open somewhere. The
     * running servers get the 5 seconds of a lease to write their records again, and no room opens meanwhile.
     */
    private boolean isRebuilding(long nowNs) {
        if (resets != records.mirror().resets()) {
            resets = records.mirror().resets();
            rebuiltNs = nowNs + RecordStore.LEASE.toNanos();
        }
        return nowNs < rebuiltNs;
    }

    private ClusterRecords.Callback whenWritten(String name) {
        return (outcome, nowNs) -> {
            writing.remove(name);
            advance(name, nowNs);
        };
    }

    private void advance(String name, long nowNs) {
        Claim claim = claims.get(name);
        if (claim == null) {
            return;
        }
        RoomRecord room = records.room(name);
        boolean isOwn = room != null && room.primary().equals(records.self());
        if (rooms.blocksTakeover(name)) {
            // The record is this server's as the standby that won it. Opening the files would undo ticks.
            claims.remove(name);
            claim.permit.redirect(records.self().address(), nowNs);
        } else if (room != null && isOwn && room.generation() == claim.generation) {
            claims.remove(name);
            claim.permit.grant(nowNs);
        } else if (room != null && !isOwn && liveness.of(room.primary(), nowNs) == ServerLiveness.Presence.ALIVE) {
            claims.remove(name);
            claim.permit.redirect(room.primary().address(), nowNs);
        } else if (claim.isDuringDrain) {
            refuse(
                    name,
                    new Refusal(Reason.ROOM_NOT_READY, "The server is draining, and opens no room. Try another."),
                    nowNs);
        } else if (nowNs - claim.sinceNs >= LoginRouter.WAIT_NS || listing.outageNs(nowNs) >= LoginRouter.OUTAGE_NS) {
            refuse(name, records.isReachable() ? LoginRouter.NO_SERVER : LoginRouter.NO_ETCD, nowNs);
        } else if ((room == null || isOwn)
                && claim.stored >= 0
                && !mayBeOpenElsewhere(claim, nowNs)
                && records.isReachable()
                && listing.isListed()
                && writing.add(name)) {
            write(name, claim, room);
        }
    }

    /**
     * Each step of a generation is a write, so none is above the store's revision, and one that starts from there is new.
     * The disk knows better only if etcd has been wiped.
     */
    private void write(String name, Claim claim, @Nullable RoomRecord old) {
        long known = Math.max(records.mirror().newestRevision(), old == null ? 0 : old.generation());
        claim.generation = Math.max(known, claim.stored) + 1;
        put(new RoomRecord(name, claim.generation, records.self(), null, claim.opener, 0), old);
    }

    private void put(RoomRecord next, @Nullable RoomRecord old) {
        if (old == null) {
            records.create(next, whenWritten(next.name()));
        } else {
            records.replace(old, next, whenWritten(next.name()));
        }
    }

    /** A server that has only just started has seen no wipe. But the disk shows one, by a generation that etcd has not reached. */
    private boolean mayBeOpenElsewhere(Claim claim, long nowNs) {
        return isRebuilding(nowNs)
                || (claim.stored > records.mirror().newestRevision() && nowNs < RecordStore.LEASE.toNanos());
    }

    private void refuse(String name, Refusal refusal, long nowNs) {
        Objects.requireNonNull(claims.remove(name)).permit.refuse(refusal, nowNs);
    }
}
