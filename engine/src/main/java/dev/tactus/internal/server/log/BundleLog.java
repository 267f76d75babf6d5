package dev.tactus.internal.server.log;

import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.Queue;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The newest bundles of one match, and beside them the keys of those who joined. A snapshot and the log after it are
 * all that it takes to go on with the match.
 *
 * <p>The network thread appends and commits. Readers, on any thread, see the log only up to its commit position. Each
 * client's link reads the {@link #stream} directly, so a bundle is encoded once.
 */
@ThreadSafe
public final class BundleLog {
    /** An assignment, and the position after the bundle that has its join. */
    private static final class Node {
        final @Nullable SeatAssignment assignment;
        final long position;

        /** Set when the next node is committed. */
        volatile @Nullable Node next;

        Node(@Nullable SeatAssignment assignment, long position) {
            this.assignment = assignment;
            this.position = position;
        }
    }

    private final Queue<Node> uncommitted = new ArrayDeque<>();
    private final StreamBuffer bundles;
    private final long firstPosition;
    private Node lastCommitted;
    private long appendPosition;

    /** An empty log that keeps {@code capacity} bytes of bundles. */
    public BundleLog(int capacity, long firstPosition) {
        bundles = new StreamBuffer(capacity, firstPosition);
        this.firstPosition = firstPosition;
        appendPosition = firstPosition;
        lastCommitted = new Node(null, firstPosition);
    }

    /** A log that begins with a part of another's stream, which is committed and counts as read. */
    public static BundleLog after(int capacity, long firstPosition, DirectBuffer earlier) {
        BundleLog log = new BundleLog(capacity, firstPosition);
        new Inbound(0, log.bundles).onSegment(firstPosition & 0xFFFF_FFFFL, earlier);
        log.appendPosition += earlier.capacity();
        log.bundles.release(log.appendPosition);
        return log;
    }

    /**
     * Whether the largest bundle fits without overwriting one that has not been {@linkplain Reader#release released}.
     */
    public boolean hasSpace() {
        return appendPosition - bundles.start() + StreamBuffer.HEADER_BYTES + Protocol.BUNDLE_BYTES
                <= bundles.capacity();
    }

    /** Adds the first bytes of a buffer as the next bundle. */
    public void append(DirectBuffer bundle, int length) {
        appendPosition = bundles.writeRecord(appendPosition, bundle, length);
    }

    /** Adds the key of a player who joined in the last bundle. */
    public void append(SeatAssignment assignment) {
        uncommitted.add(new Node(assignment, appendPosition));
    }

    /** The position after the last bundle. */
    public long appendPosition() {
        return appendPosition;
    }

    /** Shows readers everything up to a position that {@link #appendPosition} gave. */
    public void commit(long position) {
        // Assignments first, so that whoever sees a bundle also sees the keys of its joins.
        while (!uncommitted.isEmpty() && uncommitted.element().position <= position) {
            Node node = uncommitted.remove();
            lastCommitted.next = node;
            lastCommitted = node;
        }
        bundles.publish(position);
    }

    /** The position up to which readers see the log. For any thread. */
    public long commitPosition() {
        return bundles.end();
    }

    /** Whether a client that has the bundles up to a position can get all later ones from here. */
    public boolean canResumeFrom(long position) {
        return position >= oldestPosition() && position <= commitPosition();
    }

    /** The position of the oldest byte that the log still has. */
    public long oldestPosition() {
        return Math.max(firstPosition, appendPosition - bundles.capacity());
    }

    /** The committed bundles, as the records of a stream. */
    public StreamBuffer stream() {
        return bundles;
    }

    /** A reader of all that is committed from now on. The thread that appends makes it, and may hand it to another. */
    public Reader newReader() {
        return new Reader(lastCommitted, commitPosition());
    }

    /** One thread's place in the log. */
    public final class Reader {
        private final RecordReader records = new RecordReader(Protocol.BUNDLE_BYTES);
        private Node lastRead;
        private long position;

        private Reader(Node lastRead, long position) {
            this.lastRead = lastRead;
            this.position = position;
        }

        /** The log that this reads. */
        public BundleLog log() {
            return BundleLog.this;
        }

        /** The position of the next bundle. */
        public long position() {
            return position;
        }

        /** Takes the next bundle, which is valid until the next call or {@link #release}. Null if there is none yet. */
        public @Nullable DirectBuffer nextBundle() {
            DirectBuffer bundle = records.peek(bundles, position);
            if (bundle != null) {
                position += StreamBuffer.HEADER_BYTES + bundle.capacity();
            }
            return bundle;
        }

        /** Takes the next assignment of the bundles taken so far, or returns null. */
        public @Nullable SeatAssignment nextAssignment() {
            Node next = lastRead.next;
            if (next == null || next.position > position) {
                return null;
            }
            lastRead = next;
            return next.assignment;
        }

        /** Lets the log overwrite the bundles taken so far. Only the slowest reader may call this. */
        public void release() {
            bundles.release(position);
        }
    }
}
