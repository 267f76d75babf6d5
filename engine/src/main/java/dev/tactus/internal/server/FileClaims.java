package dev.tactus.internal.server;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.filecodec.FileKind;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Decides, when a server starts, whether it may write where its settings say. It destroys nothing unasked. */
final class FileClaims {
    private static final String CHOICES = ". Load it (--load), replace it (--overwrite), or name another file";

    private FileClaims() {}

    /** Throws unless the save file is free or holds the world that is being loaded. */
    static void checkSave(Context context, Path file, long world) {
        try {
            Optional<Path> loaded = context.options().load();
            checkApart(context, file);
            Path target = Disk.replaceable(file);
            boolean fromPrevious = loaded.isPresent() && Disk.isSame(loaded.get(), Disk.previous(target));
            if (Files.exists(file)
                    && !context.options().mayOverwrite()
                    && !fromPrevious
                    && !(loaded.isPresent() && isSaveOf(file, world))) {
                throw new BadFileException("it exists, and is not a save of this world" + CHOICES);
            }
            Disk.makeParent(file);
            if (!Files.isWritable(target.toAbsolutePath().resolveSibling("."))) {
                throw new AccessDeniedException(file.toString());
            }
        } catch (IOException e) {
            throw Disk.failure("save to", file, e);
        }
    }

    /** Throws if a save would take the replay's place. */
    static void checkApart(Context context, Path file) throws IOException {
        Optional<Path> replay = context.get(Settings.REPLAY_FILE);
        if (replay.isPresent() && Disk.isSame(file, replay.get())) {
            throw new BadFileException("replay.file names it too");
        }
    }

    /** Opens the first match's replay. One that is loaded at its end is recorded on, so one command recovers each crash. */
    static MatchWriter openReplay(Context context, Path file, MatchHeader header, long replayBytes) {
        try {
            Optional<Path> loaded = context.options().load();
            boolean same = loaded.isPresent() && Disk.isSame(file, loaded.get());
            if (same && replayBytes >= 0) {
                return MatchWriter.append(file, replayBytes);
            }
            if (Files.exists(file) && !context.options().mayOverwrite()) {
                throw new BadFileException(
                        same
                                ? "it can be continued only from its last tick, with its own hash-interval. Name another replay.file"
                                : "it exists" + CHOICES);
            }
            Disk.makeParent(file);
            return MatchWriter.create(file, FileKind.REPLAY, header);
        } catch (IOException e) {
            throw Disk.failure("record to", file, e);
        }
    }

    private static boolean isSaveOf(Path file, long world) throws IOException {
        try (MatchFile existing = MatchFile.open(file)) {
            return existing.kind() == FileKind.SAVE && existing.header().world() == world;
        } catch (BadFileException e) {
            return false;
        }
    }
}
