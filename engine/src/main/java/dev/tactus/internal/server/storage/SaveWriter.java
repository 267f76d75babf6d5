package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SaveFile;
import dev.tactus.internal.replay.RecordingFile;
import dev.tactus.internal.replay.RecordingTarget;
import dev.tactus.internal.thread.OwnedBy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a room's saves, and the journal of the ticks since its own last save. Both are written in order on one
 * executor, so a journal starts afresh only once the save that replaces it is on the disk.
 */
@OwnedBy(OwnedBy.Role.FILE)
final class SaveWriter {
    /** The journal is written twice a second, so a power cut loses about five seconds. */
    private static final int WRITES_PER_SYNC = 10;

    private final RoomFiles files;
    private final SaveFile saveFile;
    private final DiskQuota quota;
    private final Supplier<Collection<String>> bans;
    private final StorageListener listener;

    /** Whether the first save moves the existing one to a numbered name, because the match does not go on from it. */
    private final boolean setAside;

    /** The room's own last save, without its state. Null until this server has written one. */
    private @Nullable Written last;

    private @Nullable RecordingFile journal;
    private long journalWrites;

    /** Whether the save and the journal have every tick that was handed over. */
    private boolean complete;

    /** A new world that was never played. Its save is replaced, and not set aside. */
    private Generation discarded = Generation.NONE;

    private record Written(Generation generation, boolean ended) {}

    SaveWriter(
            RoomFiles files,
            SaveFile saveFile,
            DiskQuota quota,
            Supplier<Collection<String>> bans,
            StorageListener listener,
            boolean setAside) {
        this.files = files;
        this.saveFile = saveFile;
        this.quota = quota;
        this.bans = bans;
        this.listener = listener;
        this.setAside = setAside;
    }

    boolean isComplete() {
        return complete && (journal == null || journal.isWhole());
    }

    /** Writes a save, and returns whether that worked. After the room's final one there is no journal. */
    boolean write(Path file, SaveImage image, boolean isFinal) {
        try {
            if (files.save().isPresent() && Disk.isSame(file, files.save().get())) {
                writeOwn(files.save().get(), image, isFinal);
            } else {
                files.requireApartFromReplay(file);
                SaveFile.requireReplaceable(file);
                if (Files.exists(SaveFile.journalOf(file))) {
                    throw new BadFileException("it is another room's save, with a journal");
                }
                saveFile.write(file, image.header(), false, contentOf(image));
            }
        } catch (IOException | RuntimeException | Error e) {
            listener.onError(Disk.failure("save to", file, e));
            return false;
        }
        listener.onSave(file, image.tick());
        return true;
    }

    void discard(Generation generation) {
        discarded = generation;
    }

    /** Adds records to the journal, if it follows a save of their generation. */
    void appendToJournal(Generation generation, MatchWriter.Content content, int bytes) {
        if (journal != null && last != null && last.generation().equals(generation)) {
            journal.add(content, bytes);
            if (++journalWrites % WRITES_PER_SYNC == 0) {
                journal.add(MatchWriter::sync);
            }
        } else {
            complete = false;
        }
    }

    /** Adds records that belong to no tick. */
    void appendToJournal(MatchWriter.Content content) {
        if (journal != null) {
            journal.add(content);
        }
    }

    /** Ticks were dropped, so the journal can take no more. The next save starts another. */
    void abandonJournal(IOException cause) {
        if (journal != null) {
            journal.stop(RecordingFile.State.ABANDONED, cause);
        }
    }

    /** Leaves the journal, if there still is one, for the room to open with. */
    void close() {
        if (journal != null) {
            journal.finish(MatchWriter::sync);
        }
    }

    private void writeOwn(Path file, SaveImage image, boolean isFinal) throws IOException {
        boolean keep = last == null
                ? setAside
                : !last.ended()
                        && !last.generation().equals(discarded)
                        && (!last.generation().equals(image.generation()) || image.ended());
        Optional<Path> kept = saveFile.write(file, image.header(), keep && isWithinQuota(file), contentOf(image));
        if (last == null && kept.isEmpty() && Files.exists(SaveFile.previousOf(file))) {
            // Somebody has removed the save, and this may be all that is left of its world.
            Files.move(SaveFile.previousOf(file), Disk.createFree(file), StandardCopyOption.REPLACE_EXISTING);
        }
        last = new Written(image.generation(), image.ended());

        complete = false;
        if (journal != null) {
            journal.discard();
            journal = null;
        }
        Path journalFile = SaveFile.journalOf(file);
        if (keep
                && !image.ended()
                && kept.isPresent()
                && !kept.get().equals(SaveFile.previousOf(file))
                && Files.exists(journalFile)) {
            Files.move(journalFile, SaveFile.journalOf(kept.get()), StandardCopyOption.REPLACE_EXISTING);
        }
        if (isFinal) {
            Files.deleteIfExists(journalFile);
        } else {
            Generation generation = image.generation();
            long tick = image.tick();
            journal = new RecordingFile(
                    Runnable::run,
                    RecordingTarget.journal(journalFile, file, image.header()),
                    RecordingFile.Quota.NONE,
                    listener::onError);
            journal.add(out -> out.generation(generation, tick));
        }
        complete = true;
    }

    private boolean isWithinQuota(Path file) {
        try {
            quota.checkEarlierSaves(file);
            return true;
        } catch (IOException e) {
            listener.onError(Disk.failure("keep", file, e));
            return false;
        }
    }

    private MatchWriter.Content contentOf(SaveImage image) {
        return out -> {
            out.generation(image.generation(), image.tick());
            out.seats(image.keys());
            out.bans(bans.get(), true);
            out.checkpoint(image.checkpoint());
            out.keyframe(image.tick(), image.state());
            out.end(image.tick(), "");
        };
    }
}
