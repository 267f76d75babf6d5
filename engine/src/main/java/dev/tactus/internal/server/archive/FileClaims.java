package dev.tactus.internal.server.archive;

import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.Locks;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Opening;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Decides, when a room opens, whether it may write its files. It destroys nothing unasked. */
final class FileClaims {
    private static final String CHOICES = ". Load it (--load), replace it (--overwrite), or name another file";

    /** A crash leaves a replay up to a second behind the last save, and that is no reason to keep the save. */
    private static final int AHEAD_SECONDS = 2;

    private final Locks locks = new Locks();
    private final RoomFiles files;
    private final boolean mayOverwrite;
    private final Optional<Path> loaded;

    FileClaims(Context context, RoomFiles files) {
        this.files = files;
        mayOverwrite = files.main() && context.options().mayOverwrite();
        loaded = files.load();
    }

    /**
     * Throws unless the save file is free or holds the world that is being loaded. Returns whether it has something that
     * the loaded state lacks, and so must be set aside before it is replaced.
     */
    boolean claimSave(Path file, Opening<?> opening) {
        try {
            checkApart(file);
            Path target = Disk.replaceable(file);
            boolean setAside = Files.exists(file) && !mayOverwrite && hasMore(file, target, opening);
            Disk.makeParent(file);
            locks.take(file);
            return setAside;
        } catch (IOException e) {
            throw Disk.failure("save to", file, e);
        }
    }

    /** Throws if a save would take the replay's place. */
    void checkApart(Path file) throws IOException {
        Optional<Path> replay = files.replay();
        if (replay.isPresent() && Disk.isSame(file, replay.get())) {
            throw new BadFileException("replay.file names it too");
        }
    }

    /** Where the first match is recorded: under the configured name, or on in the later match's replay that is loaded. */
    Path replayFile(Path configured) {
        return loaded.filter(file -> Disk.isNumbered(file, configured)).orElse(configured);
    }

    /** Whether the first match goes on in the replay that it was loaded from. */
    boolean continues(Path file, long replayBytes) {
        return replayBytes >= 0 && loaded.equals(Optional.of(file));
    }

    /** Keeps other processes from a room's replays. */
    void lock(Path file) {
        try {
            locks.take(file);
        } catch (IOException e) {
            throw Disk.failure("record to", file, e);
        }
    }

    /** Opens the first match's replay. One that is loaded at its end is recorded on, so one command recovers each crash. */
    MatchWriter openReplay(Path file, MatchHeader header, long replayBytes) {
        try {
            boolean same = loaded.isPresent() && Disk.isSame(file, loaded.get());
            boolean continues = same && replayBytes >= 0;
            if (Files.exists(file) && !continues && !mayOverwrite) {
                throw new BadFileException(
                        same
                                ? "it can be continued only from its last tick, with its own hash-interval. Name another replay.file"
                                : "it exists" + CHOICES);
            }
            Disk.makeParent(file);
            if (files.main() && (Files.isRegularFile(file) || Files.notExists(file))) {
                locks.take(file);
            }
            return continues
                    ? MatchWriter.append(file, replayBytes)
                    : MatchWriter.create(file, FileKind.REPLAY, header);
        } catch (IOException e) {
            throw Disk.failure("record to", file, e);
        }
    }

    void release() {
        locks.release();
    }

    private boolean hasMore(Path file, Path target, Opening<?> opening) throws IOException {
        if (loaded.isPresent()) {
            try (MatchFile existing = MatchFile.open(file)) {
                if (existing.kind() == FileKind.SAVE && existing.header().world() == opening.world()) {
                    long tick = existing.lastTick();
                    return tick
                                    > opening.tick()
                                            + (long) AHEAD_SECONDS
                                                    * opening.terms().tickRate()
                            || (opening.keys().isEmpty()
                                    && !existing.keysAt(tick).isEmpty());
                }
            } catch (BadFileException damaged) {
                if (Disk.isSame(loaded.get(), Disk.previous(target))) {
                    return true;
                }
            }
        }
        throw new BadFileException("it exists, and is not a save of this world" + CHOICES);
    }
}
