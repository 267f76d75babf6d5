package dev.tactus.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.SplittableRandom;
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
}
