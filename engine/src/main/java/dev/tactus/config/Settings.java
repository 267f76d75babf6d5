package dev.tactus.config;

import static dev.tactus.internal.config.AddressTypes.bindToReach;
import static dev.tactus.internal.config.AddressTypes.endpoints;
import static dev.tactus.internal.config.AddressTypes.host;
import static dev.tactus.internal.config.AddressTypes.hostAndPort;
import static dev.tactus.internal.config.NumberTypes.anyLong;
import static dev.tactus.internal.config.NumberTypes.diskSize;
import static dev.tactus.internal.config.NumberTypes.duration;
import static dev.tactus.internal.config.NumberTypes.frequency;
import static dev.tactus.internal.config.NumberTypes.integer;
import static dev.tactus.internal.config.NumberTypes.size;
import static dev.tactus.internal.config.TextTypes.choice;
import static dev.tactus.internal.config.TextTypes.fingerprint;
import static dev.tactus.internal.config.TextTypes.fingerprints;
import static dev.tactus.internal.config.TextTypes.flag;
import static dev.tactus.internal.config.TextTypes.path;
import static dev.tactus.internal.config.TextTypes.secret;
import static dev.tactus.internal.config.TextTypes.text;

import dev.tactus.internal.config.ValueType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A value for every setting, and where it came from. Immutable, so any thread may use it, and always within range. A later
 * release may widen a range.
 */
public final class Settings {
    private static final List<Setting<?>> DECLARED = new ArrayList<>();

    /** Ticks a second, 1 to 1,000. */
    public static final Setting<Integer> TICK_RATE = declare("tick-rate", 60, frequency(1, 1000));

    /** The address that the server listens on. Unset, it is all addresses if {@code relay.address} is on another machine. */
    public static final Setting<String> BIND = declare("bind", "127.0.0.1", host());

    /** The server's UDP port, 0 to 65,535. With 0 it picks a free one. */
    public static final Setting<Integer> PORT = declare("port", 7777, integer(0, 65_535));

    /** Players in a room at once, 1 to 1,024. */
    public static final Setting<Integer> MAX_PLAYERS = declare("max-players", 16, integer(1, 1024));

    /** Seats that a room remembers, present or absent, 1 to 4,096; never fewer than {@code max-players} in effect. */
    public static final Setting<Integer> MAX_SEATS = declare("max-seats", 64, integer(1, 4096));

    /** Spectators in a room at once, 0 to 1,024. */
    public static final Setting<Integer> MAX_SPECTATORS = declare("max-spectators", 16, integer(0, 1024));

    /** Players that a match waits for before its first tick, 0 to {@code max-players}. */
    public static final Setting<Integer> MIN_PLAYERS = declare("min-players", 0, integer(0, 1024));

    /** Whether players meet in a lobby before each match, which then begins for all of them at once. */
    public static final Setting<Boolean> LOBBY_ENABLED = declare("lobby.enabled", false, flag());

    /** Whether a lobby's match begins by itself once all are ready, and not only when the host says so. */
    public static final Setting<Boolean> LOBBY_AUTO_START = declare("lobby.auto-start", true, flag());

    /** Open rooms beyond which clients can open no more, 1 to 1,024. The host can always open so many of its own. */
    public static final Setting<Integer> MAX_ROOMS = declare("max-rooms", 64, integer(1, 1024));

    /** Players and spectators in all rooms together, 1 to 16,384; never fewer than one room takes in effect. */
    public static final Setting<Integer> MAX_CLIENTS = declare("max-clients", 1024, integer(1, 16_384));

    /** Whether a client that names a room which is not open opens it. */
    public static final Setting<Boolean> ROOM_ON_DEMAND = declare("room.on-demand", false, flag());

    /** How long a room that a client opened stays open while empty, 1 s to 24 h. */
    public static final Setting<Duration> ROOM_LINGER =
            declare("room.linger", Duration.ofSeconds(60), duration(Duration.ofSeconds(1), Duration.ofHours(24)));

    /** Rooms with files on the disk beyond which clients can open no new one, 0 to 100,000. */
    public static final Setting<Integer> ROOM_MAX_STORED = declare("room.max-stored", 256, integer(0, 100_000));

    /**
     * Bytes of replays that a room opened by a client may keep, and the same again of set-aside saves, 64 KiB to 1 GiB.
     *
     * <p>At the limit the room stops recording, so without {@code save.file} it always reopens where the recording
     * stopped. A save that cannot be set aside is replaced by later ones. Both are reported as file errors, and the
     * match goes on. In all, clients can fill about {@code room.max-stored} times twice this size, besides the current
     * saves of their rooms.
     */
    public static final Setting<Long> ROOM_MAX_DISK = declare("room.max-disk", 64L << 20, diskSize(64 << 10, 1 << 30));

