package dev.tactus.bench.load;

import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * The players that one {@link LoadGenerator} runs against a server on loopback.
 *
 * @param port the server's, or that of a link emulator in front of it
 * @param players how many it keeps in the match
 * @param rooms how many rooms they are spread over
 * @param pollIntervalNs how often each client is polled and sends the inputs that are due
 * @param leavesPerSecond how often a player leaves and a new one joins instead, once all have joined
 * @param seed picks the inputs, their times and who leaves
 */
public record LoadPlan(int port, int players, int rooms, long pollIntervalNs, double leavesPerSecond, long seed) {
    private static final long MIN_PAUSE_NS = 50_000;

    /** A long connect timeout, since many clients from one address queue for admission. The caller has its own limit. */
    private static final Settings SETTINGS = Settings.defaults()
            .with(Settings.TIMEOUT_CONNECT, Duration.ofMinutes(2))
            .with(Settings.REPORT_DIRECTORY, Optional.empty());

    /** The options of the player in this place. */
    ClientOptions options(String name, int place) {
        return ClientOptions.named(name)
                .withThrowawayKey()
                .withSettings(SETTINGS)
                .withRoom(roomOf(place));
    }

    /** Sleeps until the next poll is due, given when the last one began. */
    void pauseAfter(long pollNs) {
        LockSupport.parkNanos(Math.max(MIN_PAUSE_NS, pollNs + pollIntervalNs - System.nanoTime()));
    }

    /** The first room is the server's main room, which would otherwise tick empty and add to the measured cost. */
    String roomOf(int place) {
        int room = place % rooms;
        return room == 0 ? Room.MAIN : "room-" + (room + 1);
    }
}
