package dev.tactus.internal.server.storage;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.replay.BundleBatch;
import dev.tactus.internal.replay.RecordingFile;
import dev.tactus.internal.replay.RecordingTarget;
import dev.tactus.internal.replay.ReplayCapture;
import dev.tactus.internal.replay.ReplayRecorder;
import dev.tactus.internal.replay.ReportFolder;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.server.simulation.StepObserver;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StoredState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Records one match as the simulation steps it: its saves and their journal, its replay, and the recent ticks from
 * which the replay of a crash is written.
 */
public final class MatchRecording implements StepObserver {
    /** Reads back the state that a save and its journal hold. */
    interface Reloader {
        MatchStart<?> reload(Path save) throws IOException;
    }

    /** What all matches of a room write to. */
    record Outputs(
            Settings settings,
            Optional<Path> saveFile,
            SaveQueue saves,
            Optional<ReplayFiles> replays,
            Reloader reloader,
            StorageListener listener) {}

    private final MatchHeader header;
    private final Replica<?> replica;
    private final Map<Integer, SeatKey> keys;
    private final Outputs outputs;
    private final @Nullable BundleBatch journal;
    private final Generation generation;
    private final long firstTick;
    private Optional<RecordingTarget> replayTarget;
    private @Nullable RecordingFile replayFile;
    private @Nullable ReplayRecorder recorder;
    private ReplayCapture capture = new ReplayCapture(null, false, 0);

    /** The last tick that was stepped in full. */
    private long goodTick;

    /** The tick that is being stepped, or else the last. */
    private long tick;

    private boolean hadResult;
    private boolean failed;
    private boolean closed;
    private boolean owesLastGoodTick;

    MatchRecording(MatchStart<?> start, Optional<RecordingTarget> replayTarget, Outputs outputs) {
        header = start.header();
        replica = start.replica();
        keys = new TreeMap<>(start.keys());
        generation = start.generation();
        this.replayTarget = replayTarget;
        this.outputs = outputs;
        tick = replica.state().tick();
        goodTick = tick;
        firstTick = tick;
        journal = outputs.saveFile().isPresent() ? new BundleBatch(this::appendToJournal) : null;
    }

    @Override
    public void begin() {
        // The room may have closed while this match was being made.
        if (!closed) {
            beginReplay();
            saveOwn(replica, keys, false);
        }
    }

    @Override
    public void beforeStep(DirectBuffer bundle) {
        tick++;
        capture.beforeStep(bundle);
    }

    @Override
    public void onAssignment(SeatAssignment assignment) {
        if (replica.state().roster().isKnown(assignment.player())) {
            noteKey(
                    assignment.player(),
                    new SeatKey(assignment.fingerprint(), assignment.local(), assignment.throwaway(), tick));
        }
    }

    @Override
    public void onLeft(int player) {
        SeatKey key = keys.get(player);
        if (key != null) {
            noteKey(player, new SeatKey(key.fingerprint(), key.local(), key.throwaway(), tick));
        }
    }

    @Override
    public void onForgotten(int player) {
        keys.remove(player);
    }

    /** The journal gets a bundle only now, so that one which makes the game throw or hang is never played again. */
    @Override
    public void afterStep(DirectBuffer bundle) {
        goodTick = tick;
        if (journal != null) {
            journal.add(tick, bundle);
            journal.flushIfDue(replica.state());
        }
        capture.afterStep(replica);
        capture.confirm(tick);
        if (replica.state().isFinished() && !hadResult) {
            hadResult = true;
            saveOwn(replica, keys, false);
        }
        if (replica.state().isClosed()) {
            endReplay("");
        } else if (replayFile != null && outputs.replays().orElseThrow().needsAnotherFile(replayFile)) {
            endReplay("");
            replayTarget = outputs.replays()
                    .map(replays -> replays.newTarget(header.at(replica.state().tickRate())));
            beginReplay();
        }
    }

    @Override
    public Optional<Path> fail(@Nullable Throwable cause) {
        failed = true;
        owesLastGoodTick = !closed && !hadResult;
        endReplay(tick == goodTick ? "" : String.valueOf(cause));
        flushJournal();
        Optional<Path> directory = outputs.settings().get(Settings.REPORT_DIRECTORY);
        MatchWriter.Content excerpt = cause == null || directory.isEmpty() || closed ? null : capture.excerpt();
        if (excerpt == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(ReportFolder.write(directory.orElseThrow(), FileKind.REPLAY, tick, header, out -> {
                excerpt.writeTo(out);
                out.end(tick, String.valueOf(cause));
            }));
        } catch (UncheckedIOException e) {
            outputs.listener().onError(e);
            return Optional.empty();
        }
    }

