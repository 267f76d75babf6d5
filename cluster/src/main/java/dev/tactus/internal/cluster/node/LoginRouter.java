package dev.tactus.internal.cluster.node;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.record.ServerRecord;
import dev.tactus.internal.server.admission.AdmissionControl;
import dev.tactus.internal.server.admission.LoginHooks;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.match.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Sends each login to the server that has its room, or that is to open it. */
final class LoginRouter {
    /** A login waits this long for a takeover or a reopening. The engine would drop it after about nine seconds. */
    static final long WAIT_NS = 7_000_000_000L;

    /** An outage of etcd that has lasted this long is not waited out. */
    static final long OUTAGE_NS = 2_000_000_000L;

    static final Refusal NO_ETCD = new Refusal(
            Reason.ROOM_NOT_READY, "The servers cannot open a room just now, since their etcd is down. Try again.");
    static final Refusal NO_SERVER = new Refusal(
            Reason.ROOM_NOT_READY, "The room's server has failed, and no other has the room yet. Try again.");

    private record Waiting(Applicant applicant, LoginHooks.Route route, long sinceNs) {}

    /** Each has a connection, and the engine limits those. */
    private final List<Waiting> waiting = new ArrayList<>();

    private final ClusterRecords records;
    private final ServerContext server;
    private final ServerChooser chooser;
    private final ServerLiveness liveness;
    private final ServerListing listing;

    LoginRouter(
            ClusterRecords records,
            ServerContext server,
            ServerChooser chooser,
            ServerLiveness liveness,
            ServerListing listing) {
        this.records = records;
        this.server = server;
        this.chooser = chooser;
        this.liveness = liveness;
        this.listing = listing;
    }

    void route(Applicant applicant, LoginHooks.Route route, long nowNs) {
        Waiting login = new Waiting(applicant, route, nowNs);
        if (!decide(login, nowNs)) {
            waiting.add(login);
        }
    }

    boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    void work(long nowNs) {
        if (!waiting.isEmpty()) {
            List<Waiting> earlier = List.copyOf(waiting);
            waiting.clear();
            earlier.stream()
                    .filter(login -> !login.route().hasGone() && !decide(login, nowNs))
                    .forEach(waiting::add);
        }
    }

    /** Returns whether the login has had its answer. */
    private boolean decide(Waiting login, long nowNs) {
        String name = login.applicant().room();
        RoomRecord room = records.room(name);
        if (server.rooms().find(name) != null || (room != null && room.primary().equals(records.self()))) {
            login.route().proceed(nowNs);
        } else if (room != null && liveness.of(room.primary(), nowNs) == ServerLiveness.Presence.ALIVE) {
            login.route().redirect(room.primary().address(), nowNs);
        } else if (room == null && records.isReachable() && listing.isListed()) {
            place(login, nowNs);
        } else if (nowNs - login.sinceNs() >= WAIT_NS || (room == null && listing.outageNs(nowNs) >= OUTAGE_NS)) {
            login.route().refuse(records.isReachable() ? NO_SERVER : NO_ETCD, nowNs);
        } else {
            return false;
        }
        return true;
    }

    private void place(Waiting login, long nowNs) {
        String name = login.applicant().room();
        boolean isMain = name.equals(Room.MAIN);
        if (server.rooms().isTaken(name) || !(isMain || server.settings().get(Settings.ROOM_ON_DEMAND))) {
            login.route().proceed(nowNs);
            return;
        }
        RoomOpener opener = AdmissionControl.openerOf(login.applicant());
        List<ServerRecord> free = chooser.withCapacity(listing.own());
        List<ServerRecord> allowed = free.stream()
                .filter(each -> isMain || opener.hasShareLeft(openersOn(each.id()), each.maxRooms()))
                .toList();
        String missing = "The cluster has no room " + RoomNames.quote(name) + ", and ";
        if (free.isEmpty()) {
            login.route().refuse(new Refusal(Reason.FULL, missing + "every server is full or draining."), nowNs);
        } else if (allowed.isEmpty() || !(isMain || hasShareOfCluster(opener))) {
            login.route()
                    .refuse(
                            new Refusal(Reason.FULL, missing + "this player or address has opened as many as one may."),
                            nowNs);
        } else {
            ServerId target = chooser.forNewRoom(name, allowed, records.self());
            if (target.equals(records.self())) {
                login.route().proceed(nowNs);
            } else {
                login.route().redirect(target.address(), nowNs);
            }
        }
    }

    private boolean hasShareOfCluster(RoomOpener opener) {
        return opener.hasShareLeft(
                openersOf(records.mirror().rooms().stream()),
                records.mirror().servers().stream()
                        .mapToInt(ServerRecord::maxRooms)
                        .sum());
    }

    private List<RoomOpener> openersOn(ServerId id) {
        return openersOf(chooser.roomsOf(id).stream().map(records::room));
    }

    private static List<RoomOpener> openersOf(Stream<RoomRecord> rooms) {
        return rooms.map(RoomRecord::opener).filter(Objects::nonNull).toList();
    }
}
