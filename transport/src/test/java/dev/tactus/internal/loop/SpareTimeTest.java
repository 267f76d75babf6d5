package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.Agent;
import org.junit.jupiter.api.Test;

class SpareTimeTest {
    private static final long MS = 1_000_000;

    private long nowNs;
    private int taken;
    private final SpareTime spare = new SpareTime(() -> nowNs);

    @Test
    void stepsStopShortOfATickAndGoOnAfterIt() {
        queue(20, 2 * MS);
        do {
            spare.use(16 * MS);
        } while (spare.deadlineNs() != Agent.NEVER);
        assertThat(nowNs).isBetween(12 * MS, 15 * MS);

        int before = taken;
        nowNs = 16 * MS;
        spare.use(32 * MS);
        assertThat(taken).isEqualTo(before + 1);
    }

    @Test
    void whereNoStepFitsOneIsTakenAfterEachTick() {
        queue(20, 2 * MS);
        for (int tick = 1; tick <= 5; tick++) {
            long tickNs = nowNs + MS;
            spare.use(tickNs);
            spare.use(tickNs);
            assertThat(taken).isEqualTo(tick);
        }
    }

    private void queue(int steps, long eachNs) {
        for (int i = 0; i < steps; i++) {
            spare.add(() -> {
                taken++;
                nowNs += eachNs;
            });
        }
    }
}
