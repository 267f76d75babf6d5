package dev.tactus.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value for every setting. Immutable. */
public final class Settings {
    /** Ticks a second, 1 to 1,000. */
    public static final Setting<Integer> TICK_RATE = new Setting<>("tick-rate", 60);

    /** The address that the server listens on. */
    public static final Setting<String> BIND = new Setting<>("bind", "127.0.0.1");

    /** The server uses this UDP port and the next, 0 to 65,534. With 0 it picks a free pair. */
    public static final Setting<Integer> PORT = new Setting<>("port", 7777);

    /** Players in a room at once, 1 to 1,024. */
    public static final Setting<Integer> MAX_PLAYERS = new Setting<>("max-players", 16);

    /** Seats that a room remembers, present or absent, 1 to 4,096; never fewer than {@code max-players} in effect. */
    public static final Setting<Integer> MAX_SEATS = new Setting<>("max-seats", 64);

    /** Spectators in a room at once, 0 to 1,024. */
    public static final Setting<Integer> MAX_SPECTATORS = new Setting<>("max-spectators", 16);

    /** Players that a match waits for before its first tick, 0 to {@code max-players}. */
    public static final Setting<Integer> MIN_PLAYERS = new Setting<>("min-players", 0);

    /** Ticks between state hashes, 1 to 100,000. */
    public static final Setting<Integer> HASH_INTERVAL = new Setting<>("hash-interval", 60);

    /** The world seed; without one, each match draws its own. */
    public static final Setting<Optional<Long>> SEED = new Setting<>("seed", Optional.empty());

    /** What the network thread does when it has no work. */
    public static final Setting<Idle> IDLE = new Setting<>("idle", Idle.SLEEP);

    /** Which thread does the network work. */
    public static final Setting<Threading> THREADING = new Setting<>("threading", Threading.BACKGROUND);

    /** When a client steps a tick that has arrived. */
    public static final Setting<Playout> PLAYOUT = new Setting<>("playout", Playout.IMMEDIATE);

    /** What a server asks for and a client gives, 1 to 256 characters. Never printed. */
    public static final Setting<Optional<String>> PASSWORD = new Setting<>("password", Optional.empty());

    /** The fingerprints of keys that the server refuses, up to 65,536. */
    public static final Setting<List<String>> BANNED = new Setting<>("banned", List.of());

    /** Where a client keeps its key; without a file it has a throwaway key. */
    public static final Setting<Optional<Path>> CLIENT_KEY_FILE = new Setting<>("client.key-file", Optional.empty());

    /** Where a server keeps its key; without a file it has a new key each run. */
    public static final Setting<Optional<Path>> SERVER_KEY_FILE = new Setting<>("server.key-file", Optional.empty());

    /** The only server key that a client accepts. */
    public static final Setting<Optional<String>> SERVER_FINGERPRINT = new Setting<>("server.fingerprint", Optional.empty());

    /** How long after its timestamp an input takes effect at the earliest, 0 to 500 ms. */
    public static final Setting<Duration> INPUT_DELAY = new Setting<>("input.delay", Duration.ZERO);

    /** A player's inputs in one bundle, 1 to 256. */
    public static final Setting<Integer> INPUT_MAX_PER_TICK = new Setting<>("input.max-per-tick", 16);

    /** A player's payload bytes in one bundle, 16 B to 16 KiB. One input always fits. */
    public static final Setting<Integer> INPUT_MAX_BYTES_PER_TICK = new Setting<>("input.max-bytes-per-tick", 1024);

    /** Silence after which the server clears a held input, 200 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_HELD = new Setting<>("timeout.held", Duration.ofMillis(500));

    /** Silence after which a client opens a new link, 300 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_RECONNECT = new Setting<>("timeout.reconnect", Duration.ofSeconds(1));

    /** Silence after which a player has left, 500 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_SEAT = new Setting<>("timeout.seat", Duration.ofSeconds(30));

    /** How long a client tries to make its first connection, 500 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_CONNECT = new Setting<>("timeout.connect", Duration.ofSeconds(10));

    /** The largest saved state that a server sends and a client loads, 1 KiB to 1 GiB. */
    public static final Setting<Integer> SNAPSHOT_MAX_SIZE = new Setting<>("snapshot.max-size", 512 << 20);

    /** Large snapshots that a room sends at once, 1 to 64. */
    public static final Setting<Integer> SNAPSHOT_MAX_TRANSFERS = new Setting<>("snapshot.max-transfers", 4);

    /** Bytes of bundles that a room keeps for clients who are behind, 256 KiB to 1 GiB. */
    public static final Setting<Integer> HISTORY_SIZE = new Setting<>("history-size", 4 << 20);

    private final Map<Setting<?>, Object> values;

    private Settings(Map<Setting<?>, Object> values) {
        this.values = values;
    }

    /** Every setting at its default. */
    public static Settings defaults() {
        return new Settings(Map.of());
    }

    /** The value in force. */
    @SuppressWarnings("unchecked")
    public <T> T get(Setting<T> setting) {
        return (T) values.getOrDefault(setting, setting.defaultValue());
    }

    /** A copy with one value changed. */
    public <T> Settings with(Setting<T> setting, T value) {
        Map<Setting<?>, Object> changed = new HashMap<>(values);
        changed.put(setting, value);
        return new Settings(changed);
    }
}
