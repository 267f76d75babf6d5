package dev.tactus.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitMixTest {
    private final SplitMix dice = new SplitMix(42);

    @Test
    void givesTheNumbersOfSplitMix64() {
        dice.unlocked = true;
        SplittableRandom reference = new SplittableRandom(42);
        for (int i = 0; i < 100; i++) {
            assertThat(dice.nextLong()).isEqualTo(reference.nextLong());
        }
    }

    @Test
    void aLargeBoundFavoursNoResidue() {
        dice.unlocked = true;
        int[] counts = new int[3];
        for (int i = 0; i < 30_000; i++) {
            counts[dice.nextInt(3 << 29) % 3]++;
        }
        for (int count : counts) {
            assertThat(count).isBetween(9_600, 10_400);
        }
    }

    @Test
    void refusesOutsideTheCallThatWasGivenIt() {
        assertThatIllegalStateException().isThrownBy(dice::nextDouble).withMessageContaining("Drawing code");
    }

    @Test
    void aRangeIncludesItsOriginAndNotItsBound() {
        dice.unlocked = true;

        assertThat(IntStream.range(0, 200).map(i -> dice.nextInt(-2, 2))).containsOnly(-2, -1, 0, 1);
        for (int i = 0; i < 200; i++) {
            assertThat(dice.nextFloat(1, Math.nextUp(1f))).isEqualTo(1);
            assertThat(dice.nextDouble(1, Math.nextUp(1d))).isEqualTo(1);
            assertThat(dice.nextFloat()).isBetween(0f, Math.nextDown(1f));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> dice.nextInt(3, 3));
        assertThatIllegalArgumentException().isThrownBy(() -> dice.nextDouble(0, Double.NaN));
    }

    @Test
    void aRangeWiderThanALongFavoursNoPart() {
        dice.unlocked = true;

        long inFirstThird = IntStream.range(0, 30_000)
                .filter(i -> dice.nextLong(Long.MIN_VALUE, 1L << 62) < -(1L << 62))
                .count();

        assertThat(inFirstThird).isBetween(9_600L, 10_400L);
    }

    @Test
    void aShuffleGivesEachOrderEquallyOften() {
        dice.unlocked = true;
        SplitMix twin = new SplitMix(42);
        twin.unlocked = true;
        Map<List<Integer>, Integer> counts = new HashMap<>();
        for (int i = 0; i < 6_000; i++) {
            List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
            int[] array = {1, 2, 3};
            dice.shuffle(list);
            twin.shuffle(array);
            assertThat(List.of(array[0], array[1], array[2])).isEqualTo(list);
            counts.merge(list, 1, Integer::sum);
        }

        assertThat(counts.values()).hasSize(6).allMatch(count -> count > 900 && count < 1_100);
    }

    @Test
    void rangesGiveTheSameNumbersInEveryRelease() {
        dice.unlocked = true;

        assertThat(List.of(dice.nextInt(-50, 50), dice.nextFloat(), dice.nextDouble(2, 4)))
                .isEqualTo(List.of(-37, 0.159910381f, 2.5572022605102775));
    }
}
