package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.testing.CheckReport;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.agrona.IoUtil;

/**
 * One run of a check. It plays the matches in this JVM, replays them here beside other matches, and then replays them in
 * other JVMs. It stops after the first of these stages that finds a problem.
 *
 * @param <S> the game's state
 */
public final class CheckRunner<S extends Simulation> {
    private record Report(
            List<Problem> problems,
            List<String> warnings,
            long ticks,
            long inputs,
            List<String> movedFields,
            List<String> unchangedFields,
            int otherJvms)
            implements CheckReport {}

    private static final Duration BASE_TIME_LIMIT = Duration.ofMinutes(2);
    private static final int MAX_SLOWDOWN = 10;

    private final List<Problem> problems = new ArrayList<>();
    private final List<RecordedMatch> matches = new ArrayList<>();
    private final DeterminismCheck.GameSource<S> source;
    private final Game<S> game;
    private final CheckPlan plan;
    private final Consumer<String> progress;
    private final InputCoverage<S> coverage;
    private Optional<String> warning = Optional.empty();
    private long ticks;
    private long inputs;
    private int reruns;

    /** If {@code progress} throws, the run ends with that exception. */
    public CheckRunner(DeterminismCheck.GameSource<S> source, CheckPlan plan, Consumer<String> progress) {
        this.source = source;
        this.plan = plan;
        this.progress = progress;
        game = source.get();
        coverage = new InputCoverage<>(game, plan);
    }

    /** Runs the check, once. */
    public CheckReport run(Consumer<? super S> drawing, List<OtherJvm> extraJvms, List<String> options) {
        long startNs = System.nanoTime();
        for (long seed = plan.seed(); plan.goesOn(seed, ticks) && problems.isEmpty(); seed++) {
            checkMatch(seed, drawing);
        }
        if (problems.isEmpty()) {
            warning = warning.or(() -> coverage.warning(inputs));
        }
        for (int match = 0; match < matches.size() && problems.isEmpty(); match++) {
            replayBesideAnother(matches.get(match)).ifPresent(problems::add);
        }
        if (problems.isEmpty()) {
            Duration limit = BASE_TIME_LIMIT.plusNanos((System.nanoTime() - startNs) * MAX_SLOWDOWN);
            rerun(
                    Stream.concat(OtherJvm.standard().stream(), extraJvms.stream())
                            .toList(),
                    options,
                    limit);
        }
        return new Report(
                problems.stream().map(this::atTickOfMatch).toList(),
                warning.stream().toList(),
                ticks,
                inputs,
                coverage.movedFields(),
                coverage.unchangedFields(),
                reruns);
    }

    private Problem atTickOfMatch(Problem found) {
        return new Finding(found.kind(), found.seed(), plan.firstTick() + found.tick(), found.field(), found.message());
    }

    private void checkMatch(long seed, Consumer<? super S> drawing) {
        MatchCheck<S> check;
        try {
            check = new MatchCheck<>(game, plan, seed, drawing, true);
            coverage.begin(seed, check.state());
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            String what = plan.firstTick() == 0
                    ? "Game.create() threw, or save() on what it made"
                    : "The game cannot load the replay's first state";
            problems.add(Finding.thrown(Problem.Kind.EXCEPTION, seed, 0, what, e));
            return;
        }
        while (ticks < plan.ticks() && problems.isEmpty() && !check.isOver()) {
            report("Tick " + ticks + " of " + plan.ticks());
            check.advance()
                    .map(this::rootCause)
                    .or(() -> measureCoverage(check, seed))
                    .ifPresent(problems::add);
            ticks++;
        }
        // Only the first match is asked, because the last may be too short to show which inputs the game accepts.
        if (matches.isEmpty() && problems.isEmpty()) {
            warning = check.bundles().warning();
        }
        matches.add(check.recording());
        inputs += check.bundles().inputs();
    }

    private Optional<Finding> measureCoverage(MatchCheck<S> check, long seed) {
        try {
            coverage.step(check.state(), check.tick(), BundleInputs.without(check.lastBundle()));
            return Optional.empty();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            String what = "The game threw in the same match without inputs";
            return Optional.of(Finding.thrown(Problem.Kind.EXCEPTION, seed, check.tick(), what, e));
        }
    }

