package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowsTimerResolutionTest {
    @Test
    void theFirstToCloseLeavesTheOthersOn() {
        WindowsTimerResolution first = new WindowsTimerResolution(true);
        try (WindowsTimerResolution second = new WindowsTimerResolution(true)) {
            first.close();

            assertThat(first.isOn()).isFalse();
            assertThat(second.isOn()).isTrue();
        }
    }
}
