package dev.tactus.internal.cluster.agones;

import dev.tactus.internal.cluster.agones.GameServerView.CounterValue;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/**
 * Keeps the GameServer's Counter {@code rooms} at the open rooms plus the reserved ones.
 *
 * <p>An allocation raises the count before its players arrive. Writing the number of open rooms over that would let
 * Agones give the same place away twice. So a rise that this class did not make is a reservation, which the next room to
 * open takes up, or which lapses. Changes are sent as differences, so that they add up with a simultaneous allocation.
 */
final class RoomCounter {
    static final String NAME = "rooms";

    private final SidecarClient sidecar;
    private final int maxRooms;
    private final long reservationNs;

    /** When each reservation was seen, oldest first. There are never more than {@link #maxRooms}. */
    private final Deque<Long> reservedNs = new ArrayDeque<>();

    private Set<String> rooms = Set.of();
    private long expected;

    RoomCounter(SidecarClient sidecar, int maxRooms, long reservationNs) {
        this.sidecar = sidecar;
        this.maxRooms = maxRooms;
        this.reservationNs = reservationNs;
    }

    /** The usage must be older than this call, so that the allocation of each of its rooms is already in the count. */
    void update(ServerUsage usage, long nowNs) throws IOException {
        CounterValue counter = sidecar.counter(NAME);
        for (long rise = counter.count() - expected; rise > 0 && reservedNs.size() < maxRooms; rise--) {
            reservedNs.add(nowNs);
        }
        expected = counter.count();
        reservedNs.removeIf(sinceNs -> nowNs - sinceNs >= reservationNs);
        for (String room : usage.rooms()) {
            if (!rooms.contains(room)) {
                reservedNs.poll();
            }
        }
        rooms = usage.rooms();

        // Agones refuses a count above the capacity, and a takeover may overfill a server.
        long capacity = Math.min(counter.capacity(), usage.draining() ? 0 : maxRooms);
        long count = Math.min(rooms.size() + reservedNs.size(), capacity);
        if (capacity != counter.capacity()) {
            sidecar.setCounter(NAME, count, capacity);
        } else if (count != counter.count()) {
            sidecar.addToCounter(NAME, count - counter.count());
        }
        expected = count;
    }
}