    /** Threads that step the rooms' games on a server, 0 to 256. With 0 there is one for each core but one. */
    public static final Setting<Integer> SIMULATION_THREADS = declare("simulation-threads", 0, integer(0, 256));

    /** Ticks between state hashes, 1 to 100,000. */
    public static final Setting<Integer> HASH_INTERVAL = declare("hash-interval", 60, integer(1, 100_000));

    /** The world seed; without one, each match draws its own. */
    public static final Setting<Optional<Long>> SEED =
            declare("seed", Optional.empty(), anyLong().or("random"));

    /** What the network thread does when it has no work. */
    public static final Setting<Idle> IDLE = declare("idle", Idle.SLEEP, choice(Idle.class));

    /** Which thread does the network work. */
    public static final Setting<Threading> THREADING =
            declare("threading", Threading.BACKGROUND, choice(Threading.class));

    /** When a client steps a tick that has arrived. */
    public static final Setting<Playout> PLAYOUT = declare("playout", Playout.IMMEDIATE, choice(Playout.class));

    /** Whether a client shows a predicted state, so that the player's own inputs take effect at once. */
    public static final Setting<Boolean> PREDICTION_ENABLED = declare("prediction.enabled", false, flag());

    /** How far a client predicts beyond the confirmed state, 10 ms to 1 s, and at least one tick. */
    public static final Setting<Duration> PREDICTION_WINDOW = declare(
            "prediction.window", Duration.ofMillis(500), duration(Duration.ofMillis(10), Duration.ofSeconds(1)));

    /** How often a second a client sends its signal, and a server sends each client the others', 1 to 60. */
    public static final Setting<Integer> SIGNAL_RATE = declare("signal.rate", 20, frequency(1, 60));

    /** What a server asks for and a client gives, 1 to 256 characters. Never printed. */
    public static final Setting<Optional<String>> PASSWORD = declare("password", Optional.empty(), secret(256));

    /** The fingerprints of keys that the server refuses, up to 65,536. */
    public static final Setting<List<String>> BANNED = declare("banned", List.of(), fingerprints(65_536));

    /** Where a client keeps its key. Unset, that is the user's data directory; set to empty, its key is a throwaway. */
    public static final Setting<Optional<Path>> CLIENT_KEY_FILE = optional("client.key-file", path());

    /** Where a server keeps its key. Unset, that is the user's data directory; set to empty, the key is new each run. */
    public static final Setting<Optional<Path>> SERVER_KEY_FILE = optional("server.key-file", path());

    /**
     * The only server key that a client accepts. Without it, a client accepts the first key that it meets, and insists
     * on that one when it reconnects.
     */
    public static final Setting<Optional<String>> SERVER_FINGERPRINT = optional("server.fingerprint", fingerprint());

    /** How long after its timestamp an input takes effect at the earliest, 0 to 500 ms. */
    public static final Setting<Duration> INPUT_DELAY =
            declare("input.delay", Duration.ZERO, duration(Duration.ZERO, Duration.ofMillis(500)));

    /** A player's inputs in one bundle, 1 to 256. */
    public static final Setting<Integer> INPUT_MAX_PER_TICK = declare("input.max-per-tick", 16, integer(1, 256));

    /** A player's payload bytes in one bundle, 16 B to 16 KiB. One input always fits. */
    public static final Setting<Integer> INPUT_MAX_BYTES_PER_TICK =
            declare("input.max-bytes-per-tick", 1024, size(16, 16 << 10));

    /** Silence after which the server clears a held input, 200 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_HELD = declare("timeout.held", Duration.ofMillis(500), timeout(200));

    /** Silence after which a client opens a new link, 300 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_RECONNECT =
            declare("timeout.reconnect", Duration.ofSeconds(1), timeout(300));

    /** Silence after which a player has left, 500 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_SEAT = declare("timeout.seat", Duration.ofSeconds(30), timeout(500));

    /** How long a client tries to make its first connection, 500 ms to 1 h. */
    public static final Setting<Duration> TIMEOUT_CONNECT =
            declare("timeout.connect", Duration.ofSeconds(10), timeout(500));

    /**
     * The largest saved state that a server sends and a client loads, 1 KiB to 1 GiB. A larger world cannot be saved
     * either.
     */
    public static final Setting<Integer> SNAPSHOT_MAX_SIZE =
            declare("snapshot.max-size", 512 << 20, size(1 << 10, 1 << 30));

    /** Large snapshots that a room sends at once, 1 to 64. */
    public static final Setting<Integer> SNAPSHOT_MAX_TRANSFERS = declare("snapshot.max-transfers", 4, integer(1, 64));

