package dev.tactus.internal.server.storage;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.DiskSync;
import dev.tactus.internal.file.FileSummary;
import dev.tactus.internal.file.SaveFile;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * A room's files in a cluster. Each server that gets the room writes to a directory of its own,
 * {@code FILE.generations/N/FILE}, where N is the room's generation at the time. So a server that froze holds no lock
 * that its successor needs, and whatever it writes on waking is passed over. Generation 0 is {@code FILE} itself.
 *
 * <p>A cluster goes on from a lone server's files, and leaves them as they were. A lone server in turn goes on from a
 * cluster's newest generation.
 */
@ThreadSafe
public final class GenerationFiles {
    private static final String SUFFIX = ".generations";

    private final RoomFiles base;

    /** The generations of the files that a lone server would have. */
    public GenerationFiles(RoomFiles base) {
        this.base = base;
    }

    /**
     * As {@link RoomFiles#of}, with the save that loading a file implies. A room that has been in a cluster has the files
     * of its newest generation.
     */
    public static RoomFiles newestFor(Settings settings, String room, WorldRequest request) {
        RoomFiles configured = RoomFiles.of(settings, room);
        GenerationFiles generations = new GenerationFiles(configured);
        return configured.isPersistent() || settings.isSet(Settings.SAVE_FILE)
                ? generations.filesOf(generations.newestStored())
                : new RoomFiles(request.load().flatMap(ImpliedSave::beside), Optional.empty());
    }

    /** The files that {@link Disk#numbered} finds from a given number on, in this and every other generation. */
    static List<Path> numberedInAll(Path file, int from) throws IOException {
        Path generations = file.resolveSibling("").resolveSibling("");
        if (!String.valueOf(generations.getFileName()).equals(file.getFileName() + SUFFIX)) {
            return List.copyOf(Disk.numbered(file).tailMap(from).values());
        }
        List<Path> all = new ArrayList<>();
        for (Path directory : Disk.list(generations)) {
            all.addAll(Disk.numbered(directory.resolve(file.getFileName()))
                    .tailMap(from)
                    .values());
        }
        return all;
    }

    public RoomFiles filesOf(long generation) {
        UnaryOperator<Path> place = file -> generation == 0
                ? file
                : Disk.sibling(file, SUFFIX).resolve(Long.toString(generation)).resolve(file.getFileName());
        return new RoomFiles(base.save().map(place), base.replay().map(place));
    }

    /** The highest generation that has a directory, or 0. */
    public long highest() {
        NavigableSet<Long> all = list();
        return all.isEmpty() ? 0 : all.last();
    }

    /** The highest generation that holds a state, or 0. */
    public long newestStored() {
        return list().descendingSet().stream()
                .filter(this::isStored)
                .findFirst()
                .orElse(0L);
    }

    /** Whether a generation has a state, be it damaged. A server may die before it has written its first. */
    public boolean isStored(long generation) {
        RoomFiles files = filesOf(generation);
        try {
            if (files.save().isPresent()) {
                Path save = files.save().get();
                if (Files.exists(save) || Files.exists(SaveFile.unplacedOf(save))) {
                    return true;
                }
            }
            if (files.replay().isPresent()) {
                for (Path replay : Disk.numbered(files.replay().get()).values()) {
                    if (!FileSummary.lacksState(replay)) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException e) {
            throw Disk.failure("load", files.all().get(0), e);
        }
    }

    /**
     * Gives a new generation the newest state of an earlier one. The files are copied, since their last writer may still
     * have them open. What makes the generation count comes last, so a copy that is cut short is passed over.
     */
    public void copy(long from, long to) {
        RoomFiles source = filesOf(from);
        RoomFiles target = filesOf(to);
        StoredStates states = new StoredStates(source);
        Optional<StoredStates.Entry> newest = states.newestFirst().stream().findFirst();
        if (states.saveProblem().isPresent()) {
            throw states.saveProblem().get();
        } else if (newest.isEmpty() && !states.problems().isEmpty()) {
            throw states.problems().get(0);
        }
        try {
            if (source.save().isPresent()) {
                copyIfPresent(
                        SaveFile.journalOf(source.save().get()),
                        SaveFile.journalOf(target.save().get()));
                copyIfPresent(
                        SaveFile.previousOf(source.save().get()),
                        SaveFile.previousOf(target.save().get()));
            }
            Optional<Path> replay =
                    newest.filter(entry -> entry.kind() == FileKind.REPLAY).map(StoredStates.Entry::path);
            if (replay.isPresent()) {
                copyIfPresent(replay.get(), target.replay().orElseThrow());
            }
            if (source.save().isPresent()) {
                copyIfPresent(
                        SaveFile.unplacedOf(source.save().get()),
                        SaveFile.unplacedOf(target.save().get()));
                copyIfPresent(source.save().get(), target.save().get());
            }
            if (replay.isPresent() && from > 0) {
                // The copy goes on from all of it.
                Files.deleteIfExists(replay.get());
            }
        } catch (IOException e) {
            throw Disk.failure("write", target.all().get(0), e);
        }
    }

    /**
     * Removes the saves that a generation has superseded, except for the last. Replays, and saves that were set aside,
     * stay where they are, and so does all of generation 0.
     */
    public void prune(long current) {
        NavigableSet<Long> older = list().headSet(current, false);
        older.descendingSet().stream().filter(this::isStored).findFirst().ifPresent(older::remove);
        for (long generation : older) {
            RoomFiles files = filesOf(generation);
            try {
                if (files.save().isPresent()) {
                    Path save = files.save().get();
                    for (Path file : List.of(save, SaveFile.journalOf(save), SaveFile.previousOf(save))) {
                        Files.deleteIfExists(file);
                    }
                }
                for (Path file : files.all()) {
                    Files.deleteIfExists(Disk.sibling(file, ".lock"));
                    if (Disk.list(file.resolveSibling("")).isEmpty()) {
                        Files.deleteIfExists(file.resolveSibling(""));
                    }
                }
            } catch (IOException e) {
                throw Disk.failure("remove", files.all().get(0), e);
            }
        }
    }

    private static void copyIfPresent(Path from, Path to) throws IOException {
        if (Files.exists(from)) {
            Path partial = Disk.sibling(to, ".copy");
            Disk.makeParent(to);
            Files.copy(from, partial, StandardCopyOption.REPLACE_EXISTING);
            DiskSync.force(partial);
            Files.move(partial, to, StandardCopyOption.ATOMIC_MOVE);
            DiskSync.forceName(to);
        }
    }

    private NavigableSet<Long> list() {
        NavigableSet<Long> generations = new TreeSet<>();
        for (Path file : base.all()) {
            try {
                Disk.list(Disk.sibling(file, SUFFIX)).stream()
                        .map(directory -> String.valueOf(directory.getFileName()))
                        .filter(name -> name.matches("[1-9][0-9]{0,17}"))
                        .forEach(name -> generations.add(Long.parseLong(name)));
            } catch (IOException e) {
                throw Disk.failure("list", Disk.sibling(file, SUFFIX), e);
            }
        }
        return generations;
    }
}
