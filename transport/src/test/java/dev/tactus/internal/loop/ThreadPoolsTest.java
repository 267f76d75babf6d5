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

class ThreadPoolsTest {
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
        try (SimulationPool simulation = new SimulationPool(1, 3)) {
            simulation.start();
            simulation.execute(release::join);
            simulation.execute(release::join);

            assertThat(CompletableFuture.supplyAsync(() -> "done", simulation)).succeedsWithin(60, TimeUnit.SECONDS);
            release.complete(true);
        }
    }

    @Test
    void closingWaitsForASimulationThatIsMinutesBehind() {
        AtomicLong clockNs = new AtomicLong();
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
        AtomicLong clockNs = new AtomicLong();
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
    void heldSimulationThreadsAreBounded() {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        try (SimulationPool simulation = new SimulationPool(1, 2)) {
            simulation.start();
            simulation.execute(release::join);
            simulation.execute(release::join);
            CompletableFuture<String> third = CompletableFuture.supplyAsync(() -> "done", simulation);

            assertThat(third).failsWithin(500, TimeUnit.MILLISECONDS);
            release.complete(true);
            assertThat(third).succeedsWithin(60, TimeUnit.SECONDS);
        }
    }
}
