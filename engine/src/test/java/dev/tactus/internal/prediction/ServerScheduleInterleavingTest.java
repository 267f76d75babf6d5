package dev.tactus.internal.prediction;

import static dev.tactus.internal.thread.Interleavings.check;
import static dev.tactus.internal.thread.Interleavings.explore;
import static dev.tactus.internal.thread.Interleavings.inParallel;

import org.junit.jupiter.api.Test;

class ServerScheduleInterleavingTest {
    @Test
    void theGameNeverReadsAMixOfTwoSchedules() {
        explore(() -> {
            ServerSchedule schedule = new ServerSchedule();
            schedule.publish(1, 1, 1);
            inParallel(
                    () -> schedule.publish(2, 2, 2),
                    () -> schedule.read((tick, closeNs, rate) ->
                            check(tick == closeNs && tick == rate, "the values belong together")));
        });
    }
}