    /**
     * Bytes of bundles that a room keeps for clients who are behind, 256 KiB to 1 GiB. A client who falls further
     * behind gets a snapshot. Unless this is set, a room other than {@code main} keeps 64 KiB for each of
     * {@code max-players}, from 1 to 4 MiB.
     */
    public static final Setting<Integer> HISTORY_SIZE = declare("history-size", 4 << 20, size(256 << 10, 1 << 30));

    /**
     * Where the server saves the world, and goes on from at its next start. Unset, a world that was loaded from a file
     * is still saved; set to empty, it is not.
     */
    public static final Setting<Optional<Path>> SAVE_FILE = optional("save.file", path());

    /** The time between automatic saves, 100 ms to 24 h. */
    public static final Setting<Duration> SAVE_INTERVAL =
            declare("save.interval", Duration.ofSeconds(60), duration(Duration.ofMillis(100), Duration.ofHours(24)));

    /**
     * Where the server records the match, and goes on from at its next start. The file is forced to the disk only with
     * each keyframe, so without {@code save.file} a power cut can lose all play since the last one. Keyframes are 30
     * seconds apart, or more in a large world.
     */
    public static final Setting<Optional<Path>> REPLAY_FILE = optional("replay.file", path());

    /** Where a client records the match. A name that is taken gets a number. */
    public static final Setting<Optional<Path>> CLIENT_REPLAY_FILE = optional("client.replay-file", path());

    /**
     * Where desync reports and the replays of crashes go. It is made when the first is written.
     *
     * <p>The newest 32 reports and replays stay, and no other file there is touched. To write them, each peer keeps 1
     * MiB of inputs in memory, and up to two copies of its state if that is at most 32 MiB.
     */
    public static final Setting<Optional<Path>> REPORT_DIRECTORY =
            declare("report.directory", Optional.of(Path.of("tactus-reports")), path().or("none"));

    /**
     * Where a peer records its packets, unencrypted. A name that is taken gets a number. A trace leaves out
     * handshakes, datagrams that are replayed or not authentic, and the links between a cluster's servers.
     */
    public static final Setting<Optional<Path>> TRACE_FILE = optional("trace.file", path());

    /** The size at which a trace stops, 64 KiB to 1 GiB. */
    public static final Setting<Long> TRACE_MAX_SIZE =
            declare("trace.max-size", 256L << 20, diskSize(64 << 10, 1 << 30));

    /** The name that a status query shows, 1 to 64 characters. Without one, that is the game's id. */
    public static final Setting<Optional<String>> SERVER_NAME = optional("server.name", text(1, 64));

    /** Whether a server answers status queries, which need no join. */
    public static final Setting<Boolean> QUERY_ENABLED = declare("query.enabled", true, flag());

    /** Whether a server that answers queries can be found on its LAN. It never can on a loopback {@code bind}. */
    public static final Setting<Boolean> DISCOVERY_ENABLED = declare("discovery.enabled", true, flag());

    /** The relay through which a host gets an invite code and a guest uses one, as {@code host} or {@code host:port}. */
    public static final Setting<Optional<String>> RELAY_ADDRESS = optional("relay.address", hostAndPort());

    /**
     * Whether other machines are met only through the relay, so that they never learn this one's address. A server then
     * ignores their direct joins, queries and searches, and a client joins them only by code. It needs
     * {@code relay.address}.
     */
    public static final Setting<Boolean> RELAY_ONLY = declare("relay.only", false, flag());

    /** What a relay asks of hosts and a host gives, 1 to 256 characters. Guests do not need it. Never printed. */
    public static final Setting<Optional<String>> RELAY_SECRET = declare("relay.secret", Optional.empty(), secret(256));

    /** Whether the host lets a willing player take the match over when it quits or dies. */
    public static final Setting<Boolean> MIGRATION_ENABLED = declare("migration.enabled", false, flag());

    /** Up to 16 URLs of etcd, each kept as {@code http://host:port} or {@code https://host:port}. Empty for a lone server. */
    public static final Setting<List<String>> CLUSTER_ETCD = declare("cluster.etcd", List.of(), endpoints(16, 2379));

    /** Where clients and other servers reach this one, if not at {@code bind} and {@code port}. Its port is optional. */
    public static final Setting<Optional<String>> CLUSTER_ADDRESS = optional("cluster.address", hostAndPort());

    /** What all of the cluster's keys in etcd start with, 1 to 128 characters, so that clusters can share one etcd. */
    public static final Setting<String> CLUSTER_ETCD_PREFIX = declare("cluster.etcd-prefix", "/tactus/", text(1, 128));

