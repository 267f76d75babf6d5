package dev.tactus.internal.file;

import static dev.tactus.internal.thread.Interleavings.check;
import static dev.tactus.internal.thread.Interleavings.explore;
import static dev.tactus.internal.thread.Interleavings.inParallel;

import org.junit.jupiter.api.Test;

class SerialExecutorInterleavingTest {
    @Test
    void tasksFromTwoThreadsAllRunOneAtATimeBesideADrain() {
        explore(() -> {
            SerialExecutor executor = new SerialExecutor(Runnable::run);
            int[] runs = {0};

            inParallel(
                    () -> executor.execute(() -> runs[0]++), () -> executor.execute(() -> runs[0]++), executor::drain);

            check(runs[0] == 2, "both tasks ran, one after the other");
        });
    }
}
