package dev.tactus.cli.game;

import dev.tactus.cli.output.Output;
import dev.tactus.internal.replica.Replica;
import java.util.Arrays;

/** Recognises an exception from the game's own code by its stack trace, since it may be of any class. */
public final class GameFailure {
    private static final int MAX_FRAMES = 12;

    private GameFailure() {}

    /** Whether it came out of making, stepping, saving, loading or hashing a simulation. */
    public static boolean is(Throwable failure) {
        // The JVM keeps only the top of a deep stack.
        return failure instanceof StackOverflowError
                || Arrays.stream(failure.getStackTrace()).anyMatch(GameFailure::callsTheGame);
    }

    /** Prints it with the game's part of its stack. */
    public static void print(String what, Throwable failure, Output output) {
        output.problem(what + ": " + failure + (failure.getCause() == null ? "" : ", from " + failure.getCause()));
        Arrays.stream(failure.getStackTrace())
                .takeWhile(frame -> !callsTheGame(frame))
                .limit(MAX_FRAMES)
                .forEach(frame -> output.problem("    at " + frame));
    }

    private static boolean callsTheGame(StackTraceElement frame) {
        return frame.getClassName().equals(Replica.class.getName());
    }
}
