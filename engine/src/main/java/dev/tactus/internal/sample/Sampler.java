package dev.tactus.internal.sample;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Simulation;
import dev.tactus.internal.wire.Sizes;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Draws seeded inputs that a game's server would accept. Not thread-safe, and it allocates.
 *
 * @param <S> the game's state
 */
public final class Sampler<S extends Simulation> {
    /** How often a made-up player changes what they hold, at any tick rate. */
    public static final double HELD_PER_SECOND = 10;

    /** How often a made-up player sends a command. */
    public static final double COMMANDS_PER_SECOND = 5;

    private static final int INPUT_DRAWS = 16;
    private static final int JOIN_DRAWS = 1000;

    private final Game<S> game;
    private final SplittableRandom random;
    private long asked;
    private long accepted;

    /** A sampler whose inputs follow from the seed and the states that it is shown. */
    public Sampler(Game<S> game, long seed) {
        this.game = game;
        random = new SplittableRandom(seed);
    }

    /** A held input or a command, or null if the game has none to give or refuses several in a row. */
    public byte @Nullable [] input(int player, Event.Kind kind, S state) {
        asked++;
        for (int draw = 0; draw < INPUT_DRAWS; draw++) {
            byte[] payload = game.sampleInput(player, kind, state, random);
            if (payload == null) {
                return null;
            }
            Sizes.check(
                    "A sample input",
                    payload.length,
                    kind == Event.Kind.HELD ? Limits.HELD_BYTES : Limits.COMMAND_BYTES);
            if (passes(() -> game.accepts(player, kind, new UnsafeBuffer(payload)))) {
                // Many games take an empty input and nothing else that is random, which exercises nothing.
                accepted += payload.length > 0 ? 1 : 0;
                return payload;
            }
        }
        return null;
    }

    /**
     * Join data.
     *
     * @throws IllegalArgumentException if the game refuses all that is drawn
     */
    public byte[] joinData() {
        for (int draw = 0; draw < JOIN_DRAWS; draw++) {
            byte[] data = Sizes.copy("Sample join data", game.sampleJoinData(random), Limits.JOIN_DATA_BYTES);
            if (passes(() -> game.acceptsJoin(new UnsafeBuffer(data)))) {
                return data;
            }
        }
        throw new IllegalArgumentException("Nobody can join: the game refused " + JOIN_DRAWS
                + " samples of join data. Make Game.sampleJoinData return what Game.acceptsJoin takes.");
    }

    /** A sentence for the developer, if fewer than one in twenty of the inputs asked for had any content. */
    public Optional<String> warning() {
        return accepted * 20 >= asked
                ? Optional.empty()
                : Optional.of("The game accepted only " + accepted + " of " + asked + " made-up inputs, not counting"
                        + " empty ones, so little of it was played. Give it real ones with Game.sampleInput.");
    }

    /** The server takes an exception for a refusal. */
    private static boolean passes(BooleanSupplier check) {
        try {
            return check.getAsBoolean();
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return false;
        }
    }
}
