package dev.tactus.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Real threads, with a clock that only the tasks advance. */
class ThreadPoolsTest {
    private final AtomicLong clockNs = new AtomicLong();

    @Test
    void aLongTaskHoldsUpNoOtherAndIsInterruptedAtClose() {
        CompletableFuture<Thread> blocked = new CompletableFuture<>();
        WorkerPool work = new WorkerPool(2);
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
        try (SimulationPool simulation = new SimulationPool(1, 1)) {
            simulation.execute(() -> ran.add(1));
            simulation.execute(() -> simulation.execute(() -> ran.add(3)));
            simulation.execute(() -> ran.add(2));
            simulation.start();
        }

        assertThat(ran).containsExactly(1, 2, 3);
    }

    @Test
    void simulationTasksThatDoNotReturnHoldUpNoOther() {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        try (SimulationPool simulation = new SimulationPool(1, 3, clockNs::get)) {
            simulation.start();
            simulation.execute(blockUntil(release));
            simulation.execute(blockUntil(release));

            assertThat(CompletableFuture.supplyAsync(() -> "done", simulation)).succeedsWithin(60, TimeUnit.SECONDS);
            release.complete(true);
        }
    }

    @Test
    void closingWaitsForASimulationThatIsMinutesBehind() {
        AtomicInteger left = new AtomicInteger(300);
        try (SimulationPool simulation = new SimulationPool(1, 4, clockNs::get)) {
            simulation.execute(new Runnable() {
                @Override
                public void run() {
                    clockNs.addAndGet(TimeUnit.SECONDS.toNanos(1));
                    LockSupport.parkNanos(100_000);
                    if (left.decrementAndGet() > 0) {
                        simulation.execute(this);
                    }
                }
            });
            simulation.start();
        }

        assertThat(left).hasValue(0);
    }

    @Test
    void closingGivesUpOnlyOnTheTaskThatHangs() {
        CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
        CompletableFuture<String> other;
        try (SimulationPool simulation = new SimulationPool(1, 4, clockNs::get)) {
            simulation.execute(() -> {
                clockNs.addAndGet(TimeUnit.SECONDS.toNanos(11));
                while (!Thread.interrupted()) {
                    LockSupport.park();
                }
                interrupted.complete(true);
            });
            other = CompletableFuture.supplyAsync(() -> "done", simulation);
            simulation.start();
        }

        assertThat(other).isCompletedWithValue("done");
        assertThat(interrupted).succeedsWithin(60, TimeUnit.SECONDS);
    }

    @Test
    void blockedSimulationThreadsAreBounded() {
        CompletableFuture<String> third;
        try (SimulationPool simulation = new SimulationPool(1, 2, clockNs::get)) {
            simulation.start();
            for (int i = 0; i < 2; i++) {
                CompletableFuture<Boolean> started = new CompletableFuture<>();
                simulation.execute(() -> {
                    clockNs.addAndGet(TimeUnit.SECONDS.toNanos(11));
                    started.complete(true);
                    while (!Thread.interrupted()) {
                        LockSupport.park();
                    }
                });
                assertThat(started).succeedsWithin(60, TimeUnit.SECONDS);
            }
            third = CompletableFuture.supplyAsync(() -> "done", simulation);
        }

        // Closing waits for a task as long as another thread could still be started for it.
        assertThat(third).isNotDone();
    }

    private Runnable blockUntil(CompletableFuture<Boolean> release) {
        return () -> {
            clockNs.addAndGet(TimeUnit.SECONDS.toNanos(1));
            release.join();
        };
    }
}
