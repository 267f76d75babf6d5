package dev.tactus.internal.simnet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class VirtualSchedulerTest {
    private final VirtualScheduler scheduler = new VirtualScheduler();
    private final List<String> fired = new ArrayList<>();

    @Test
    void actionsForTheSameTimeFireInTheOrderOfScheduling() {
        List.of("a", "b", "c", "d", "e").forEach(name -> schedule(name, 5));

        scheduler.run(() -> false, 5);

        assertThat(fired).containsExactly("a at 5", "b at 5", "c at 5", "d at 5", "e at 5");
    }

    @Test
    void aMovedActionFiresOnceAndACancelledOneNever() {
        scheduler.schedule(schedule("postponed", 1), 9);
        scheduler.cancel(schedule("cancelled", 2));
        scheduler.scheduleNoLaterThan(schedule("kept", 4), 8);
        scheduler.scheduleNoLaterThan(schedule("advanced", 7), 3);

        scheduler.run(() -> false, 10);

        assertThat(fired).containsExactly("advanced at 3", "kept at 4", "postponed at 9");
    }

    private ScheduledAction schedule(String name, long dueNs) {
        ScheduledAction action = ScheduledAction.of(() -> fired.add(name + " at " + scheduler.nowNs()));
        scheduler.schedule(action, dueNs);
        return action;
    }
}
