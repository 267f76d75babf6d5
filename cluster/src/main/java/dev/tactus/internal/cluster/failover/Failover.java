package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replication.CopyHead;
import dev.tactus.internal.cluster.replication.CopyReceiver;
import dev.tactus.internal.cluster.replication.PrimaryLink;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.session.ClientSession;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives a server's rooms their standbys, and makes it the standby of other servers' rooms. Its caller chooses the
 * servers, and has written a room's record before the room opens. It comes before any extension that routes logins.
 */
public final class Failover implements ServerExtension {
    /** How often the silence of primaries is checked. */
    private static final long REVIEW_NS = 20_000_000;

    /** How often a room that is being handed over has a turn. */
    private static final long HURRY_NS = 1_000_000;

    private final Map<String, PrimaryRoom> primaries = new LinkedHashMap<>();
    private final Map<String, StandbyRoom> standbys = new LinkedHashMap<>();
    private final List<PrimaryRoom> hurried = new ArrayList<>();
    private final PrimaryPatience patience = new PrimaryPatience();
    private final ClusterRecords records;
    private final FailoverListener listener;
    private @Nullable FailoverParts started;

    /** Replaced and never changed, so rooms may come and go during a loop over it. */
    private StandbyRoom[] reviewed = new StandbyRoom[0];

    private long reviewNs;
    private long hurryNs;
    private boolean accepting = true;

    public Failover(ClusterRecords records, FailoverListener listener) {
        this.records = records;
        this.listener = listener;
    }

    /** Has a room of this server use a standby, in place of any other. */
    public void protect(String room, ServerId standby) {
        want(room, standby, false);
    }

    /** Has a room of this server go on without a standby. */
    public void release(String room) {
        want(room, null, false);
    }

    /** Has a room of this server move to its standby, as soon as that has caught up. */
    public void move(String room) {
        ServerId standby = standbyOf(room);
        want(room, standby, standby != null);
    }

    /** The server that is a room's standby, or is to become it. */
    public @Nullable ServerId standbyOf(String room) {
        PrimaryRoom primary = primaries.get(room);
        return primary == null ? null : primary.standby();
    }

    /** Whether a room of this server has a standby that has caught up. */
    public boolean isProtected(String room) {
        PrimaryRoom primary = primaries.get(room);
        return primary != null && primary.isProtected();
    }

    /** The rooms of other servers of which this one holds a copy. */
    public Set<String> standbyRooms() {
        return Collections.unmodifiableSet(standbys.keySet());
    }

    /** Whether a room that has lost its primary waits for this server to take it over. */
    public boolean hasOnlyCopy(long nowNs) {
        return standbys.values().stream().anyMatch(room -> room.isOnlyCopy(nowNs));
    }

    @Override
    public void start(ServerContext server) {
        PacketBuffers buffers = new PacketBuffers(server.platform().counters());
        started = new FailoverParts(
                server,
                buffers,
                records,
                new StandbyLinks(server, buffers, records.self()),
                new MoveLimit(),
                patience,
                listener);
        records.addListener(this::onRecordChanged);
    }

    @Override
    public long work(long nowNs) {
        if (nowNs >= reviewNs) {
            reviewNs = nowNs + REVIEW_NS;
            patience.review(nowNs);
            for (StandbyRoom room : reviewed) {
                room.review(nowNs);
            }
        }
        if (!hurried.isEmpty() && nowNs >= hurryNs) {
            hurryNs = nowNs + HURRY_NS;
            hurried.removeIf(room -> !room.isHurried());
            hurried.forEach(PrimaryRoom::wake);
        }
        return Math.min(hurried.isEmpty() ? Long.MAX_VALUE : hurryNs, reviewed.length == 0 ? Long.MAX_VALUE : reviewNs);
    }

    @Override
    public void onRoomOpened(HostedRoom room, long nowNs) {
        primaries.put(room.name(), new PrimaryRoom(parts(), room));
    }

    @Override
    public void onTurn(HostedRoom room, long nowNs) {
        PrimaryRoom primary = primaries.get(room.name());
        if (primary != null) {
            primary.onTurn(nowNs);
            if (primary.isHurried() && !hurried.contains(primary)) {
                hurried.add(primary);
                parts().server().platform().wakeAgent();
            }
        }
    }

    @Override
    public void onAdmitted(HostedRoom room, ClientSession client, long nowNs) {
        Objects.requireNonNull(primaries.get(room.name())).onAdmitted(client);
    }

    @Override
    public void onRoomStopping(HostedRoom room, long nowNs) {
        PrimaryRoom primary = Objects.requireNonNull(primaries.remove(room.name()));
        hurried.remove(primary);
        primary.onStopping();
    }

    @Override
    public void route(Applicant applicant, Route route, long nowNs) {
        StandbyRoom room = standbys.get(applicant.room());
        if (room == null || !room.hold(applicant, route, nowNs)) {
            route.proceed(nowNs);
        }
    }

    @Override
    public ChannelTable.Handler onPeer(ChannelTable.Entry entry, PacketCipher cipher, long nowNs) {
        return new PrimaryLink(
                parts().server(), parts().buffers(), records.self(), entry, cipher, this::onAttach, nowNs);
    }

    @Override
    public void onStopping(long nowNs) {
        accepting = false;
        List.copyOf(primaries.values()).forEach(room -> room.onServerStopping(nowNs));
        List.copyOf(standbys.values()).forEach(room -> room.end(nowNs));
    }

    private FailoverParts parts() {
        return Objects.requireNonNull(started);
    }

    private void want(String room, @Nullable ServerId standby, boolean moves) {
        PrimaryRoom primary = primaries.get(room);
        if (primary != null) {
            primary.want(standby, moves);
        }
    }

    private void onRecordChanged(String name, long nowNs) {
        PrimaryRoom primary = primaries.get(name);
        if (primary != null) {
            primary.onRecordChanged(nowNs);
        }
        StandbyRoom standby = standbys.get(name);
        if (standby != null) {
            standby.review(nowNs);
        }
    }

    private void onAttach(ServerId primary, PrimaryLink link, CopyReceiver copy, long nowNs) {
        CopyHead head = copy.head();
        StandbyRoom known = standbys.get(head.room());
        if (!head.header().gameId().equals(parts().server().game().id())
                || !head.header().hasRulesOf(parts().server().game())) {
            return;
        }
        if (known != null && known.generation() >= head.generation()) {
            known.follow(primary, link, copy);
            return;
        }
        RoomRecord record = records.room(head.room());
        // A primary that has been superseded may not know it yet, and must get no acknowledgement.
        if (accepting
                && (record == null || record.generation() <= head.generation())
                && !primaries.containsKey(head.room())) {
            if (known != null) {
                known.end(nowNs);
            }
            standbys.put(head.room(), new StandbyRoom(parts(), primary, link, copy, this::onEnded));
            reviewed = standbys.values().toArray(StandbyRoom[]::new);
        }
    }

    private void onEnded(StandbyRoom room) {
        standbys.remove(room.name());
        reviewed = standbys.values().toArray(StandbyRoom[]::new);
    }
}
