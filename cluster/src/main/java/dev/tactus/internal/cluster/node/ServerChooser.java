package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.RecordMirror;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.record.ServerRecord;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Counts each server's rooms from the records, and picks the server for a new room, a standby or a move. */
public final class ServerChooser {
    private final Map<String, RoomRecord> counted = new HashMap<>();
    private final Map<ServerId, Set<String>> primaries = new LinkedHashMap<>();
    private final Map<ServerId, Set<String>> standbys = new HashMap<>();
    private final RecordMirror records;

    private ServerChooser(RecordMirror records) {
        this.records = records;
    }

    /** A chooser for the records as they are. It must be told of each later change of a room. */
    public static ServerChooser of(RecordMirror records) {
        ServerChooser chooser = new ServerChooser(records);
        records.rooms().forEach(room -> chooser.onRoomChanged(room.name()));
        return chooser;
    }

    /** The rooms whose primary a server is. */
    public Set<String> roomsOf(ServerId server) {
        return primaries.getOrDefault(server, Set.of());
    }

    /** The rooms whose standby a server is. */
    public Set<String> standbysOf(ServerId server) {
        return standbys.getOrDefault(server, Set.of());
    }

    /** Why a server cannot be given another room of this one's, as the rest of a sentence. */
    public Optional<String> obstacle(ServerRecord target, ServerRecord from) {
        if (!target.sharesRulesWith(from)) {
            return Optional.of("has another version of the game, or another key");
        } else if (target.draining()) {
            return Optional.of("is draining");
        } else if (roomsOf(target.id()).size() >= target.maxRooms()) {
            return Optional.of("has as many rooms as its max-rooms allows");
        } else if (target.clients() >= target.maxClients()) {
            return Optional.of("has as many clients as its max-clients allows");
        }
        return Optional.empty();
    }

    /** A server with capacity for a room: its standby if possible, which needs no snapshot, or else the emptiest. */
    public @Nullable ServerRecord forMove(RoomRecord room, ServerRecord from) {
        return records.servers().stream()
                .filter(server ->
                        !server.id().equals(from.id()) && obstacle(server, from).isEmpty())
                .min(Comparator.comparing((ServerRecord server) -> !server.id().equals(room.standby()))
                        .thenComparingDouble(
                                server -> (double) roomsOf(server.id()).size() / server.maxRooms()))
                .orElse(null);
    }

    /** Every server that a room names as its primary, listed or not. */
    Set<ServerId> primaries() {
        return primaries.keySet();
    }

    void onRoomChanged(String name) {
        RoomRecord old = counted.remove(name);
        if (old != null) {
            remove(primaries, old.primary(), name);
            remove(standbys, old.standby(), name);
        }
        RoomRecord room = records.room(name);
        if (room != null) {
            counted.put(name, room);
            primaries.computeIfAbsent(room.primary(), id -> new TreeSet<>()).add(name);
            if (room.standby() != null) {
                standbys.computeIfAbsent(room.standby(), id -> new TreeSet<>()).add(name);
            }
        }
    }

    /** The servers that could open a new room. */
    List<ServerRecord> withCapacity(ServerRecord self) {
        return records.servers().stream()
                .map(server -> server.id().equals(self.id()) ? self : server)
                .filter(server -> obstacle(server, self).isEmpty())
                .toList();
    }

    /**
     * The one of some servers that opens a new room. This server does if none has fewer rooms, which saves the client a
     * second login. Otherwise a hash of the name decides, so that all servers send the room's clients to the same one,
     * and that one keeps them.
     */
    ServerId forNewRoom(String name, List<ServerRecord> candidates, ServerId self) {
        boolean isEmptiest = candidates.stream().anyMatch(server -> server.id().equals(self))
                && candidates.stream()
                        .allMatch(server ->
                                roomsOf(server.id()).size() >= roomsOf(self).size());
        return isEmptiest
                ? self
                : candidates.stream()
                        .max(Comparator.comparingDouble(server -> score(name, server)))
                        .orElseThrow()
                        .id();
    }

    /**
     * A standby for one of this server's rooms. Another machine comes first, then the least load. A server stands by for
     * twice its {@code max-rooms} at most.
     *
     * @param pending how many of this server's rooms each server is catching up on, which the records do not show yet
     */
    @Nullable
    ServerId forStandby(String name, ServerRecord self, Predicate<ServerId> allowed, Map<ServerId, Integer> pending) {
        ToIntFunction<ServerId> duties = id -> standbysOf(id).size() + pending.getOrDefault(id, 0);
        return records.servers().stream()
                .filter(server -> !server.id().address().equals(self.id().address()) && allowed.test(server.id()))
                .filter(server -> server.sharesRulesWith(self) && !server.draining())
                .filter(server -> duties.applyAsInt(server.id()) < 2 * server.maxRooms())
                .min(Comparator.comparing(
                                (ServerRecord server) -> hostOf(server).equals(hostOf(self)))
                        .thenComparingDouble(
                                server -> (double) (roomsOf(server.id()).size() + duties.applyAsInt(server.id()))
                                        / server.maxRooms())
                        .thenComparingDouble(server -> score(name, server)))
                .map(ServerRecord::id)
                .orElse(null);
    }

    /** Rendezvous hashing, weighted so that a server's share of the names follows its {@code max-rooms}. */
    private static double score(String name, ServerRecord server) {
        long seed = (long) name.hashCode() << 32 ^ server.id().address().hashCode();
        return -server.maxRooms() / StrictMath.log(new SplittableRandom(seed).nextDouble());
    }

    private static String hostOf(ServerRecord server) {
        String address = server.id().address();
        return address.substring(0, address.lastIndexOf(':') + 1);
    }

    private static void remove(Map<ServerId, Set<String>> rooms, @Nullable ServerId server, String name) {
        Set<String> names = rooms.get(server);
        if (names != null && names.remove(name) && names.isEmpty()) {
            rooms.remove(server);
        }
    }
}
