package dev.tactus.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class StreamBufferTest {
    private static final int CAPACITY = 1 << 16;

    @Property(tries = 50, seed = "3")
    void aGrowingRingKeepsEveryUnreadRecord(@ForAll long seed) {
        Random random = new Random(seed);
        StreamBuffer stream = StreamBuffer.growing(CAPACITY, random.nextInt(1 << 20));
        RecordReader reader = new RecordReader(4096);
        Queue<byte[]> unread = new ArrayDeque<>();
        for (int i = 0; i < 400; i++) {
            byte[] record = new byte[random.nextInt(1 + 10 * i)];
            random.nextBytes(record);
            if (random.nextInt(3) > 0 && stream.free() >= StreamBuffer.HEADER_BYTES + record.length) {
                stream.append(new UnsafeBuffer(record), record.length);
                unread.add(record);
            } else if (!unread.isEmpty()) {
                assertThat(new UnsafeBuffer(unread.remove()).compareTo(reader.peek(stream)))
                        .isZero();
                reader.release(stream);
            }
        }
        assertThat(stream.array()).hasSize(CAPACITY);
    }

    @Test
    void aGrowingRingStaysSmallWhileItsReaderKeepsUp() {
        StreamBuffer stream = StreamBuffer.growing(CAPACITY, 0);
        for (int i = 0; i < 10_000; i++) {
            stream.append(new UnsafeBuffer(new byte[100]), 100);
            stream.release(stream.end());
        }
        assertThat(stream.array().length).isLessThanOrEqualTo(512);
    }
}
