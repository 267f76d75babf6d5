package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.testing.Costs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.collections.LongArrayList;

/**
 * Times what a match does with a game's state, on the engine's own paths. The first half of the ticks warms the JVM up.
 *
 * @param <S> the game's state
 */
public final class CostMeter<S extends Simulation> {
    private record Medians(
            int stateBytes,
            Duration step,
            Duration hash,
            Duration save,
            Duration load,
            Duration copy,
            Duration rollback)
            implements Costs {
        @Override
        public int rollbackTicks() {
            return ROLLBACK_TICKS;
        }
    }

    private static final int ROLLBACK_TICKS = 10;

    private final ReplicaStates states = new ReplicaStates();
    private final LongArrayList stepNs = new LongArrayList();
    private final LongArrayList hashNs = new LongArrayList();
    private final LongArrayList saveNs = new LongArrayList();
    private final LongArrayList loadNs = new LongArrayList();
    private final LongArrayList copyNs = new LongArrayList();
    private final LongArrayList rollbackNs = new LongArrayList();
    private final Game<S> game;
    private final CheckPlan plan;
    private int stateBytes;

    /** Creates a meter for one {@link #run}. */
    public CostMeter(Game<S> game, CheckPlan plan) {
        this.game = game;
        this.plan = plan;
    }

    /** Plays the plan, once. */
    public Costs run(Consumer<String> progress) {
        for (long seed = plan.seed(); plan.goesOn(seed, stepNs.size()); seed++) {
            BundleSource<S> source = plan.bundles(game, seed);
            Replica<S> confirmed = plan.begin(game, seed);
            Replica<S> earlier = plan.begin(game, seed);
            Replica<S> predicted = plan.begin(game, seed);
            while (stepNs.size() < plan.ticks() && !confirmed.state().isFinished()) {
                progress.accept("Timing tick " + stepNs.size() + " of " + plan.ticks());
                List<byte[]> bundles = new ArrayList<>();
                time(copyNs, () -> copy(earlier, confirmed));
                while (bundles.size() < ROLLBACK_TICKS
                        && source.hasNext()
                        && !confirmed.state().isFinished()) {
                    bundles.add(source.next(confirmed));
                    timeTick(confirmed, bundles.get(bundles.size() - 1), predicted.simulation());
                }
                time(rollbackNs, () -> {
                    copy(predicted, earlier);
                    bundles.forEach(bundle -> ReplicaStates.step(predicted, bundle));
                });
            }
        }
        return new Medians(
                stateBytes,
                median(stepNs),
                median(hashNs),
                median(saveNs),
                median(loadNs),
                median(copyNs),
                median(rollbackNs));
    }

    private void timeTick(Replica<S> confirmed, byte[] bundle, S other) {
        time(stepNs, () -> ReplicaStates.step(confirmed, bundle));
        time(hashNs, confirmed::hash);
        long startNs = System.nanoTime();
        StateBytes saved = states.save(confirmed.simulation()::save);
        saveNs.addLong(System.nanoTime() - startNs);
        time(loadNs, () -> ReplicaStates.load(other, saved, game.version()));
        stateBytes = Math.max(stateBytes, saved.size());
    }

    private void copy(Replica<S> into, Replica<S> from) {
        states.copy(into, from, game.version());
    }

    private static void time(LongArrayList times, Runnable work) {
        long startNs = System.nanoTime();
        work.run();
        times.addLong(System.nanoTime() - startNs);
    }

    private static Duration median(LongArrayList times) {
        long[] warm = Arrays.copyOfRange(times.toLongArray(), times.size() / 2, times.size());
        Arrays.sort(warm);
        return Duration.ofNanos(warm[warm.length / 2]);
    }
}
