package dev.tactus.internal.check;

import dev.tactus.internal.state.Differences;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.wire.Texts;
import dev.tactus.testing.Problem;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The implementation of {@link Problem}, with factories that write its message. */
public record Finding(Problem.Kind kind, long seed, long tick, String field, String message) implements Problem {
    private static final int SHOWN_DIFFERENCES = 5;
    private static final int SHOWN_FRAMES = 6;

    /**
     * Reports that two states differ. The game's fields are listed before the engine's, such as the random generator,
     * because a difference in the engine's is usually a consequence.
     */
    static Finding difference(Problem.Kind kind, long seed, long tick, Fields expected, Fields found, String what) {
        Differences differences = new Differences(found, "there", expected, "in the original");
        List<String> paths = differences.paths();
        List<Integer> shown = IntStream.range(0, paths.size())
                .boxed()
                .sorted(Comparator.comparing(index -> paths.get(index).startsWith("engine.")))
                .limit(SHOWN_DIFFERENCES)
                .toList();
        if (shown.isEmpty()) {
            return orderDifference(kind, seed, tick, expected.list(), found.list(), what);
        }
        StringBuilder message = new StringBuilder(what);
        shown.forEach(index -> message.append("\n  ").append(differences.lines().get(index)));
        if (differences.count() > shown.size()) {
            message.append("\n  and ")
                    .append(differences.count() - shown.size())
                    .append(" more");
        }
        return new Finding(kind, seed, tick, paths.get(shown.get(0)), message.toString());
    }

    /** Reports that the game threw. Only the game's own stack frames are shown, not the engine's that called it. */
    static Finding thrown(Problem.Kind kind, long seed, long tick, String what, Throwable failure) {
        StringBuilder message = new StringBuilder(what + ": " + Texts.message(failure.toString()));
        Arrays.stream(failure.getStackTrace())
                .dropWhile(Finding::isEngine)
                .takeWhile(frame -> !isEngine(frame))
                .limit(SHOWN_FRAMES)
                .forEach(frame -> message.append("\n  at ").append(frame));
        return new Finding(kind, seed, tick, "", message.toString());
    }

    @Override
    public String toString() {
        return "Tick " + tick + " of seed " + seed + (field.isEmpty() ? "" : ", field " + field) + ": " + message;
    }

    private static Finding orderDifference(
            Problem.Kind kind,
            long seed,
            long tick,
            List<Fields.Field> expected,
            List<Fields.Field> found,
            String what) {
        for (int i = 0; i < Math.min(expected.size(), found.size()); i++) {
            String path = Texts.message(expected.get(i).path());
            String other = Texts.message(found.get(i).path());
            if (!path.equals(other)) {
                String order = "\n  The fields come in another order: " + other + " in place of " + path;
                return new Finding(kind, seed, tick, path, what + order);
            }
        }
        String unseen = "\n  No field can be named: it lies beyond the first million, or differs only now and then.";
        return new Finding(kind, seed, tick, "", what + unseen);
    }

    private static boolean isEngine(StackTraceElement frame) {
        return frame.getClassName().startsWith("dev.tactus.internal.");
    }
}
