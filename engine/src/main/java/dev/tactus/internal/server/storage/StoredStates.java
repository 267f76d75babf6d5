package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.FileHead;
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
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The states that a room's own files hold, newest first. The order comes from their contents, never from their times. */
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
            long generation,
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

    private record ReplayHead(Path path, long generation, int number) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<UncheckedIOException> problems = new ArrayList<>();
    private @Nullable Entry save;
    private @Nullable UncheckedIOException saveProblem;
    private long generation;

    StoredStates(RoomFiles files) {
        files.save().ifPresent(this::addSave);
        files.replay().ifPresent(this::addLatestReplay);
        // The sort is stable, so a save comes before a replay of the same tick.
        entries.sort(Comparator.comparingLong(Entry::generation)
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

    /** The highest generation that any of the files has. */
    long generation() {
        return generation;
    }

    private void addSave(Path file) {
        try {
            // A file that was made for the server and never written is as good as none.
            if (Files.exists(file) && (Files.size(file) > 0 || Files.exists(SaveFile.previousOf(file)))) {
                Entry plain = read(file, false);
                if (Files.exists(SaveFile.journalOf(file))) {
                    tryAdd(file, SaveFile.journalOf(file), true);
                }
                entries.add(plain);
                save = plain;
            }
            if (Files.exists(SaveFile.unplacedOf(file))) {
                tryAdd(SaveFile.unplacedOf(file), SaveFile.unplacedOf(file), false);
            }
        } catch (IOException e) {
            saveProblem = Disk.failure("load", file, e);
        }
    }

    /** Replays of format 1 have no generation. There the number in the name gives the order, and a save its world. */
    private void addLatestReplay(Path name) {
        List<ReplayHead> heads = new ArrayList<>();
        try {
            Disk.numbered(name).forEach((number, file) -> {
                try {
                    FileHead.of(file).ifPresent(head -> heads.add(new ReplayHead(file, head.generation(), number)));
                } catch (IOException e) {
                    problems.add(Disk.failure("load", file, e));
                }
            });
            heads.sort(Comparator.comparingLong(ReplayHead::generation)
                    .thenComparingInt(ReplayHead::number)
                    .reversed());
            for (ReplayHead head : heads) {
                generation = Math.max(generation, head.generation());
                if (!FileHead.lacksState(head.path())) {
                    tryAdd(head.path(), head.path(), false);
                    break;
                }
            }
        } catch (IOException e) {
            problems.add(Disk.failure("load", name, e));
        }
        Entry saved = save;
        if (saved != null) {
            entries.removeIf(entry -> entry.generation() == saved.generation()
                    && entry.header().world() != saved.header().world());
        }
    }

    private void tryAdd(Path file, Path toBlame, boolean journaled) {
        try {
            entries.add(read(file, journaled));
        } catch (IOException e) {
            problems.add(Disk.failure("load", toBlame, e));
        }
    }

    private Entry read(Path file, boolean journaled) throws IOException {
        try (MatchFile opened = journaled ? MatchFile.openWithJournal(file) : MatchFile.open(file)) {
            generation = Math.max(generation, opened.generation());
            return Entry.of(file, opened, journaled);
        }
    }
}
