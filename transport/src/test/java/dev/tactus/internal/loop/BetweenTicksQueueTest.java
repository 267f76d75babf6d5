package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.Agent;
import org.junit.jupiter.api.Test;

class BetweenTicksQueueTest {
    private static final long MS = 1_000_000;

    private long nowNs;
    private int taken;
    private final BetweenTicksQueue spare = new BetweenTicksQueue(() -> nowNs);

    @Test
    void stepsStopShortOfATickAndGoOnAfterIt() {
        queue(20, 2 * MS);
        do {
            spare.runBefore(16 * MS);
        } while (spare.deadlineNs() != Agent.NEVER);
        assertThat(nowNs).isBetween(12 * MS, 15 * MS);

        int before = taken;
        nowNs = 16 * MS;
        spare.runBefore(32 * MS);
        assertThat(taken).isEqualTo(before + 1);
    }

    @Test
    void whereNoStepFitsOneIsTakenAfterEachTick() {
        queue(20, 2 * MS);
        for (int tick = 1; tick <= 5; tick++) {
            long tickNs = nowNs + MS;
            spare.runBefore(tickNs);
            spare.runBefore(tickNs);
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
