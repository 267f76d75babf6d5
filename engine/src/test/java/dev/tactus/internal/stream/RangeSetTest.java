package dev.tactus.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RangeSetTest {
    @Property(tries = 200, seed = "1")
    void agreesWithABitSet(@ForAll long seed) {
        Random random = new Random(seed);
        RangeSet set = new RangeSet(256);
        BitSet model = new BitSet();
        for (int i = 0; i < 60; i++) {
            int start = random.nextInt(400);
            if (random.nextInt(8) == 0) {
                set.removeBefore(start / 4);
                model.clear(0, start / 4);
            } else {
                int end = start + 1 + random.nextInt(12);
                assertThat(set.add(start, end)).isTrue();
                model.set(start, end);
            }
            int probe = random.nextInt(420);
            assertThat(set.nextMissing(probe)).isEqualTo(model.nextClearBit(probe));
            int present = model.nextSetBit(probe);
            assertThat(set.nextPresent(probe)).isEqualTo(present < 0 ? Long.MAX_VALUE : present);
        }
    }

    @Test
    void aFullSetTakesOnlyWhatTouchesARange() {
        RangeSet set = new RangeSet(2);
        set.add(0, 10);
        set.add(20, 30);
        assertThat(set.add(40, 50)).isFalse();
        assertThat(set.add(30, 35)).isTrue();
        assertThat(set.lastEnd()).isEqualTo(35);
    }

    @Test
    void aFullSetCoversARangeByStretchingANeighbour() {
        RangeSet set = new RangeSet(2);
        set.add(0, 10);
        set.add(20, 30);
        set.cover(40, 50);
        set.cover(14, 16);
        assertThat(set.nextMissing(0)).isEqualTo(10);
        assertThat(set.nextMissing(14)).isEqualTo(50);
    }
}
