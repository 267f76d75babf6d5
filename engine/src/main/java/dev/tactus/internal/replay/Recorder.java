package dev.tactus.internal.replay;

import dev.tactus.internal.file.Clerk;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one replay. The thread that steps the match only copies bytes, and a clerk packs and writes them. A failure is
 * reported once and ends the recording, which stays readable up to there.
 */
public final class Recorder {
    /** Asked by the clerk before a file is made, and before anything but its end is added. */
    public interface Quota {
        /** Throws if no more may be recorded. */
        void check() throws IOException;
    }

    private static final int RUN_BYTES = 64 * 1024;

    /** A disk that is this far behind will not catch up. */
    private static final long MAX_WAITING_BYTES = 64 << 20;

    private final StreamBuffer run = new StreamBuffer(RUN_BYTES + StreamBuffer.HEADER_BYTES + Protocol.BUNDLE_BYTES, 0);
    private final AtomicLong waitingBytes = new AtomicLong();
    private final Clerk clerk;
    private final Quota quota;
    private final Consumer<UncheckedIOException> onError;
    private volatile Path file;
    private volatile boolean keyframeWaiting;
    private volatile boolean failed;
    private @Nullable MatchWriter writer;
    private long tick;
    private int count;
    private boolean ended;

    /** Records to a writer that is open. */
    public Recorder(
            Clerk clerk, Path file, @Nullable MatchWriter writer, Quota quota, Consumer<UncheckedIOException> onError) {
        this.quota = quota;
        this.clerk = clerk;
        this.file = file;
        this.writer = writer;
        this.onError = onError;
    }

    /** Records to a new file, which gets a number if the name is taken. */
    public static Recorder toFreeName(
            Clerk clerk, Path name, MatchHeader header, Consumer<UncheckedIOException> onError) {
        return toFreeName(clerk, name, header, () -> {}, onError);
    }

    /** Records to a new file, within a quota. */
    public static Recorder toFreeName(
            Clerk clerk, Path name, MatchHeader header, Quota quota, Consumer<UncheckedIOException> onError) {
        Recorder recorder = new Recorder(clerk, name, null, quota, onError);
        clerk.execute(() -> {
            try {
                quota.check();
                recorder.file = Disk.createFree(name);
                recorder.writer = MatchWriter.create(recorder.file, FileKind.REPLAY, header);
            } catch (IOException e) {
                recorder.fail(e);
            }
        });
        return recorder;
    }

    /** Notes whose seats these are, by player. */
    public void seats(Map<Integer, SeatKey> keys) {
        add(out -> out.seats(keys));
    }

    /** Hands the bundles so far to the clerk. */
    public void flush() {
        if (count == 0) {
            return;
        }
        byte[] stream = new byte[(int) (run.end() - run.start())];
        run.read(run.start(), new UnsafeBuffer(stream), 0, stream.length);
        run.release(run.end());
        long firstTick = tick - count + 1;
        int ticks = count;
        count = 0;
        if (!failed && waitingBytes.addAndGet(stream.length) > MAX_WAITING_BYTES) {
            fail(new IOException("the disk does not keep up"));
        }
        add(out -> {
            out.bundles(firstTick, ticks, stream);
            waitingBytes.addAndGet(-stream.length);
        });
    }

    /** Finishes the file. The failure is empty unless an exception ended the match. */
    public void end(String failure) {
        flush();
        long lastTick = tick;
        submit(out -> out.end(lastTick, failure));
        if (!ended) {
            ended = true;
            clerk.execute(() -> CloseHelper.quietClose(writer));
        }
    }

    /** Whether a keyframe would be written now. One at a time, as each holds a copy of the world. */
    boolean wantsKeyframe() {
        return !keyframeWaiting && !failed && !ended;
    }

    /** Takes over an array with the state after a tick that has been recorded, or that the recording starts from. */
    void keyframe(long stateTick, byte[] state, int length) {
        flush();
        tick = Math.max(tick, stateTick);
        keyframeWaiting = true;
        add(out -> {
            out.keyframe(stateTick, state, length);
            out.sync();
            keyframeWaiting = false;
        });
    }

    void bundle(DirectBuffer bundle) {
        run.append(bundle, bundle.capacity());
        tick++;
        count++;
        if (run.end() - run.start() >= RUN_BYTES) {
            flush();
        }
    }

    int unflushedTicks() {
        return count;
    }

    synchronized void fail(IOException cause) {
        if (!failed) {
            failed = true;
            onError.accept(Disk.failure("record to", file, cause));
        }
    }

    private void add(MatchWriter.Content content) {
        submit(out -> {
            quota.check();
            content.writeTo(out);
        });
    }

    private void submit(MatchWriter.Content content) {
        if (failed || ended) {
            return;
        }
        clerk.execute(() -> {
            try {
                if (writer != null && !failed) {
                    content.writeTo(writer);
                }
            } catch (IOException e) {
                fail(e);
            } catch (OutOfMemoryError e) {
                fail(new IOException("there is not enough memory", e));
            }
        });
    }
}
