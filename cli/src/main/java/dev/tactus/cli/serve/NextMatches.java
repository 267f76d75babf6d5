package dev.tactus.cli.serve;

import dev.tactus.config.Settings;
import dev.tactus.match.Room;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Starts a room's next match a while after its last has ended. A room with a lobby is left alone, since its players
 * decide that. Thread-safe.
 */
final class NextMatches {
    private final Map<Room, Long> endedNs = new ConcurrentHashMap<>();
    private final byte[] parameters;
    private final long intermissionNs;
    private final boolean hasLobby;

    /** Whether an empty room would play one match after another, and fill the disk with their files. */
    private final boolean needsAudience;

    NextMatches(Settings settings, byte[] parameters, Duration intermission) {
        this.parameters = parameters;
        intermissionNs = intermission.toNanos();
        hasLobby = settings.get(Settings.LOBBY_ENABLED);
        needsAudience = settings.get(Settings.MIN_PLAYERS) == 0
                && (settings.get(Settings.SAVE_FILE).isPresent()
                        || settings.get(Settings.REPLAY_FILE).isPresent());
    }

    void onEnd(Room room, long nowNs) {
        if (!hasLobby) {
            endedNs.put(room, nowNs);
        }
    }

    /** Starts the matches that are due. A room that has closed, or that the console has started, is forgotten. */
    void startDue(long nowNs) {
        endedNs.forEach((room, sinceNs) -> {
            if (nowNs - sinceNs >= intermissionNs && (room.phase() != Room.Phase.ENDED || tryStart(room))) {
                endedNs.remove(room, sinceNs);
            }
        });
    }

    private boolean tryStart(Room room) {
        return !(needsAudience && room.members().isEmpty()) && room.start(parameters);
    }
}
