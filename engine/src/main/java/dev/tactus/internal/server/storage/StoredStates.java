package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.FileSummary;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.SaveFile;
import dev.tactus.internal.filecodec.FileKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The states that a room's own files hold, newest first. The order comes from their contents, never from their times.
 */
final class StoredStates {
    /**
     * The last good tick of a file.
     *
     * @param journaled whether it is a save with the ticks of its journal after it
     * @param appendAt how much of a replay to keep in order to record on in it, or -1
     */
    record Entry(
            Path path,
            FileKind kind,
            boolean journaled,
            MatchHeader header,
            Generation generation,
            long tick,
            Set<String> bans,
            long appendAt) {
        static Entry of(Path path, MatchFile file, boolean journaled) {
            return new Entry(
                    path,
                    file.kind(),
                    journaled,
                    file.header(),
                    file.generation(),
                    file.lastGoodTick(),
                    file.bans(),
                    file.isAppendable() ? file.wholeBytes() : -1);
        }

        MatchFile open() throws IOException {
            return journaled ? MatchFile.openWithJournal(path) : MatchFile.open(path);
        }
    }

    private record ReplayHead(Path path, int number, FileSummary head) {
        long generation() {
            return head.generation().number();
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final List<UncheckedIOException> problems = new ArrayList<>();
    private @Nullable Entry save;
    private @Nullable UncheckedIOException saveProblem;
    private boolean journalUnreadable;
    private long room;
    private long lastGeneration;

    StoredStates(RoomFiles files) {
        files.save().ifPresent(this::addSave);
        files.replay().ifPresent(name -> addLatestReplays(name, files.save()));
        // The sort is stable, so a save comes before a replay of the same tick.
        entries.sort(
                Comparator.comparingLong((Entry entry) -> entry.generation().number())
                        .thenComparingLong(Entry::tick)
                        .reversed());
    }

    List<Entry> newestFirst() {
        return entries;
    }

    /** The save file as it is, without its journal. */
    Optional<Entry> save() {
        return Optional.ofNullable(save);
    }

    /** Why the save file cannot be read, if there is one. */
    Optional<UncheckedIOException> saveProblem() {
        return Optional.ofNullable(saveProblem);
    }

    /** Why other files, which may have been newer, cannot be read. */
    List<UncheckedIOException> problems() {
        return problems;
    }

    /** Whether the save has a journal that cannot be read. */
    boolean isJournalUnreadable() {
        return journalUnreadable;
    }

    /** A generation that is later than any in the files. Its room id is {@code newRoom} if the files have none yet. */
    Generation nextGeneration(long newRoom, long origin) {
        return new Generation(room == 0 ? newRoom : room, lastGeneration + 1, origin);
    }

    private void addSave(Path file) {
        try {
            // An empty file counts as none, unless a previous save shows that it once held a world.
            if (Files.exists(file) && (Files.size(file) > 0 || Files.exists(SaveFile.previousOf(file)))) {
                Entry plain = read(file, false);
                if (Files.exists(SaveFile.journalOf(file))) {
                    journalUnreadable = !tryAdd(file, SaveFile.journalOf(file), true);
                }
                entries.add(plain);
                save = plain;
                room = plain.generation().room();
            }
            if (Files.exists(SaveFile.unplacedOf(file))) {
                tryAdd(SaveFile.unplacedOf(file), SaveFile.unplacedOf(file), false);
            }
        } catch (IOException e) {
            saveProblem = Disk.failure("load", file, e);
        }
    }

    /** A replay may have been copied under another number, so all of the latest world and generation are read. */
    private void addLatestReplays(Path name, Optional<Path> saveFile) {
        try {
            List<ReplayHead> heads = ownReplays(name);
            heads.sort(Comparator.comparingLong(ReplayHead::generation)
                    .thenComparingInt(ReplayHead::number)
                    .reversed());
            FileSummary latest = null;
            for (ReplayHead replay : heads) {
                lastGeneration = Math.max(lastGeneration, replay.generation());
                if ((latest == null || latest.equals(replay.head())) && !FileSummary.lacksState(replay.path())) {
                    latest = replay.head();
                    if (replay.generation() > 0 || continuesFormat1Save(replay, saveFile)) {
                        tryAdd(replay.path(), replay.path(), false);
                    }
                }
            }
        } catch (IOException e) {
            problems.add(Disk.failure("load", name, e));
        }
    }

    /** The save says which room's replays these are, or else the replay with the lowest number. */
    private List<ReplayHead> ownReplays(Path name) throws IOException {
        List<ReplayHead> heads = new ArrayList<>();
        for (Map.Entry<Integer, Path> file : Disk.numbered(name).entrySet()) {
            try {
                if (!FileSummary.isOtherThan(FileKind.REPLAY, file.getValue())) {
                    FileSummary.of(file.getValue())
                            .ifPresent(head -> heads.add(new ReplayHead(file.getValue(), file.getKey(), head)));
                }
            } catch (IOException e) {
                problems.add(Disk.failure("load", file.getValue(), e));
            }
        }
        for (ReplayHead replay : heads) {
            room = room == 0 ? replay.head().generation().room() : room;
        }
        heads.removeIf(
                replay -> replay.generation() > 0 && replay.head().generation().room() != room);
        return heads;
    }

    /**
     * A replay of format 1 has no generation, so the saves decide whether it counts. It does if it has the world of the
     * room's save. If there is no save, it counts unless its world's save was set aside, which in format 1 marks the
     * end of a match.
     */
    private boolean continuesFormat1Save(ReplayHead replay, Optional<Path> saveFile) {
        if (save != null) {
            return save.header().world() == replay.head().world();
        }
        return saveFile.isEmpty()
                || !SaveFile.hasSetAside(saveFile.get(), replay.head().world());
    }

    private boolean tryAdd(Path file, Path toBlame, boolean journaled) {
        try {
            entries.add(read(file, journaled));
            return true;
        } catch (IOException e) {
            problems.add(Disk.failure("load", toBlame, e));
            return false;
        }
    }

    private Entry read(Path file, boolean journaled) throws IOException {
        try (MatchFile opened = journaled ? MatchFile.openWithJournal(file) : MatchFile.open(file)) {
            lastGeneration = Math.max(lastGeneration, opened.generation().number());
            return Entry.of(file, opened, journaled);
        }
    }
}
