package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.Problem;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The main class of each other JVM. It plays the recorded matches again, and writes the first difference to a file. */
public final class RerunMain {
    /**
     * The matches to play again.
     *
     * @param afterOthers whether to play other matches first
     */
    record Job(DeterminismCheck.GameSource<?> source, CheckPlan plan, List<RecordedMatch> matches, boolean afterOthers)
            implements Serializable {}

    /**
     * Where the rerun differs.
     *
     * @param match an index among the job's matches
     * @param fields the state after the tick, or none if the game threw
     * @param failure what the game threw, or the empty string
     */
    record Mismatch(int match, long tick, List<Fields.Field> fields, String failure) implements Serializable {}

    private RerunMain() {}

    /** Takes the file of the job and the file for the answer, which is a list of one mismatch or none. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Job job = (Job) read(Path.of(args[0]));
        Game<?> game = job.source.get();
        if (job.afterOthers) {
            BackgroundMatch.playFirst(game, job.plan);
        }
        List<Mismatch> answer = IntStream.range(0, job.matches.size())
                .mapToObj(match -> play(game, job, match))
                .flatMap(Optional::stream)
                .limit(1)
                .toList();
        Path part = Path.of(args[1] + ".part");
        write(part, answer);
        Files.move(part, Path.of(args[1]));
    }

    /**
     * Java deserialization is safe here: both JVMs run the same build, and only their user can write to the directory.
     */
    static Object read(Path file) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return in.readObject();
        }
    }

    static void write(Path file, Object value) throws IOException {
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.writeObject(value);
        }
    }

    private static Optional<Mismatch> play(Game<?> game, Job job, int match) {
        RecordedMatch recording = job.matches.get(match);
        ReplicaStates states = new ReplicaStates();
        int tick = 0;
        try {
            Replica<?> replica = job.plan.begin(game, recording.seed());
            while (states.digest(replica) == recording.digests().get(tick)) {
                if (tick == recording.bundles().size()) {
                    return Optional.empty();
                }
                ReplicaStates.step(replica, recording.bundles().get(tick++));
            }
            return Optional.of(new Mismatch(
                    match, tick, ReplicaStates.fields(replica::save).list(), ""));
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            Finding finding = Finding.thrown(Problem.Kind.OTHER_JVM, recording.seed(), tick, "the game threw", e);
            return Optional.of(new Mismatch(match, tick, List.of(), finding.message()));
        }
    }
}
