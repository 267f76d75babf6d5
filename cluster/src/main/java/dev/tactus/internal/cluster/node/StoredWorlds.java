package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.storage.GenerationFiles;
import dev.tactus.internal.server.storage.RoomFiles;
import dev.tactus.internal.server.storage.RoomNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/**
 * Gives each run of a room its {@linkplain GenerationFiles files}. Once those hold a state, their generation is noted in
 * the records. A server that cannot see that generation refuses to open the room, since it would undo play.
 */
final class StoredWorlds {
    /** Takes a generation, on the network thread. */
    interface Found {
        void onFound(long generation, long nowNs);
    }

    private static final System.Logger LOG = System.getLogger(StoredWorlds.class.getName());
    private static final long CHECK_NS = 250_000_000L;

    /** A room that has played this long after a takeover, and stored nothing, must not reopen from before it. */
    private static final long FIRST_SAVE_NS = 10_000_000_000L;

    /**
     * What the records say about one of this server's rooms.
     *
     * @param stored the newest generation that is known to hold its world, or 0
     */
    private record Terms(long generation, long stored) {}

    /** Files that the records do not know of yet. */
    private static final class Unnoted {
        final long generation;
        /** When to note them though they are empty. */
        final long overdueNs;

        boolean isStored;
        boolean isBusy;
        long dueNs;

        Unnoted(long generation, long overdueNs) {
            this.overdueNs = overdueNs;
            this.generation = generation;
        }
    }

    /** The threads that load rooms read this. */
    private final Map<String, Terms> terms = new ConcurrentHashMap<>();

    private final Map<String, Unnoted> unnoted = new LinkedHashMap<>();
    private final ClusterRecords records;
    private final ServerContext server;

    StoredWorlds(ClusterRecords records, ServerContext server) {
        this.records = records;
        this.server = server;
    }

    void onRoomChanged(String name) {
        RoomRecord room = records.room(name);
        if (room != null && room.primary().equals(records.self()) && room.generation() >= generationOf(name)) {
            terms.put(name, new Terms(room.generation(), noted(name)));
        }
    }

    void onRoomFreed(String name) {
        terms.remove(name);
        onRoomChanged(name);
    }

    /** The highest generation that the records gave a room of this server's, or 0. */
    long generationOf(String name) {
        Terms known = terms.get(name);
        return known == null ? 0 : known.generation();
    }

    /** Looks up the highest generation on the disk. A disk that cannot be read fails the room later, as it loads. */
    void findHighest(String name, Found found) {
        offThread(() -> generationsOf(name).highest(), 0L, found::onFound);
    }

    /**
     * Looks for rooms that have opened again elsewhere, though they still run here. A takeover counts one generation
     * on, and an opening always more.
     */
    void findReopened(List<HostedRoom> rooms, ObjLongConsumer<List<HostedRoom>> then) {
        Map<HostedRoom, Long> own = new LinkedHashMap<>();
        rooms.forEach(room -> own.put(room, generationOf(room.name())));
        offThread(
                () -> own.entrySet().stream()
                        .filter(room -> generationsOf(room.getKey().name()).highest() > room.getValue() + 1)
                        .map(Map.Entry::getKey)
                        .toList(),
                List.of(),
                then);
    }

    /** For the thread that loads the room. */
    RoomFiles filesOf(String name, boolean isTakeover) {
        Terms own = Objects.requireNonNull(terms.get(name), "A room opens only under a record");
        GenerationFiles generations = generationsOf(name);
        RoomFiles files = generations.filesOf(own.generation());
        if (!isTakeover) {
            long newest = generations.newestStored();
            if (newest < own.stored()) {
                throw refusal(
                        name,
                        "its newest world is that of generation " + own.stored() + ", which this server cannot see"
                                + (files.isPersistent() ? " at " + first(generations.filesOf(own.stored())) : "")
                                + ". All servers need the same save.file and replay.file, in a directory that they share. If"
                                + " that world is lost, run: tactus cluster --forget " + RoomNames.quote(name));
            } else if (newest >= own.generation()) {
                throw refusal(name, "another server has stored it since, at " + first(generations.filesOf(newest)));
            }
            generations.copy(newest, own.generation());
        }
        if (files.isPersistent()) {
            server.mailbox()
                    .post(nowNs -> unnoted.put(
                            name, new Unnoted(own.generation(), isTakeover ? nowNs + FIRST_SAVE_NS : Long.MAX_VALUE)));
        }
        return files;
    }

    void work(long nowNs) {
        unnoted.entrySet()
                .removeIf(entry -> !entry.getValue().isBusy && advance(entry.getKey(), entry.getValue(), nowNs));
    }

    /** Returns whether nothing is left to do. */
    private boolean advance(String name, Unnoted files, long nowNs) {
        if (noted(name) >= files.generation) {
            offThread(() -> prune(name, files.generation), false, (pruned, atNs) -> {});
            return true;
        } else if (files.isStored && records.isReachable()) {
            files.isBusy = true;
            records.write(
                    RecordKind.WORLD,
                    name,
                    records.mirror().revision(RecordKind.WORLD, name),
                    Long.toString(files.generation),
                    (outcome, atNs) -> files.isBusy = false);
        } else if (!files.isStored && nowNs >= files.dueNs) {
            files.isBusy = true;
            boolean isLast = !server.rooms().isTaken(name);
            offThread(() -> generationsOf(name).isStored(files.generation), false, (isStored, atNs) -> {
                files.isBusy = false;
                files.isStored = isStored || atNs >= files.overdueNs;
                files.dueNs = atNs + CHECK_NS;
                if (isLast && !isStored) {
                    unnoted.remove(name, files);
                }
            });
        }
        return false;
    }

    private boolean prune(String name, long generation) {
        generationsOf(name).prune(generation);
        return true;
    }

    private long noted(String name) {
        return records.mirror()
                .value(RecordKind.WORLD, name)
                .filter(value -> value.matches("[0-9]{1,18}"))
                .map(Long::parseLong)
                .orElse(0L);
    }

    private GenerationFiles generationsOf(String name) {
        return new GenerationFiles(RoomFiles.of(server.settings(), name));
    }

    private <T> void offThread(Supplier<T> fileWork, T onFailure, ObjLongConsumer<T> then) {
        server.platform().slowWork().execute(() -> {
            T result = attempt(fileWork, onFailure);
            server.mailbox().post(nowNs -> then.accept(result, nowNs));
        });
    }

    private static <T> T attempt(Supplier<T> fileWork, T onFailure) {
        try {
            return fileWork.get();
        } catch (UncheckedIOException e) {
            LOG.log(Level.WARNING, e.getMessage());
            return onFailure;
        }
    }

    private static Path first(RoomFiles files) {
        return files.save().or(files::replay).orElseThrow();
    }

    private static UncheckedIOException refusal(String name, String why) {
        return new UncheckedIOException(
                "Cannot open the room " + RoomNames.quote(name) + ": " + why, new IOException(why));
    }
}
