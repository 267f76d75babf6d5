package dev.tactus.internal.cluster.record;

import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A local copy of the store. It learns from the watch and from the answers to writes, which may overtake each other, so
 * each key only ever moves to a later revision.
 */
public final class RecordMirror {
    private static final System.Logger LOG = System.getLogger(RecordMirror.class.getName());

    private final Map<RecordKind, SortedMap<String, RecordStore.Entry>> entries = new EnumMap<>(RecordKind.class);
    /** The revisions of deletions that the watch has not reached yet. */
    private final Map<String, Long> deletions = new HashMap<>();

    private final SortedMap<String, RoomRecord> rooms = new TreeMap<>();
    private final SortedMap<String, ServerRecord> servers = new TreeMap<>();
    private final BiConsumer<RecordKind, String> onChanged;
    private long watchedRevision;
    private long newestRevision;
    private int resets;

    /** Calls {@code onChanged} with the kind and name of each key that has changed. */
    public RecordMirror(BiConsumer<RecordKind, String> onChanged) {
        this.onChanged = onChanged;
        for (RecordKind kind : RecordKind.values()) {
            entries.put(kind, new TreeMap<>());
        }
    }

    public @Nullable RoomRecord room(String name) {
        return rooms.get(name);
    }

    /** The open rooms, by name. */
    public Collection<RoomRecord> rooms() {
        return rooms.values();
    }

    /** The record of this run of a server, or null if it is not listed. */
    public @Nullable ServerRecord server(ServerId id) {
        ServerRecord listed = servers.get(id.address());
        return listed != null && listed.id().equals(id) ? listed : null;
    }

    public @Nullable ServerRecord serverAt(String address) {
        return servers.get(address);
    }

    /** The listed servers, by address. */
    public Collection<ServerRecord> servers() {
        return servers.values();
    }

    public Set<String> names(RecordKind kind) {
        return of(kind).keySet();
    }

    public Optional<String> value(RecordKind kind, String name) {
        return Optional.ofNullable(of(kind).get(name)).map(RecordStore.Entry::value);
    }

    /** The revision that a compare-and-set on a key must expect. */
    public long revision(RecordKind kind, String name) {
        RecordStore.Entry entry = of(kind).get(name);
        return entry == null ? RecordStore.ABSENT : entry.revision();
    }

    /** The latest revision that this copy has heard of. */
    public long newestRevision() {
        return newestRevision;
    }

    /** How often the store has been found wiped, or restored from a backup. */
    public int resets() {
        return resets;
    }

    /** Takes all keys as of a revision, and tells of the changes only once it has them all. */
    public void onSnapshot(List<RecordStore.Entry> snapshot, long revision) {
        if (revision < watchedRevision || snapshot.stream().anyMatch(entry -> contradicts(entry, revision))) {
            // The store was wiped, or restored from a backup, so the revisions that are known here mean nothing.
            entries.values()
                    .forEach(kind -> kind.replaceAll((name, old) -> new RecordStore.Entry(old.key(), old.value(), 0)));
            deletions.clear();
            newestRevision = 0;
            resets++;
        }
        Map<String, RecordStore.Entry> next = new LinkedHashMap<>();
        entries.values()
                .forEach(kind -> kind.values()
                        .forEach(old -> next.put(old.key(), new RecordStore.Entry(old.key(), null, revision))));
        snapshot.forEach(entry -> next.put(entry.key(), entry));
        List<String> changed = next.values().stream()
                .filter(this::put)
                .map(RecordStore.Entry::key)
                .toList();
        advanceWatch(revision);
        changed.forEach(this::announce);
    }

    void onWatched(RecordStore.Entry entry) {
        boolean changed = put(entry);
        advanceWatch(entry.revision());
        if (changed) {
            announce(entry.key());
        }
    }

    void onAnswered(RecordStore.Entry entry) {
        // What the watch has passed is known already, and the key may have been deleted since.
        if (entry.revision() > watchedRevision && put(entry)) {
            announce(entry.key());
        }
    }

    private SortedMap<String, RecordStore.Entry> of(RecordKind kind) {
        return Objects.requireNonNull(entries.get(kind));
    }

    /** Whether a snapshot has an entry that the watch has passed, and that is not what the watch showed. */
    private boolean contradicts(RecordStore.Entry entry, long snapshotRevision) {
        RecordKind kind = RecordKind.of(entry.key()).orElse(null);
        if (kind == null || entry.revision() > watchedRevision) {
            return false;
        }
        String name = kind.nameOf(entry.key());
        return !entry.equals(of(kind).get(name)) && knownRevision(kind, entry.key()) <= snapshotRevision;
    }

    private long knownRevision(RecordKind kind, String key) {
        return Math.max(revision(kind, kind.nameOf(key)), deletions.getOrDefault(key, 0L));
    }

    private void advanceWatch(long revision) {
        watchedRevision = revision;
        newestRevision = Math.max(newestRevision, revision);
        deletions.values().removeIf(deleted -> deleted <= revision);
    }

    private void announce(String key) {
        RecordKind.of(key).ifPresent(kind -> onChanged.accept(kind, kind.nameOf(key)));
    }

    private boolean put(RecordStore.Entry entry) {
        RecordKind kind = RecordKind.of(entry.key()).orElse(null);
        if (kind == null) {
            return false;
        }
        String name = kind.nameOf(entry.key());
        if (entry.revision() <= knownRevision(kind, entry.key())) {
            return false;
        }
        newestRevision = Math.max(newestRevision, entry.revision());
        decode(kind, name, entry);
        if (entry.value() == null) {
            deletions.put(entry.key(), entry.revision());
            return of(kind).remove(name) != null;
        }
        of(kind).put(name, entry);
        return true;
    }

    private void decode(RecordKind kind, String name, RecordStore.Entry entry) {
        String value = entry.value();
        try {
            if (kind == RecordKind.ROOM) {
                rooms.remove(name);
                if (value != null) {
                    rooms.put(name, RoomRecord.parse(name, value, entry.revision()));
                }
            } else if (kind == RecordKind.SERVER) {
                servers.remove(name);
                if (value != null) {
                    servers.put(name, ServerRecord.parse(value));
                }
            }
        } catch (IllegalArgumentException e) {
            LOG.log(Level.WARNING, "The cluster's record " + entry.key() + " is ignored: " + e.getMessage());
        }
    }
}
