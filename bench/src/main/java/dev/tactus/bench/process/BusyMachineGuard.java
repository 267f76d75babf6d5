package dev.tactus.bench.process;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.RowFields;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Passes on a benchmark's progress, and marks a row as invalid if other programs kept the machine busy while it was
 * measured. The machine's load is read only at the row's first stage and at its end, so reading it does not disturb the
 * measurement.
 *
 * @param <R> the benchmark's row
 */
public final class BusyMachineGuard<R extends Record & BenchResult> implements BenchProgress<R> {
    private final BenchProgress<R> next;
    private final Predicate<R> isTimed;
    private final Supplier<Optional<MachineLoad>> load;
    private Optional<MachineLoad> start = Optional.empty();
    private boolean isBetweenRows = true;

    /** Only the rows for which {@code isTimed} is true are checked. */
    public BusyMachineGuard(BenchProgress<R> next, Predicate<R> isTimed, Supplier<Optional<MachineLoad>> load) {
        this.next = next;
        this.isTimed = isTimed;
        this.load = load;
    }

    @Override
    public void onStage(String what) {
        next.onStage(what);
        if (isBetweenRows) {
            start = load.get();
            isBetweenRows = false;
        }
    }

    @Override
    public void onRow(R row) {
        String problem = "";
        if (isTimed.test(row)) {
            problem = start.flatMap(earlier -> load.get().map(now -> now.problemSince(earlier)))
                    .orElse("");
            isBetweenRows = true;
        }
        next.onRow(problem.isEmpty() ? row : RowFields.invalid(row, problem));
    }

    @Override
    public boolean isRepeat() {
        return next.isRepeat();
    }

    @Override
    public boolean isCancelled() {
        return next.isCancelled();
    }
}