    /**
     * Rebuilds the last good tick from the save and the journal, and saves it. The journal alone is not enough: fixing
     * the failure changes the game's rules, and other rules cannot play the journal.
     */
    @Override
    public void saveLastGoodTick() {
        outputs.saveFile().filter(file -> owesLastGoodTick).ifPresent(file -> {
            owesLastGoodTick = false;
            outputs.saves().drain();
            try {
                MatchStart<?> good = outputs.reloader().reload(file);
                if (good.generation().equals(generation)
                        && good.replica().state().tick() == goodTick) {
                    saveOwn(good.replica(), good.keys(), false);
                }
            } catch (Throwable e) {
                outputs.listener().onError(Disk.failure("save the last good tick to", file, e));
            }
        });
    }

    /** Makes a save whose place in the queue is reserved. It is skipped if the match has ended. */
    void save(Path file, boolean asked) {
        if (replica.state().isFinished()) {
            skipSave(file, asked, "the match has ended");
        } else {
            write(replica, keys, file, false);
        }
    }

    /** Gives a save's place back. The host hears why only if it asked for the save. */
    void skipSave(Path file, boolean asked, String why) {
        outputs.saves().cancel();
        if (asked) {
            outputs.listener().onError(Disk.failure("save to", file, new IOException(why)));
        }
    }

    /** Saves the state with which the room closes. Earlier saves are written first, which frees their copies. */
    void saveFinal() {
        if (failed) {
            // That save has not been made yet if the listener closed the server from onFailure.
            saveLastGoodTick();
        } else {
            outputs.saves().drain();
            saveOwn(replica, keys, true);
        }
    }

    /** Whether the match has had no tick on this server. */
    boolean isUnstepped() {
        return tick == firstTick;
    }

    Generation generation() {
        return generation;
    }

    /** Hands over whatever is still in memory. */
    void close() {
        closed = true;
        flushJournal();
        endReplay("");
    }

    private void saveOwn(Replica<?> state, Map<Integer, SeatKey> seats, boolean isFinal) {
        outputs.saveFile().ifPresent(file -> {
            outputs.saves().reserve();
            write(state, seats, file, isFinal);
        });
    }

    private void write(Replica<?> state, Map<Integer, SeatKey> seats, Path file, boolean isFinal) {
        flushJournal();
        StoredState copy;
        byte[] checkpoint;
        try {
            copy = outputs.saves().borrow(outputs.settings().get(Settings.SNAPSHOT_MAX_SIZE));
            state.save(copy);
            checkpoint = state.checkpoint();
        } catch (StateBytes.TooLargeException | OutOfMemoryError e) {
            skipSave(file, true, "the world is larger than snapshot.max-size or than memory");
            return;
        } catch (Throwable e) {
            outputs.saves().cancel();
            throw e;
        }
        EngineState engine = state.state();
        outputs.saves()
                .write(
                        file,
                        new SaveImage(
                                header.at(engine.tickRate()),
                                generation,
                                engine.tick(),
                                engine.isFinished(),
                                new TreeMap<>(seats),
                                copy,
                                checkpoint),
                        isFinal);
    }

    private void noteKey(int player, SeatKey key) {
        keys.put(player, key);
        MatchWriter.Content record = out -> out.seats(Map.of(player, key));
        if (journal != null) {
            outputs.saves().appendToJournal(generation, record, 0);
        }
        if (replayFile != null) {
            replayFile.add(record);
        }
    }

    private void beginReplay() {
        if (outputs.replays().isPresent()) {
            replayFile =
                    outputs.replays().get().begin(replayTarget.orElseThrow(), generation, tick, new TreeMap<>(keys));
            recorder = new ReplayRecorder(replayFile);
        }
        Settings settings = outputs.settings();
        capture = new ReplayCapture(
                recorder,
                settings.get(Settings.REPORT_DIRECTORY).isPresent(),
                settings.get(Settings.SNAPSHOT_MAX_SIZE));
        capture.begin(replica);
    }

    private void appendToJournal(MatchWriter.Content bundles, int bytes) {
        flushReplay();
        outputs.saves().appendToJournal(generation, bundles, bytes);
    }

    /**
     * The replay is written first. After a kill it then has the newest state, and recording goes on in the same file.
     */
    private void flushReplay() {
        if (recorder != null) {
            recorder.flush();
        }
    }

    private void flushJournal() {
        if (journal != null) {
            journal.flush();
        }
    }

    private void endReplay(String failure) {
        if (recorder != null) {
            recorder.end(failure);
        }
    }
}
