package dev.tactus.testing;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@link DeterminismCheck} found. Immutable, and implemented only by the engine. */
public interface CheckReport {
    /** The first problem in this JVM, or else the first in each other JVM. A game passes if there is none, and no warning. */
    List<Problem> problems();

    /**
     * Sentences on why too little was checked, such as inputs that the game refused or that hardly moved it.
     *
     * <p>There is a warning in each of these cases:
     *
     * <ul>
     *   <li>The game accepts fewer than one input in twenty.
     *   <li>The inputs {@linkplain #movedFields move} no field.
     *   <li>More fields stay at zero than move, or over four times as many stay constant.
     *   <li>The moved fields take fewer than 24 states, and some field never changes. Under 600 inputs, one state for
     *       each 25 inputs is enough.
     * </ul>
     *
     * <p>The usual cause is a game that waits in a lobby of its own. Give it a {@code sampleInput} that plays the game,
     * more ticks or players, or parameters that start in play. If its state really changes so little, assert that
     * {@link #problems} is empty in place of {@link #assertPassed}.
     */
    List<String> warnings();

    /** How many ticks were played. */
    long ticks();

    /** How many held inputs and commands were in them. */
    long inputs();

    /**
     * The saved fields that the inputs moved: those that differed from the same match without inputs. Fields whose names
     * differ only in numbers count as one, such as {@code players[].x}.
     */
    List<String> movedFields();

    /** The saved fields that never changed, so that the rules which change them were not checked. */
    List<String> unchangedFields();

    /** How many other JVMs were started: none after a problem in this one. */
    int otherJvms();

    /**
     * Fails a test on any problem. It fails on a warning too, since a check that reached little proves little.
     *
     * @throws AssertionError with all of them in its message
     */
    default void assertPassed() {
        if (!problems().isEmpty() || !warnings().isEmpty()) {
            throw new AssertionError(Stream.concat(problems().stream().map(Object::toString), warnings().stream())
                    .collect(Collectors.joining("\n")));
        }
    }
}
