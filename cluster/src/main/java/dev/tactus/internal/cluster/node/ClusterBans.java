package dev.tactus.internal.cluster.node;

import dev.tactus.config.Settings;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.match.Room;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes every server refuse the keys that any has banned. A host's ban is a record of its own, and lasts. The keys of a
 * server's {@code banned} setting count for as long as that server is listed.
 */
final class ClusterBans {
    /** How many changes may be on their way to the store. */
    private static final int MAX_WRITES = 32;

    /** This host's changes that the records do not show yet. */
    private final Map<String, Boolean> unwritten = new LinkedHashMap<>();

    private final Set<String> writing = new HashSet<>();
    private final ClusterRecords records;
    private final ServerContext server;
    private final String ownConfigured;
    private Set<String> configured = Set.of();
    private boolean writingConfigured;
    private int resets;

    ClusterBans(ClusterRecords records, ServerContext server) {
        this.records = records;
        this.server = server;
        ownConfigured = String.join(" ", server.settings().get(Settings.BANNED));
    }

    /** Whether another server's setting bans a key. The engine's own list has all other bans. */
    boolean isConfigured(String fingerprint) {
        return configured.contains(fingerprint);
    }

    void onHostsChange(String fingerprint, boolean banned, long nowNs) {
        unwritten.put(fingerprint, banned);
        apply(fingerprint, nowNs);
    }

    /** A lone server's world brings its bans along when it first opens in a cluster. Later, the records decide. */
    void onMainOpened(Set<String> storedBans, long nowNs) {
        boolean isFirst = records.mirror().value(RecordKind.WORLD, Room.MAIN).isEmpty();
        for (String fingerprint : new TreeSet<>(storedBans)) {
            if (isFirst) {
                unwritten.putIfAbsent(fingerprint, true);
            }
            apply(fingerprint, nowNs);
        }
    }

    void onChanged(RecordKind kind, String name, long nowNs) {
        if (kind == RecordKind.BAN) {
            if (resets != records.mirror().resets() && !isRecorded(name)) {
                // etcd has lost the ban, and nobody has lifted it.
                unwritten.putIfAbsent(name, true);
            }
            apply(name, nowNs);
        } else if (kind == RecordKind.CONFIGURED_BANS) {
            Set<String> before = configured;
            configured = records.mirror().names(kind).stream()
                    .flatMap(address -> records.mirror().value(kind, address).stream())
                    .flatMap(keys -> Arrays.stream(keys.split(" ", -1)))
                    .collect(Collectors.toCollection(TreeSet::new));
            configured.stream()
                    .filter(key -> !before.contains(key))
                    .forEach(key -> server.rooms().expel(key, Refusal.BANNED, nowNs));
        }
    }

    void work() {
        resets = records.mirror().resets();
        if (!records.isReachable()) {
            return;
        }
        unwritten
                .entrySet()
                .removeIf(change ->
                        !writing.contains(change.getKey()) && isRecorded(change.getKey()) == change.getValue());
        unwritten.forEach((key, banned) -> {
            if (writing.size() < MAX_WRITES && writing.add(key)) {
                write(RecordKind.BAN, key, banned ? "banned" : null, () -> writing.remove(key));
            }
        });
        String address = records.self().address();
        if (!writingConfigured
                && !records.mirror()
                        .value(RecordKind.CONFIGURED_BANS, address)
                        .orElse("")
                        .equals(ownConfigured)
                && records.server(records.self()) != null) {
            writingConfigured = true;
            write(
                    RecordKind.CONFIGURED_BANS,
                    address,
                    ownConfigured.isEmpty() ? null : ownConfigured,
                    () -> writingConfigured = false);
        }
    }

    /** Whether the records have all of this host's changes. */
    boolean isWritten() {
        return unwritten.isEmpty();
    }

    private void write(RecordKind kind, String name, @Nullable String value, Runnable then) {
        records.write(kind, name, records.mirror().revision(kind, name), value, (outcome, nowNs) -> then.run());
    }

    private boolean isRecorded(String fingerprint) {
        return records.mirror().names(RecordKind.BAN).contains(fingerprint);
    }

    private void apply(String fingerprint, long nowNs) {
        if (unwritten.getOrDefault(fingerprint, isRecorded(fingerprint))) {
            server.bans().restore(Set.of(fingerprint));
            server.rooms().expel(fingerprint, Refusal.BANNED, nowNs);
        } else {
            server.bans().remove(fingerprint);
        }
    }
}
