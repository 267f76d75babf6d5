package dev.tactus.internal.replay;

import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.state.StoredState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;

/**
 * Records one replay, on the thread that steps the match. That thread only copies bytes, and the file's executor packs
 * them.
 */
public final class ReplayRecorder {
    /** Set while a keyframe waits for the disk. There is one at a time, as each holds a copy of the world. */
    private final AtomicBoolean keyframeWaiting = new AtomicBoolean();

    private final RecordingFile file;
    private final BundleBatch bundles;
    private long tick;
    private boolean ended;

    /** Records to a file. */
    public ReplayRecorder(RecordingFile file) {
        this.file = file;
        bundles = new BundleBatch(file::add);
    }

    /** Records to a new file, which gets a number if the name is taken. */
    public static ReplayRecorder toFreeName(
            Executor executor, Path name, MatchHeader header, Consumer<UncheckedIOException> onError) {
        return new ReplayRecorder(new RecordingFile(
                executor, RecordingTarget.newReplay(name, header), RecordingFile.Quota.NONE, onError));
    }

    /** Hands the bundles so far to the file. */
    public void flush() {
        bundles.flush();
    }

    /** Finishes the file. The failure is empty unless an exception ended the match. */
    public void end(String failure) {
        if (!ended) {
            ended = true;
            flush();
            long lastTick = tick;
            file.finish(out -> out.end(lastTick, failure));
        }
    }

    boolean wantsKeyframe() {
        return !keyframeWaiting.get() && file.state() == RecordingFile.State.OPEN && !ended;
    }

    /** Takes over the state after a tick that has been recorded, or that the recording starts from. */
    void keyframe(long stateTick, StoredState state, byte[] checkpoint) {
        if (ended) {
            return;
        }
        flush();
        tick = Math.max(tick, stateTick);
        keyframeWaiting.set(true);
        file.add(out -> {
            out.checkpoint(checkpoint);
            out.keyframe(stateTick, state);
            out.sync();
            keyframeWaiting.set(false);
        });
    }

    void bundle(long bundleTick, DirectBuffer bundle) {
        if (!ended) {
            tick = bundleTick;
            bundles.add(tick, bundle);
        }
    }

    void flushIfDue(EngineState state) {
        bundles.flushIfDue(state);
    }

    void fail(IOException cause) {
        file.stop(RecordingFile.State.STOPPED, cause);
    }
}
