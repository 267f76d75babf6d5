package dev.tactus.internal.replay;

import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.stream.StreamBuffer;
import java.io.IOException;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a replica on the thread that steps it, and feeds a {@link ReplayRecorder}. It also keeps a trail in memory: one
 * keyframe and the bundles since, from which a short replay of a desync or a crash can be written. A keyframe counts
 * only once a later hash has confirmed it, so a state that has drifted is never recorded.
 */
public final class ReplayCapture {
    /** A larger world has no trail, which would copy it every few minutes and hold it twice. */
    private static final int MAX_TRAIL_STATE_BYTES = 32 << 20;

    private static final int TRAIL_BYTES = 1 << 20;
    private static final int KEYFRAME_SECONDS = 30;

    /** Keyframes of a large world come less often, so that they take no more of the disk than this. */
    private static final int KEYFRAME_BYTES_PER_SECOND = 64 * 1024;

    private static final class Keyframe {
        @Nullable
        StoredState state;

        byte[] checkpoint = {};
        boolean valid;
        boolean forRecorder;
        long tick;
        long position;
    }

    private final @Nullable ReplayRecorder recorder;
    private final int maxStateBytes;
    private @Nullable StreamBuffer trail;
    private Keyframe confirmed = new Keyframe();
    private Keyframe candidate = new Keyframe();
    private int stateBytes = 64 * 1024;
    private long recordedTick;
    private long tick;

    /** A capture that has yet to {@link #begin}. */
    public ReplayCapture(@Nullable ReplayRecorder recorder, boolean keepsTrail, int maxStateBytes) {
        this.recorder = recorder;
        this.maxStateBytes = maxStateBytes;
        trail = keepsTrail ? new StreamBuffer(TRAIL_BYTES, 0) : null;
    }

    /** Starts from a state that is known to be right: the first, or one that has replaced a wrong one. */
    public void begin(Replica<?> replica) {
        tick = replica.state().tick();
        capture(replica, recorder != null);
        confirm(tick);
    }

    /** Takes a bundle before it is stepped, so that one which makes the game throw is kept too. */
    public void beforeStep(DirectBuffer bundle) {
        tick++;
        if (recorder != null) {
            recorder.bundle(tick, bundle);
        }
        if (trail != null) {
            if (trail.free() < StreamBuffer.HEADER_BYTES + bundle.capacity()) {
                confirmed.valid = false;
                candidate.valid = false;
                trail.release(trail.end());
            }
            trail.append(bundle, bundle.capacity());
        }
    }

    /** Flushes and takes keyframes as they fall due. */
    public void afterStep(Replica<?> replica) {
        int tickRate = replica.state().tickRate();
        boolean forRecorder = false;
        if (recorder != null) {
            recorder.flushIfDue(replica.state());
            long seconds = Math.max(KEYFRAME_SECONDS, stateBytes / KEYFRAME_BYTES_PER_SECOND);
            forRecorder = tick - recordedTick >= seconds * tickRate && recorder.wantsKeyframe();
        }
        boolean forTrail = trail != null && (!confirmed.valid || trail.end() - confirmed.position >= TRAIL_BYTES / 4);
        if (!candidate.valid && (forRecorder || forTrail)) {
            capture(replica, forRecorder);
        }
    }

    /** The state up to a tick is known to have been right. */
    public void confirm(long agreedTick) {
        Keyframe keyframe = candidate;
        StoredState state = keyframe.state;
        if (!keyframe.valid || keyframe.tick > agreedTick || state == null) {
            return;
        }
        candidate = confirmed;
        candidate.valid = false;
        confirmed = keyframe;
        if (recorder != null && keyframe.forRecorder) {
            recorder.keyframe(keyframe.tick, state, keyframe.checkpoint);
        }
        if (trail == null) {
            candidate.state = null;
            confirmed.state = null;
        } else {
            trail.release(keyframe.position);
        }
    }

    /** A copy of the trail, as records that another thread may write. It is null if there is no trail. */
    public MatchWriter.@Nullable Content excerpt() {
        if (trail == null || !confirmed.valid || confirmed.state == null) {
            return null;
        }
        StoredState state = confirmed.state.copy();
        byte[] checkpoint = confirmed.checkpoint;
        byte[] stream = new byte[(int) (trail.end() - confirmed.position)];
        trail.read(confirmed.position, new UnsafeBuffer(stream), 0, stream.length);
        long firstTick = confirmed.tick;
        int count = (int) (tick - firstTick);
        return out -> {
            out.checkpoint(checkpoint);
            out.keyframe(firstTick, state);
            if (count > 0) {
                out.bundles(firstTick + 1, count, stream);
            }
        };
    }

    /** The tick of the last bundle. */
    public long tick() {
        return tick;
    }

    private void capture(Replica<?> replica, boolean forRecorder) {
        candidate.valid = false;
        if (!forRecorder && trail == null) {
            return;
        }
        // A state that went to the recorder belongs to the file's thread, and is not used again.
        StoredState state = candidate.state == null || candidate.forRecorder
                ? new StoredState(stateBytes + stateBytes / 16, maxStateBytes)
                : candidate.state;
        state.reset(forRecorder ? maxStateBytes : Math.min(maxStateBytes, MAX_TRAIL_STATE_BYTES));
        candidate.state = null;
        try {
            replica.save(state);
            candidate.checkpoint = replica.checkpoint();
        } catch (StateBytes.TooLargeException | OutOfMemoryError e) {
            trail = null;
            confirmed.state = null;
            if (recorder != null && forRecorder) {
                recorder.fail(new IOException("the world is larger than snapshot.max-size or than memory", e));
            }
            return;
        }
        stateBytes = state.values().size() + candidate.checkpoint.length;
        if (stateBytes > MAX_TRAIL_STATE_BYTES) {
            trail = null;
        }
        recordedTick = forRecorder ? tick : recordedTick;
        candidate.state = state;
        candidate.valid = true;
        candidate.forRecorder = forRecorder;
        candidate.tick = tick;
        candidate.position = trail == null ? 0 : trail.end();
    }
}
