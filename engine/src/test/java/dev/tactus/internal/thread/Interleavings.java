package dev.tactus.internal.thread;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;

/**
 * Runs a few threads many times under Lincheck's model checker, which switches between them at different reads and writes
 * each time. It explores orders of execution, and not the reorderings of a weak memory model.
 */
public final class Interleavings {
    /** Bounds each test to a few seconds. The schedules with the fewest switches are tried first. */
    private static final int SCHEDULES = 300;

    /** Lincheck makes its own instances of {@link Actual}, so the scenario reaches them through a static field. */
    private static Runnable current = () -> {};

    /** The scenario, as the one operation of a Lincheck test. */
    public static final class Actual {
        @Operation
        public void run() {
            current.run();
        }
    }

    /** What Lincheck compares it with: an operation that throws nothing. */
    public static final class Expected {
        public void run() {}
    }

    private Interleavings() {}

    /** Fails if the scenario throws under any schedule that is tried. It must build all its objects anew in each run. */
    public static synchronized void explore(Runnable scenario) {
        current = scenario;
        new ModelCheckingOptions()
                .iterations(1)
                .invocationsPerIteration(SCHEDULES)
                .threads(1)
                .actorsPerThread(1)
                .actorsBefore(0)
                .actorsAfter(0)
                .minimizeFailedScenario(false)
                .sequentialSpecification(Expected.class)
                // Lincheck cannot instrument Agrona's buffers and queues, so each call of one counts as one step.
                .addGuarantee(forClasses((String name) -> name.matches("org\\.agrona\\..*(Buffer|Queue)"))
                        .allMethods()
                        .treatAsAtomic())
                .check(Actual.class);
    }

    /** Runs each task on a thread of its own, waits for all, and rethrows what any of them threw. */
    public static void inParallel(Runnable... tasks) {
        Throwable[] failures = new Throwable[tasks.length];
        Thread[] threads = new Thread[tasks.length];
        for (int i = 0; i < tasks.length; i++) {
            int index = i;
            threads[i] = new Thread(() -> {
                try {
                    tasks[index].run();
                } catch (Throwable e) {
                    failures[index] = e;
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
        for (Throwable failure : failures) {
            if (failure != null) {
                throw new AssertionError(failure);
            }
        }
    }

    /** An assertion for use inside a scenario, where Lincheck would also instrument and schedule all of AssertJ. */
    public static void check(boolean condition, String expectation) {
        if (!condition) {
            throw new AssertionError("Expected that " + expectation);
        }
    }
}
