package dev.tactus.bench.load;

import dev.tactus.match.Room;

/**
 * The players that one {@link LoadGenerator} runs against a server on loopback.
 *
 * @param port the server's, or that of a link emulator in front of it
 * @param first the number of its first player, counted over all generators
 * @param players how many it keeps in the match
 * @param rooms how many rooms the players of all generators are spread over
 * @param pollIntervalNs how often each client is polled and sends the inputs that are due
 * @param leavesPerSecond how often a player leaves and a new guest joins instead, once all have joined
 * @param seed picks the inputs, their times and who leaves
 */
public record LoadPlan(
        int port, int first, int players, int rooms, long pollIntervalNs, double leavesPerSecond, long seed) {
    /** The first room is the server's main room, which would otherwise tick empty and add to the measured cost. */
    String roomOf(int place) {
        int room = (first + place) % rooms;
        return room == 0 ? Room.MAIN : "room-" + (room + 1);
    }
}
