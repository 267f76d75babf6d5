package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.graph.StateCopier;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import dev.tactus.testing.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * Plays one match in this JVM, and compares several other replicas with the original at every tick. It stops at the
 * first problem, since later ones would mostly follow from it.
 *
 * <p>Only a prediction loads an inexact game between its reloads. So there the restored replicas must not throw but may
 * drift, and a {@link LateJoiner} is compared in their place.
 *
 * @param <S> the game's state
 */
final class MatchCheck<S extends Simulation> {
    /** Thrown to stop in the middle of a tick when a problem is found. */
    private static final class FindingException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Finding finding;

        FindingException(Finding finding) {
            super(null, null, false, false);
            this.finding = finding;
        }
    }

    private static final String TWO_RUNS = "A second run with the same inputs differs. The game reads something outside"
            + " its state: a clock, an unseeded generator, a static field or an identity hash.";
    private static final String CHANGED_BETWEEN_TICKS =
            "The original changed between two ticks. Simulations share something"
                    + " through a static field, or save(), hash() or sampleInput() changes the state.";
    private static final String SHARED =
            "A step of one simulation changed another: copyFrom() shares what it must copy.";
    private static final String DRAWN = "The drawing code changed the state, which it may only read.";
    private static final String STALE_HASH = "hash() differs for two states that save() writes alike. A digest is not"
            + " kept up to date by step(), load() or copyFrom().";
    private static final int RARE_STEP_INTERVAL = 8;
    private static final int MAX_TICKS_AHEAD = 10;

    private final ReplicaStates states = new ReplicaStates();
    private final List<RestoredReplica<S>> used = new ArrayList<>();
    private final Game<S> game;
    private final CheckPlan plan;
    private final long seed;
    private final BundleSource<S> bundles;
    private final BundleGenerator<S> guessGenerator;
    private final SplittableRandom random;
    private final Consumer<? super S> drawing;
    private final RecordedMatch recording;
    private final Replica<S> original;
    private final Replica<S> secondRun;
    private final HashCoverage<S> coverage;
    private final LateJoiner<S> joiner;
    private long digest;
    private long hash;

    /** The tick that is being stepped, or else the last. */
    private long tick;

    private Problem.Kind activity = Problem.Kind.EXCEPTION;

    /** The same seed gives the same inputs whether or not {@code rollbacks} is set. */
    MatchCheck(Game<S> game, CheckPlan plan, long seed, Consumer<? super S> drawing, boolean rollbacks) {
        this.game = game;
        this.plan = plan;
        this.seed = seed;
        this.drawing = drawing;
        random = new SplittableRandom(seed);
        bundles = plan.bundles(game, random.nextLong());
        guessGenerator = new BundleGenerator<>(game, plan, random.nextLong());
        original = plan.begin(game, seed);
        secondRun = plan.begin(game, seed);
        coverage = new HashCoverage<>(game, plan, seed);
        joiner = new LateJoiner<>(game, plan.terms(seed));
        recording = new RecordedMatch(seed, new ArrayList<>(), new ArrayList<>());
        if (rollbacks) {
            addUsed(RestoredReplica.Restore.USED);
        }
        if (rollbacks && StateCopier.isDirect(original.simulation())) {
            addUsed(RestoredReplica.Restore.COPIED);
        }
    }

    BundleSource<S> bundles() {
        return bundles;
    }

    byte[] lastBundle() {
        return recording.bundles().get(recording.bundles().size() - 1);
    }

    RecordedMatch recording() {
        return recording;
    }

    S state() {
        return original.simulation();
    }

    long tick() {
        return tick;
    }

    boolean isOver() {
        return original.state().isFinished() || !bundles.hasNext();
    }

    /** Plays one more tick. */
    Optional<Finding> advance() {
        try {
            if (tick == 0) {
                acceptOriginalState();
            }
            step();
            return Optional.empty();
        } catch (FindingException e) {
            return Optional.of(e.finding);
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            String who = switch (activity) {
                case DRAWING -> "The drawing code threw";
                case LOAD -> "A new simulation that loads a save threw";
                case ROLLBACK -> "A used simulation that loads a save, as in a rollback, threw";
                case COPY -> "A simulation made by copyFrom() threw";
                default -> "The game threw";
            };
            return Optional.of(Finding.thrown(activity, seed, tick, who, e));
        }
    }

    private void step() {
        byte[] bundle = bundles.next(original);
        long before = digest;
        require(
                states.digest(original) == digest,
                Problem.Kind.UNREPEATABLE,
                secondRun,
                original,
                CHANGED_BETWEEN_TICKS);
        List<RestoredReplica<S>> stepping = new ArrayList<>();
        stepping.add(new RestoredReplica<>(scratch(), RestoredReplica.Restore.FRESH, 1));
        stepping.addAll(used);
        stepping.forEach(this::restore);
        stepping.removeIf(restored -> random.nextInt(restored.stepsEvery()) != 0);

        activity = Problem.Kind.EXCEPTION;

        tick++;
        ReplicaStates.step(original, bundle);
        ReplicaStates.step(secondRun, bundle);
        recording.bundles().add(bundle);
        acceptOriginalState();
        for (RestoredReplica<S> restored : stepping) {
            activity = restored.restore().kind;
            if (restored.restore() == RestoredReplica.Restore.COPIED && states.digest(restored.replica()) != before) {
                throw new FindingException(sharedStateFinding(restored));
            }
            ReplicaStates.step(restored.replica(), bundle);
            if (original.loadsExactly()) {
                compare(restored.replica(), activity, restored.restore().afterStep);
                compareEffects(restored.replica());
            }
        }
        if (!original.loadsExactly()) {
            activity = Problem.Kind.LOAD;
            Replica<S> joined = joiner.follow(original, bundle);
            compare(joined, activity, LateJoiner.DIFFERS);
            compareEffects(joined);
        }
        used.forEach(this::runAhead);
    }

    /** Reports that stepping the original changed a copy that had not stepped yet, so the two share an object. */
    private Finding sharedStateFinding(RestoredReplica<S> restored) {
        Fields expected = recording.fieldsAt(game, plan, tick - 1);
        Fields found = ReplicaStates.fields(restored.replica()::save);
        return Finding.difference(Problem.Kind.COPY, seed, tick, expected, found, SHARED);
    }

    /**
     * Records the original's state as the one to compare with, and checks the second run, the hash and the drawing
     * code.
     */
    private void acceptOriginalState() {
        digest = states.digest(original);
        hash = original.hash();
        recording.digests().add(digest);
        require(states.digest(secondRun) == digest, Problem.Kind.UNREPEATABLE, original, secondRun, TWO_RUNS);
        if (hash != digest) {
            Optional<Finding> gap = coverage.findGap(original);
            if (gap.isPresent()) {
                throw new FindingException(gap.get());
            }
        }
        require(
                states.digest(original) == digest,
                Problem.Kind.UNREPEATABLE,
                secondRun,
                original,
                CHANGED_BETWEEN_TICKS);
        activity = Problem.Kind.DRAWING;
        drawing.accept(original.simulation());
        require(states.digest(original) == digest, Problem.Kind.DRAWING, secondRun, original, DRAWN);
        activity = Problem.Kind.EXCEPTION;
    }

    private void addUsed(RestoredReplica.Restore restore) {
        used.add(new RestoredReplica<>(scratch(), restore, 1));
        used.add(new RestoredReplica<>(scratch(), restore, RARE_STEP_INTERVAL));
    }

    private Replica<S> scratch() {
        return Replica.scratch(game, plan.terms(seed));
    }

    private void restore(RestoredReplica<S> restored) {
        activity = restored.restore().kind;
        if (restored.restore() == RestoredReplica.Restore.COPIED) {
            states.copy(restored.replica(), original, game.version());
        } else {
            states.loadAsFromFile(restored.replica(), original, game.version());
        }
        if (original.loadsExactly() || restored.restore() == RestoredReplica.Restore.COPIED) {
            compare(restored.replica(), activity, restored.restore().atOnce);
        }
    }

    private void compare(Replica<S> other, Problem.Kind kind, String what) {
        require(states.digest(other) == digest, kind, original, other, what);
        if (hash != digest && other.hash() != hash) {
            Fields expected = ReplicaStates.fields(original.simulation()::hash);
            Fields found = ReplicaStates.fields(other.simulation()::hash);
            throw new FindingException(Finding.difference(Problem.Kind.HASH, seed, tick, expected, found, STALE_HASH));
        }
    }

    /**
     * Effects must be equal when a tick is stepped again, because a client uses {@code equals} to deliver each only
     * once.
     */
    private void compareEffects(Replica<S> other) {
        List<Object> effects = original.effects();
        for (int i = 0; i < effects.size(); i++) {
            if (original.isAtOnce(i)
                    && (i >= other.effects().size()
                            || !effects.get(i).equals(other.effects().get(i)))) {
                String what = "Stepping the tick again gave no effect equal to a "
                        + effects.get(i).getClass().getName()
                        + " passed to emitAtOnce(), so a prediction would announce it twice. Make it a record of saved"
                        + " values, without arrays.";
                throw new FindingException(new Finding(Problem.Kind.EFFECT, seed, tick, "", what));
            }
        }
    }

    private void runAhead(RestoredReplica<S> restored) {
        Replica<S> replica = restored.replica();
        activity = Problem.Kind.EXCEPTION;
        try {
            for (int left = random.nextInt(2 * RARE_STEP_INTERVAL) == 0 ? MAX_TICKS_AHEAD : 1; left > 0; left--) {
                if (!replica.state().isFinished()) {
                    ReplicaStates.step(replica, guessGenerator.next(replica));
                }
            }
        } catch (RuntimeException e) {
            String what = "The game threw as it ran ahead on other inputs, as a prediction does";
            throw new FindingException(
                    Finding.thrown(activity, seed, replica.state().tick() - plan.firstTick(), what, e));
        }
        if (restored.restore() == RestoredReplica.Restore.COPIED) {
            require(states.digest(original) == digest, Problem.Kind.COPY, secondRun, original, SHARED);
        }
    }

    private void require(boolean alike, Problem.Kind kind, Replica<S> expected, Replica<S> found, String what) {
        if (!alike) {
            throw new FindingException(Finding.difference(
                    kind, seed, tick, ReplicaStates.fields(expected::save), ReplicaStates.fields(found::save), what));
        }
    }
}
