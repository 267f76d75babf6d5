package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SystemTimerTest {
    @Test
    void theFirstToCloseLeavesTheOthersOn() {
        SystemTimer first = new SystemTimer(true);
        try (SystemTimer second = new SystemTimer(true)) {
            first.close();

            assertThat(first.isOn()).isFalse();
            assertThat(second.isOn()).isTrue();
        }
    }

    @Test
    void otherSystemsGetNoThreadAndNoStep() {
        try (SystemTimer timer = new SystemTimer(false)) {
            assertThat(timer.isOn()).isFalse();
            assertThat(timer.step()).isEqualTo(TimerStep.NONE);
        }
    }
}
