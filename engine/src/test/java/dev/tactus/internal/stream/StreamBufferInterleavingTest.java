package dev.tactus.internal.stream;

import static dev.tactus.internal.thread.Interleavings.check;
import static dev.tactus.internal.thread.Interleavings.explore;
import static dev.tactus.internal.thread.Interleavings.inParallel;

import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Inputs and bundles cross between threads in this ring. */
class StreamBufferInterleavingTest {
    private static final int RECORD_BYTES = StreamBuffer.HEADER_BYTES + 1;

    @Test
    void aReaderSeesWholeRecordsInOrderWhileTheWriterReusesTheRing() {
        explore(() -> {
            StreamBuffer ring = new StreamBuffer(2 * RECORD_BYTES, 0);
            inParallel(() -> write(ring), () -> read(ring));
        });
    }

    private static void write(StreamBuffer ring) {
        for (byte value = 1; value <= 3 && ring.free() >= RECORD_BYTES; value++) {
            ring.append(new UnsafeBuffer(new byte[] {value}), 1);
        }
    }

    private static void read(StreamBuffer ring) {
        RecordReader reader = new RecordReader(1);
        for (int expected = 1; expected <= 3; expected++) {
            DirectBuffer record = reader.peek(ring);
            if (record == null) {
                return;
            }
            check(record.capacity() == 1 && record.getByte(0) == expected, "each record is whole and the next");
            reader.release(ring);
        }
    }
}
