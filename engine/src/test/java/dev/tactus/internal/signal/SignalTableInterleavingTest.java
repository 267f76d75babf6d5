package dev.tactus.internal.signal;

import static dev.tactus.internal.thread.Interleavings.check;
import static dev.tactus.internal.thread.Interleavings.explore;
import static dev.tactus.internal.thread.Interleavings.inParallel;

import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class SignalTableInterleavingTest {
    @Test
    void aCopyThatSucceedsHasTheBytesOfItsVersion() {
        explore(() -> {
            SignalTable table = new SignalTable(1);
            table.put(0, new UnsafeBuffer(new byte[] {1}), 0, 1);
            long first = table.version(0);
            UnsafeBuffer second = new UnsafeBuffer(new byte[] {2, 2});
            byte[] copy = new byte[2];
            inParallel(() -> table.put(0, second, 0, 2), () -> {
                long version = table.version(0);
                int length = table.copy(0, version, copy);
                int expected = version == first ? 1 : 2;
                check(
                        length < 0 || (length == expected && copy[0] == expected),
                        "length and bytes are of that version");
            });
        });
    }
}
