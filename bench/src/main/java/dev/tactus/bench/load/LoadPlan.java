package dev.tactus.bench.load;

import dev.tactus.match.Room;

/**
 * Who a load plays, on loopback.
 *
 * @param port the server's, or that of a relay before it
 * @param first the number of its first player among those of all loads
 * @param players how many it keeps in the match
 * @param rooms over which the players of all loads are dealt
 * @param pollIntervalNs how often each client is polled and given the inputs that are due
 * @param leavesPerSecond how often a player leaves and a stranger takes the place, once all have joined
 * @param seed picks the inputs, their times and who leaves
 */
public record LoadPlan(
        int port, int first, int players, int rooms, long pollIntervalNs, double leavesPerSecond, long seed) {
    /** Every server has a main room, which would otherwise tick beside the others. */
    String roomOf(int place) {
        int room = (first + place) % rooms;
        return room == 0 ? Room.MAIN : "room-" + (room + 1);
    }
}
