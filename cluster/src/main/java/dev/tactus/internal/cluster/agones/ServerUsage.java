package dev.tactus.internal.cluster.agones;

import dev.tactus.internal.monitor.ClusterFigures;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a server is being used for at one moment.
 *
 * @param rooms the open rooms other than the main one, which is open whether or not anybody wants it
 * @param standbys how many rooms of other servers this one stands by for
 */
record ServerUsage(Set<String> rooms, boolean mainOccupied, int standbys, boolean clustered, boolean draining) {
    static ServerUsage of(Server<?> server) {
        Optional<ClusterFigures> cluster = ClusterFigures.of(server);
        List<Room> open = server.rooms();
        return new ServerUsage(
                open.stream()
                        .map(Room::name)
                        .filter(name -> !name.equals(Room.MAIN))
                        .collect(Collectors.toUnmodifiableSet()),
                open.stream()
                        .anyMatch(room ->
                                room.name().equals(Room.MAIN) && !room.members().isEmpty()),
                cluster.map(ClusterFigures::standbyRooms).orElse(0),
                cluster.isPresent(),
                cluster.map(ClusterFigures::draining).orElse(false));
    }

    /** Whether a match would lose its server or its standby if the Fleet removed this server. */
    boolean isBusy() {
        return mainOccupied || !rooms.isEmpty() || standbys > 0;
    }
}
