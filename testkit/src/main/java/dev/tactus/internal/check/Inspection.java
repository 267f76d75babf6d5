package dev.tactus.internal.check;

import dev.tactus.game.Copyable;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import dev.tactus.testing.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * Plays one match in this JVM, and holds several other simulations against the original at every tick. It ends at the
 * first problem, since later ones would mostly follow from that.
 *
 * @param <S> the game's state
 */
final class Inspection<S extends Simulation> {
    /** Carries a finding out of the middle of a tick. */
    private static final class Found extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Finding finding;

        Found(Finding finding) {
            super(null, null, false, false);
            this.finding = finding;
        }
    }

    private static final String TWO_RUNS = "A second run with the same inputs differs. The game reads something outside"
            + " its state: a clock, an unseeded generator, a static field or an identity hash.";
    private static final String DISTURBED = "The original changed between two ticks. Simulations share something"
            + " through a static field, or save(), hash() or sampleInput() changes the state.";
    private static final String SHARED =
            "A step of one simulation changed another: copyFrom() shares what it must copy.";
    private static final String DRAWN = "The drawing code changed the state, which it may only read.";
    private static final String STALE_HASH = "hash() differs for two states that save() writes alike. A digest is not"
            + " kept up to date by step(), load() or copyFrom().";
    private static final int SELDOM = 8;
    private static final int LONGEST_GUESS = 10;

    private final States states = new States();
    private final List<Follower<S>> used = new ArrayList<>();
    private final Game<S> game;
    private final Plan plan;
    private final long seed;
    private final Script<S> script;
    private final Script<S> guesses;
    private final SplittableRandom random;
    private final Consumer<? super S> drawing;
    private final Recording recording;
    private final Replica<S> original;
    private final Replica<S> twin;
    private final HashCoverage<S> coverage;
    private long digest;
    private long hash;

    /** The tick that is being stepped, or else the last. */
    private long tick;

    private Problem.Kind activity = Problem.Kind.EXCEPTION;

    /** The inputs are the same with and without rollbacks. */
    Inspection(Game<S> game, Plan plan, long seed, Consumer<? super S> drawing, boolean rollbacks) {
        this.game = game;
        this.plan = plan;
        this.seed = seed;
        this.drawing = drawing;
        random = new SplittableRandom(seed);
        script = new Script<>(game, plan, random.nextLong());
        guesses = new Script<>(game, plan, random.nextLong());
        original = plan.begin(game, seed);
        twin = plan.begin(game, seed);
        coverage = new HashCoverage<>(game, plan, seed);
        recording = new Recording(seed, new ArrayList<>(), new ArrayList<>());
        if (rollbacks) {
            addUsed(Follower.Way.USED);
        }
        if (rollbacks && original.simulation() instanceof Copyable<?>) {
            addUsed(Follower.Way.COPIED);
        }
    }

    Script<S> script() {
        return script;
    }

    Recording recording() {
        return recording;
    }

    S state() {
        return original.simulation();
    }

    long tick() {
        return tick;
    }

    boolean isOver() {
        return original.state().isFinished();
    }

    /** Plays one more tick. */
    Optional<Finding> advance() {
        try {
            if (tick == 0) {
                settle();
            }
            step();
            return Optional.empty();
        } catch (Found e) {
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
        byte[] bundle = script.next(original);
        long before = digest;
        require(states.digest(original) == digest, Problem.Kind.UNREPEATABLE, twin, original, DISTURBED);
        List<Follower<S>> stepping = new ArrayList<>();
        stepping.add(new Follower<>(plan.begin(game, seed), Follower.Way.FRESH, 1));
        stepping.addAll(used);
        stepping.forEach(this::restore);
        stepping.removeIf(follower -> random.nextInt(follower.stepsEvery()) != 0);

        activity = Problem.Kind.EXCEPTION;

        tick++;
        States.step(original, bundle);
        States.step(twin, bundle);
        recording.bundles().add(bundle);
        settle();
        for (Follower<S> follower : stepping) {
            activity = follower.way().kind;
            if (follower.way() == Follower.Way.COPIED && states.digest(follower.replica()) != before) {
                throw new Found(sharing(follower));
            }
            States.step(follower.replica(), bundle);
            compare(follower, follower.way().afterStep);
            compareEffects(follower.replica());
        }
        used.forEach(this::runAhead);
    }

    /** The original's step has changed a copy that has not stepped yet. */
    private Finding sharing(Follower<S> follower) {
        Fields expected = recording.fieldsAt(game, plan, tick - 1);
        Fields found = States.fields(follower.replica()::save);
        return Finding.difference(Problem.Kind.COPY, seed, tick, expected, found, SHARED);
    }

    /** Takes the original's new state as the one to match. */
    private void settle() {
        digest = states.digest(original);
        hash = original.hash();
        recording.digests().add(digest);
        require(states.digest(twin) == digest, Problem.Kind.UNREPEATABLE, original, twin, TWO_RUNS);
        if (hash != digest) {
            Optional<Finding> gap = coverage.findGap(original);
            if (gap.isPresent()) {
                throw new Found(gap.get());
            }
        }
        require(states.digest(original) == digest, Problem.Kind.UNREPEATABLE, twin, original, DISTURBED);
        activity = Problem.Kind.DRAWING;
        drawing.accept(original.simulation());
        require(states.digest(original) == digest, Problem.Kind.DRAWING, twin, original, DRAWN);
        activity = Problem.Kind.EXCEPTION;
    }

    private void addUsed(Follower.Way way) {
        used.add(new Follower<>(plan.begin(game, seed), way, 1));
        used.add(new Follower<>(plan.begin(game, seed), way, SELDOM));
    }

    private void restore(Follower<S> follower) {
        activity = follower.way().kind;
        if (follower.way() == Follower.Way.COPIED) {
            States.copy(follower.replica(), original);
        } else {
            states.load(follower.replica(), original, game.version());
        }
        compare(follower, follower.way().atOnce);
    }

    private void compare(Follower<S> follower, String what) {
        Replica<S> other = follower.replica();
        require(states.digest(other) == digest, follower.way().kind, original, other, what);
        if (hash != digest && other.hash() != hash) {
            Fields expected = States.fields(original.simulation()::hash);
            Fields found = States.fields(other.simulation()::hash);
            throw new Found(Finding.difference(Problem.Kind.HASH, seed, tick, expected, found, STALE_HASH));
        }
    }

    /** A client knows by equality which effects it has announced already. */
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
                throw new Found(new Finding(Problem.Kind.EFFECT, seed, tick, "", what));
            }
        }
    }

    private void runAhead(Follower<S> follower) {
        Replica<S> replica = follower.replica();
        activity = Problem.Kind.EXCEPTION;
        try {
            for (int left = random.nextInt(2 * SELDOM) == 0 ? LONGEST_GUESS : 1; left > 0; left--) {
                if (!replica.state().isFinished()) {
                    States.step(replica, guesses.next(replica));
                }
            }
        } catch (RuntimeException e) {
            String what = "The game threw as it ran ahead on other inputs, as a prediction does";
            throw new Found(Finding.thrown(activity, seed, replica.state().tick(), what, e));
        }
        if (follower.way() == Follower.Way.COPIED) {
            require(states.digest(original) == digest, Problem.Kind.COPY, twin, original, SHARED);
        }
    }

    private void require(boolean alike, Problem.Kind kind, Replica<S> expected, Replica<S> found, String what) {
        if (!alike) {
            throw new Found(Finding.difference(
                    kind, seed, tick, States.fields(expected::save), States.fields(found::save), what));
        }
    }
}
