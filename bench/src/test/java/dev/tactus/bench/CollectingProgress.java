package dev.tactus.bench;

import java.util.ArrayList;
import java.util.List;

/** Keeps what a benchmark reports. */
public class CollectingProgress<R> implements BenchProgress<R> {
    public final List<R> rows = new ArrayList<>();
    public final List<String> stages = new ArrayList<>();

    /** A busy machine may miss the tick rate or starve a spinning thread. Nothing else may go wrong in a test. */
    public static final String BUSY_MACHINE_PROBLEMS =
            "([0-9.]+ ticks a second instead of \\d+)?(; )?(the machine was busy: [^;]+)?";

    @Override
    public void onRow(R row) {
        rows.add(row);
    }

    @Override
    public void onStage(String what) {
        stages.add(what);
    }
}
