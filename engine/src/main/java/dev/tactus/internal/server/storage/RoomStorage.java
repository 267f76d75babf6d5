package dev.tactus.internal.server.storage;

import dev.tactus.config.Settings;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.FileLocks;
import dev.tactus.internal.file.FileSummary;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SaveFile;
import dev.tactus.internal.file.SerialExecutor;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.simulation.StateTask;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A room's files, from its opening until they are finished. Each method says which thread calls it.
 *
 * @param <S> the game's state
 */
@ThreadSafe
public final class RoomStorage<S extends Simulation> {
    private final RoomFiles files;
    private final FileLocks locks;
    private final WorldLoader.Result<S> opening;
    private final Executor slowWork;
    private final DiskQuota quota;
    private final MatchRecording.Outputs outputs;
    private volatile @Nullable UncheckedIOException lastError;

    /** Replaced by the simulation's thread. */
    private volatile MatchRecording recording;

    /**
     * Locks the files, and loads or makes the room's first world. It throws {@link UncheckedIOException} if a file is
     * in the way or cannot be loaded, and then has changed nothing.
     *
     * @param takenOver an earlier server's match to go on with, in place of what the files hold
     * @param bans the fingerprints to store with the world, as they are whenever a file is written
     */
    public RoomStorage(
            ServerPlatform platform,
            Settings settings,
            WorldFactory<S> worlds,
            RoomFiles files,
            WorldRequest request,
            @Nullable MatchStart<S> takenOver,
            DiskQuota quota,
            Supplier<Collection<String>> bans,
            StorageListener listener) {
        this.quota = quota;
        slowWork = platform.slowWork();
        this.files = files;
        locks = new FileLocks(platform.lockedFiles());
        try {
            lock(request);
            WorldLoader<S> loader = new WorldLoader<>(worlds, files, request);
            opening = takenOver == null ? loader.load() : loader.adopt(takenOver);
        } catch (Throwable e) {
            locks.release();
            throw e;
        }
        StorageListener noting = new StorageListener() {
            @Override
            public void onSave(Path file, long tick) {
                listener.onSave(file, tick);
            }

            @Override
            public void onError(UncheckedIOException error) {
                lastError = error;
                listener.onError(error);
            }
        };
        boolean needsCopy = settings.get(Settings.SAVE_FILE).isEmpty()
                && files.save()
                        .filter(file -> !SaveFile.hasSetAside(
                                file, opening.start().header().world()))
                        .isPresent();
        boolean setAside = opening.setSaveAside() || needsCopy;
        SerialExecutor fileWork = new SerialExecutor(slowWork);
        SaveQueue saves = new SaveQueue(
                fileWork, new SaveWriter(files, new SaveFile(platform::sleep), quota, bans, noting, setAside));
        Optional<ReplayFiles> replays =
                files.replay().map(name -> new ReplayFiles(name, fileWork, quota, bans, noting));
        MatchRecording.Reloader reloader = save -> {
            MatchFile file = MatchFile.openWithJournal(save);
            return worlds.load(save, file, file.lastTick());
        };
        outputs = new MatchRecording.Outputs(settings, files.save(), saves, replays, reloader, noting);
        recording = new MatchRecording(opening.start(), opening.replay(), outputs);
    }

    public RoomFiles files() {
        return files;
    }

    /** The room's first match. */
    public MatchStart<S> firstStart() {
        return opening.start();
    }

    /** The file that the first match goes on from. */
    public Optional<Path> source() {
        return opening.source();
    }

    /** The bans that the files held. */
    public Set<String> storedBans() {
        return opening.bans();
    }

    /** Why files that are newer than the source could not be used. */
    public List<UncheckedIOException> warnings() {
        return opening.warnings();
    }

    public SaveQueue saves() {
        return outputs.saves();
    }

    public DiskQuota quota() {
        return quota;
    }

    /** The recording of the latest match. */
    public MatchRecording recording() {
        return recording;
    }

    /** Begins the files of a later match, on the simulation's thread. */
    public MatchRecording record(MatchStart<S> start) {
        recording.close();
        boolean wasLoaded = source().isPresent()
                && recording.generation().equals(firstStart().generation());
        if (recording.isUnstepped() && !wasLoaded) {
            saves().discard(recording.generation());
        }
        recording =
                new MatchRecording(start, outputs.replays().map(replays -> replays.newTarget(start.header())), outputs);
        return recording;
    }

    /**
     * The task that saves a match to a file, or empty if too many saves are waiting. For the network thread.
     *
     * @param asked whether the host asked for it, and so hears why it was not made
     */
    public Optional<StateTask> requestSave(MatchRecording match, Path file, boolean asked) {
        if (saves().tryReserve()) {
            return Optional.of(new SaveTask(match, file, asked));
        }
        // Reporting logs, and a log handler may block.
        slowWork.execute(() -> outputs.listener()
                .onError(Disk.failure("save to", file, new IOException("8 other saves are waiting"))));
        return Optional.empty();
    }

    /** Stores a change of the bans at once. For any thread. */
    public void recordBan(String fingerprint, boolean banned) {
        MatchWriter.Content record = out -> out.bans(List.of(fingerprint), banned);
        saves().appendToJournal(record);
        outputs.replays().ifPresent(replays -> replays.append(record));
    }

    /** Makes the room's last save, on the simulation's thread. It throws what the game does. */
    public void saveFinal() {
        recording.saveFinal();
    }

    /** Finishes the files, on the simulation's thread. It returns an error if they lack some of the match. */
    public Optional<UncheckedIOException> close() {
        recording.close();
        return release();
    }

    /** As {@link #close}, without what the simulation's thread has not handed over. For any thread. */
    public Optional<UncheckedIOException> release() {
        try {
            boolean saved = saves().close();
            boolean recorded = outputs.replays().map(ReplayFiles::close).orElse(false);
            // Running into the quota is no fault of the host's.
            return saved || recorded || quota.isLimited() || !files.isPersistent()
                    ? Optional.empty()
                    : Optional.ofNullable(lastError);
        } finally {
            locks.release();
        }
    }

    /**
     * Throws if the file holds something else, which the room would destroy. A file that is to be loaded, or has a
     * newer format, passes here, since the loader gives a better message.
     */
    private static void requireTactusFile(Path file, FileKind kind, WorldRequest request) throws IOException {
        if (!request.overwrite() && !request.loads(file) && FileSummary.isOtherThan(kind, file)) {
            throw new BadFileException("it exists, and is not a " + kind.name().toLowerCase(Locale.ROOT)
                    + ". Name another file, or replace it with --overwrite");
        }
    }

    private void lock(WorldRequest request) {
        files.save().ifPresent(file -> {
            try {
                files.requireApartFromReplay(file);
                SaveFile.requireRegular(file);
                // A save may be too damaged to be recognised, and loading the previous one must still work.
                if (!request.loads(SaveFile.previousOf(file))) {
                    requireTactusFile(file, FileKind.SAVE, request);
                }
                locks.take(file);
            } catch (IOException e) {
                throw Disk.failure("save to", file, e);
            }
        });
        files.replay().ifPresent(file -> {
            try {
                SaveFile.requireRegular(file);
                requireTactusFile(file, FileKind.REPLAY, request);
                locks.take(file);
            } catch (IOException e) {
                throw Disk.failure("record to", file, e);
            }
        });
    }
}