    private Optional<Finding> replayBesideAnother(RecordedMatch match) {
        LeakCheck<S> replay = new LeakCheck<>(game, plan, match, coverage);
        Optional<Finding> found = Optional.empty();
        for (int tick = 0; tick < match.digests().size() && found.isEmpty(); tick++) {
            report("Replaying tick " + tick + " of seed " + match.seed());
            found = replay.playTo(tick);
        }
        return found;
    }

    /**
     * Looks for a simpler cause of a rollback or copy problem, by playing the match again without rollbacks. For
     * example, an unsaved field usually shows first in a rollback, but is easier to understand when reported as a load
     * problem.
     */
    private Finding rootCause(Finding found) {
        if (found.kind() != Problem.Kind.ROLLBACK && found.kind() != Problem.Kind.COPY) {
            return found;
        }
        MatchCheck<S> plain = new MatchCheck<>(game, plan, found.seed(), state -> {}, false);
        Optional<Finding> root = Optional.empty();
        while (root.isEmpty() && plain.tick() < plan.ticks() && !plain.isOver()) {
            report("Looking for the cause, at tick " + plain.tick());
            root = plain.advance();
        }
        return root.orElse(found);
    }

    private void rerun(List<OtherJvm> jvms, List<String> options, Duration limit) {
        try {
            Path directory = Files.createTempDirectory("tactus-check");
            try {
                Path job = directory.resolve("job");
                for (OtherJvm jvm : jvms) {
                    String stage = "JVM " + ++reruns + " of " + jvms.size();
                    rerun(jvm, job, options, limit, () -> report(stage));
                }
            } finally {
                IoUtil.delete(directory.toFile(), true);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the check's temporary files: " + e.getMessage(), e);
        }
    }

    private void rerun(OtherJvm jvm, Path job, List<String> options, Duration limit, Runnable waiting)
            throws IOException {
        String where = "In a JVM with " + jvm.description() + ", ";
        boolean afterOthers = reruns == 1;
        RerunMain.write(job, new RerunMain.Job(source, plan, matches, afterOthers));
        try {
            Optional<RerunMain.Mismatch> found = jvm.run(job, options, limit, waiting);
            if (found.isPresent() && afterOthers) {
                // Run again without the other matches, to tell whether they or the JVM caused the difference.
                RerunMain.write(job, new RerunMain.Job(source, plan, matches, false));
                Optional<RerunMain.Mismatch> alone = jvm.run(job, options, limit, waiting);
                problems.add(alone.isPresent() ? explain(alone.get(), where) : explainLeak(found.get()));
            } else {
                found.map(mismatch -> explain(mismatch, where)).ifPresent(problems::add);
            }
        } catch (IOException e) {
            String message = where + "the game could not be run: " + e.getMessage();
            problems.add(new Finding(Problem.Kind.OTHER_JVM, plan.seed(), 0, "", message));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            waiting.run();
        }
    }

    private Finding explain(RerunMain.Mismatch mismatch, String where) {
        return describe(
                Problem.Kind.OTHER_JVM,
                mismatch,
                where,
                "the same inputs give another state. Look for a hash map keyed by enums or objects, Set.of or Map.of,"
                        + " an inexact Math function, the default locale, or a static field that an earlier match in"
                        + " this JVM has set.");
    }

    private Finding explainLeak(RerunMain.Mismatch mismatch) {
        return describe(
                Problem.Kind.LEAK,
                mismatch,
                "In a JVM that first played matches with another seed and tick rate, ",
                "the same inputs give another state. " + LeakCheck.CAUSE);
    }

    private Finding describe(Problem.Kind kind, RerunMain.Mismatch mismatch, String where, String what) {
        RecordedMatch match = matches.get(mismatch.match());
        if (!mismatch.failure().isEmpty()) {
            return new Finding(kind, match.seed(), mismatch.tick(), "", where + mismatch.failure());
        }
        return Finding.difference(
                kind,
                match.seed(),
                mismatch.tick(),
                match.fieldsAt(game, plan, mismatch.tick()),
                ReplicaStates.fields(out -> mismatch.fields().forEach(field -> field.writeTo(out))),
                where + what);
    }

    private void report(String stage) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The check was interrupted");
        }
        progress.accept(stage);
    }
}
