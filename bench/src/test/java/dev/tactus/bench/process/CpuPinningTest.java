package dev.tactus.bench.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CpuPinningTest {
    @Test
    void generatorsGetAtMostHalfOfTheAllowedCores() {
        assertThat(CpuPinning.upperHalfOf("0-1").wrapper()).containsExactly("taskset", "-c", "1");
        assertThat(CpuPinning.upperHalfOf("2-5,8").cores()).containsExactly(5, 8);
        assertThat(CpuPinning.upperHalfOf("3").wrapper()).isEmpty();
    }
}
