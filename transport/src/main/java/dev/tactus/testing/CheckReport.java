package dev.tactus.testing;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@link DeterminismCheck} found. Immutable, and implemented only by the engine. */
public interface CheckReport {
    /** The first problem in this JVM, or else the first in each other JVM. Empty if the game passed. */
    List<Problem> problems();

    /** Sentences on why a pass proves less than it could, such as a game that refused nearly every input. */
    List<String> warnings();

    /** How many ticks were played. */
    long ticks();

    /** How many held inputs and commands were in them. */
    long inputs();

    /** How many other JVMs were started: none after a problem in this one. */
    int otherJvms();

    /**
     * Fails a test on any problem. It fails on a warning too, since nobody reads the output of a test that passes.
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