    /** The user that logs in to etcd, 1 to 256 characters. */
    public static final Setting<Optional<String>> CLUSTER_ETCD_USER = optional("cluster.etcd-user", text(1, 256));

    /** That user's password, 1 to 256 characters. Never printed. */
    public static final Setting<Optional<String>> CLUSTER_ETCD_PASSWORD =
            declare("cluster.etcd-password", Optional.empty(), secret(256));

    /**
     * The PEM certificates that etcd's must be signed by. Without them, the JVM's own are trusted. All three TLS files
     * are read once, so a renewed certificate needs a restart.
     */
    public static final Setting<Optional<Path>> CLUSTER_ETCD_CA_FILE = optional("cluster.etcd-ca-file", path());

    /** The PEM certificate that this server shows to etcd. */
    public static final Setting<Optional<Path>> CLUSTER_ETCD_CERT_FILE = optional("cluster.etcd-cert-file", path());

    /** The PEM private key of that certificate, as unencrypted PKCS #8. */
    public static final Setting<Optional<Path>> CLUSTER_ETCD_KEY_FILE = optional("cluster.etcd-key-file", path());

    static final List<Setting<?>> ENGINE = List.copyOf(DECLARED);

    static final String FROM_CODE = "code";

    private final Map<Setting<?>, Choice> choices;

    private record Choice(Object value, String origin) {}

    private Settings(Map<Setting<?>, Choice> choices) {
        this.choices = choices;
    }

    /** Every setting at its default. */
    public static Settings defaults() {
        return new Settings(Map.of());
    }

    /**
     * The defaults with a HOCON file over them. {@link SettingsLoader} adds other sources.
     *
     * @param gameSettings the game's own keys that the file may have
     * @throws SettingsException if the file is missing or anything in it is wrong
     */
    public static Settings load(Path file, Setting<?>... gameSettings) {
        return new SettingsLoader(gameSettings).file(file).load();
    }

    /** The value in force. */
    @SuppressWarnings("unchecked")
    public <T> T get(Setting<T> setting) {
        Choice choice = choiceOf(setting);
        return choice == null ? setting.defaultValue() : (T) choice.value();
    }

    /** A socket on loopback cannot send to a relay elsewhere, so such a relay changes the default of {@code bind}. */
    private @Nullable Choice choiceOf(Setting<?> setting) {
        Choice choice = choices.get(setting);
        if (choice != null || !setting.equals(BIND)) {
            return choice;
        }
        return get(RELAY_ADDRESS)
                .map(relay -> new Choice(bindToReach(relay), "default with " + RELAY_ADDRESS))
                .orElse(null);
    }

    /**
     * A copy with one value changed.
     *
     * @throws SettingsException if the value is out of range
     */
    public <T> Settings with(Setting<T> setting, T value) {
        return with(setting, setting.checked(Objects.requireNonNull(value, setting.key())), FROM_CODE);
    }

    <T> Settings with(Setting<T> setting, T checkedValue, String origin) {
        Map<Setting<?>, Choice> changed = new LinkedHashMap<>(choices);
        changed.put(setting, new Choice(checkedValue, origin));
        return new Settings(changed);
    }

    /** Whether anything has set this key, even to its default. */
    public boolean isSet(Setting<?> setting) {
        return choices.containsKey(setting);
    }

    /** Where the value came from: {@code default}, {@code code}, a file and line, or a variable or option. */
    public String origin(Setting<?> setting) {
        Choice choice = choiceOf(setting);
        return choice == null ? "default" : choice.origin();
    }

    /** The value as text for people. Of a password or secret it says only whether there is one. */
    public <T> String show(Setting<T> setting) {
        return setting.show(get(setting));
    }

    /**
     * Checks the settings against each other. Loading and hosting do this, and {@link #with} does not, so that changes
     * can be made in any order.
     *
     * @return these settings
     * @throws SettingsException if they contradict each other
     */
    public Settings validate() {
        SettingsConsistency.check(this);
        return this;
    }

    /** The keys that were set, without passwords and secrets. */
    @Override
    public String toString() {
        return choices.keySet().stream()
                .map(setting -> setting.key() + " = " + show(setting))
                .collect(Collectors.joining(", ", "Settings[", "]"));
    }

    private static <T> Setting<T> declare(String key, T defaultValue, ValueType<T> type) {
        Setting<T> setting = new Setting<>(key, defaultValue, type);
        DECLARED.add(setting);
        return setting;
    }

    private static <T> Setting<Optional<T>> optional(String key, ValueType<T> type) {
        return declare(key, Optional.empty(), type.or("none"));
    }

    private static ValueType<Duration> timeout(int minMs) {
        return duration(Duration.ofMillis(minMs), Duration.ofHours(1));
    }
}
