package dev.tactus.internal.replay;

import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.TickMath;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Gathers bundles on the thread that steps them, and hands them to a file about twice a second of play. */
public final class BundleBatch {
    /** Takes records. {@code bytes} is the memory that they hold until they are written. */
    public interface Sink {
        void add(MatchWriter.Content content, int bytes);
    }

    private static final int BATCH_BYTES = 64 * 1024;
    private static final long FLUSH_NS = 500_000_000;

    private final StreamBuffer batch =
            new StreamBuffer(BATCH_BYTES + StreamBuffer.HEADER_BYTES + Protocol.BUNDLE_BYTES, 0);
    private final Sink sink;
    private long lastTick;
    private int count;

    /** An empty batch. */
    public BundleBatch(Sink sink) {
        this.sink = sink;
    }

    /** Adds the bundle of the tick after the last. Call {@link #flushIfDue} before the next. */
    public void add(long tick, DirectBuffer bundle) {
        batch.append(bundle, bundle.capacity());
        lastTick = tick;
        count++;
    }

    /** Flushes if the batch is full, or its oldest bundle would be over half a second old at the next tick. */
    public void flushIfDue(EngineState state) {
        if (state.isPaused()
                || batch.end() - batch.start() >= BATCH_BYTES
                || TickMath.spanNs(count + 1L, state.tickRate()) > FLUSH_NS) {
            flush();
        }
    }

    /** Hands over the bundles so far. */
    public void flush() {
        if (count == 0) {
            return;
        }
        byte[] stream = new byte[(int) (batch.end() - batch.start())];
        batch.read(batch.start(), new UnsafeBuffer(stream), 0, stream.length);
        batch.release(batch.end());
        long firstTick = lastTick - count + 1;
        int ticks = count;
        count = 0;
        sink.add(out -> out.bundles(firstTick, ticks, stream), stream.length);
    }
}
