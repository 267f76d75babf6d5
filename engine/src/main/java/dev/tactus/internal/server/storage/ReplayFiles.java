package dev.tactus.internal.server.storage;

import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.file.SerialExecutor;
import dev.tactus.internal.replay.RecordingFile;
import dev.tactus.internal.replay.RecordingTarget;
import dev.tactus.internal.thread.ThreadSafe;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each match of a room its replay, and writes changes of the bans to the latest. Any thread may call it. */
@ThreadSafe
final class ReplayFiles {
    private final Path name;
    private final SerialExecutor executor;
    private final DiskQuota quota;
    private final Supplier<Collection<String>> bans;
    private final StorageListener listener;
    private volatile @Nullable RecordingFile latest;

    ReplayFiles(
            Path name,
            SerialExecutor executor,
            DiskQuota quota,
            Supplier<Collection<String>> bans,
            StorageListener listener) {
        this.name = name;
        this.executor = executor;
        this.quota = quota;
        this.bans = bans;
        this.listener = listener;
    }

    /** The place of a replay in a new file. */
    RecordingTarget newTarget(MatchHeader header) {
        return RecordingTarget.newReplay(name, header);
    }

    /** Begins to record after a tick. The first keyframe is the caller's to add. */
    RecordingFile begin(RecordingTarget target, Generation generation, long tick, Map<Integer, SeatKey> keys) {
        RecordingFile file = new RecordingFile(executor, target, () -> quota.checkReplays(name), listener::onError);
        latest = file;
        file.add(out -> {
            out.generation(generation, tick);
            out.seats(keys);
            out.bans(bans.get(), true);
        });
        return file;
    }

    /** Whether a recording has stopped, and can go on in a new file. */
    boolean needsAnotherFile(RecordingFile file) {
        return file.state() == RecordingFile.State.ABANDONED
                || (file.state() == RecordingFile.State.OVER_QUOTA && !quota.isLimited());
    }

    void append(MatchWriter.Content content) {
        RecordingFile file = latest;
        if (file != null) {
            file.add(content);
        }
    }

    /** Writes what is waiting, on the caller's thread, and returns whether the latest replay has every tick. */
    boolean close() {
        executor.drain();
        RecordingFile file = latest;
        return file != null && file.isWhole();
    }
}
