package dev.tactus.internal.server.simulation;

import dev.tactus.internal.codec.HashEncoder;
import dev.tactus.internal.server.match.HashSource;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.ArrayDeque;
import java.util.Queue;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Brings hashes from the simulation thread, which adds, to the network thread, which takes. Neither waits for the
 * other. A simulation that catches up can make more hashes than the ring holds. Those wait in an overflow queue, which
 * is bounded too: it has at most one for each bundle that was in the log.
 */
@ThreadSafe
public final class HashQueue implements HashSource {
    private record Entry(long tick, long hash) {}

    private static final int RECORD_BYTES = StreamBuffer.HEADER_BYTES + HashEncoder.BLOCK_LENGTH;

    private final StreamBuffer ring;
    private volatile boolean hasResult;
    private volatile boolean hasLastHash;

    // These belong to the simulation's thread.
    private final Queue<Entry> overflow = new ArrayDeque<>();
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[HashEncoder.BLOCK_LENGTH]);
    private final HashEncoder encoder = new HashEncoder();

    // This belongs to the network thread.
    private final RecordReader reader = new RecordReader(HashEncoder.BLOCK_LENGTH);

    /** A queue whose ring holds {@code capacity} hashes. */
    public HashQueue(int capacity) {
        ring = new StreamBuffer(capacity * RECORD_BYTES, 0);
    }

    /** Adds a hash, which is the last if the match has its result. */
    public void add(long tick, long hash, boolean last) {
        if (overflow.isEmpty() && ring.free() >= RECORD_BYTES) {
            write(tick, hash);
        } else {
            overflow.add(new Entry(tick, hash));
        }
        if (last) {
            hasResult = true;
        }
        refill();
    }

    /** The match has its result, and an earlier server has made its last hash. */
    public void finish() {
        hasResult = true;
        refill();
    }

    /** Moves hashes into the ring, as far as it has space again. */
    public void refill() {
        while (!overflow.isEmpty() && ring.free() >= RECORD_BYTES) {
            Entry entry = overflow.remove();
            write(entry.tick(), entry.hash());
        }
        if (hasResult && overflow.isEmpty()) {
            hasLastHash = true;
        }
    }

    @Override
    public boolean hasResult() {
        return hasResult;
    }

    @Override
    public boolean hasLastHash() {
        return hasLastHash;
    }

    @Override
    public @Nullable DirectBuffer peek() {
        return reader.peek(ring);
    }

    @Override
    public void remove() {
        reader.release(ring);
    }

    private void write(long tick, long hash) {
        ring.append(draft, encoder.wrap(draft, 0).tick(tick).hash(hash).limit());
    }
}
