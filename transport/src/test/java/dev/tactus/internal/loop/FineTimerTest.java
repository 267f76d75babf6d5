package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FineTimerTest {
    @Test
    void theFirstToCloseLeavesTheOthersOn() {
        FineTimer first = new FineTimer(true);
        try (FineTimer second = new FineTimer(true)) {
            first.close();

            assertThat(first.isOn()).isFalse();
            assertThat(second.isOn()).isTrue();
        }
    }
}
