package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ExecutorsTest {
    @Test
    void aLongTaskHoldsUpNoOtherAndIsInterruptedAtClose() {
        CompletableFuture<Thread> blocked = new CompletableFuture<>();
        SlowWork work = new SlowWork(2);
        work.execute(() -> {
            blocked.complete(Thread.currentThread());
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });

        assertThat(CompletableFuture.supplyAsync(() -> "done", work)).succeedsWithin(60, TimeUnit.SECONDS);
        Thread thread = blocked.join();
        work.close();

        assertThat(thread.isAlive()).isFalse();
        assertThat(CompletableFuture.supplyAsync(() -> "too late", work)).isNotDone();
    }

    @Test
    void simulationTasksRunInOrderAndFinishAtCloseWithThoseTheyHandOver() {
        List<Integer> ran = new ArrayList<>();
        try (SimulationThread simulation = new SimulationThread()) {
            simulation.execute(() -> ran.add(1));
            simulation.execute(() -> simulation.execute(() -> ran.add(3)));
            simulation.execute(() -> ran.add(2));
            simulation.start();
        }

        assertThat(ran).containsExactly(1, 2, 3);
    }
}
