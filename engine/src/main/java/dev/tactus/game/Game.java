package dev.tactus.game;

import dev.tactus.internal.message.MessageCodec;
import java.util.Objects;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Names a game and makes its simulations. A server admits only clients whose id, version and content hash equal its
 * own.
 *
 * <p>The engine calls it from several threads, also at the same time, so it is best without state. A buffer that it is
 * given is only to read, and valid during the call.
 *
 * @param <S> the game's state
 */
public interface Game<S extends Simulation> {
    /** A game with no content hash that accepts every input. */
    static <S extends Simulation> Game<S> of(String id, int version, Function<Setup, S> factory) {
        Objects.requireNonNull(id, "id");
        Objects.requireNonNull(factory, "factory");
        return new Game<>() {
            @Override
            public String id() {
                return id;
            }

            @Override
            public int version() {
                return version;
            }

            @Override
            public S create(Setup setup) {
                return factory.apply(setup);
            }
        };
    }

    /** The game's name on the wire: 1 to {@link Limits#NAME_BYTES} bytes of UTF-8. */
    String id();

    /** Raise this whenever the rules or the saved fields change. */
    int version();

    /** A hash of whatever data files the rules depend on. */
    default long contentHash() {
        return 0;
    }

    /**
     * Makes the state before the first tick. A client calls this too, and then {@link Simulation#load}. The result must
     * depend on {@code setup} alone, and be a new object each time. What it throws comes out of the call that hosts,
     * opens the room or polls the client; for a room's later matches it counts as a failed step.
     */
    S create(Setup setup);

    /**
     * How many players may share one client, from 1 to {@link Limits#LOCAL_PLAYERS}. A client with more is refused, and a
     * world keeps no more seats than this for one key. With the default of 1, nobody can fill a duel alone.
     */
    default int maxLocalPlayers() {
        return 1;
    }

    /**
     * This game with another {@link #maxLocalPlayers}.
     *
     * @throws IllegalArgumentException unless the number is from 1 to {@link Limits#LOCAL_PLAYERS}
     */
    default Game<S> withLocalPlayers(int max) {
        if (max < 1 || max > Limits.LOCAL_PLAYERS) {
            throw new IllegalArgumentException(
                    "A game takes from 1 to " + Limits.LOCAL_PLAYERS + " local players, not " + max);
        }
        return new DelegatingGame<>(this) {
            @Override
            public int maxLocalPlayers() {
                return max;
            }
        };
    }

    /** The type of players' commands, or null if they are plain bytes. {@link #accepts} refuses all others. */
    default @Nullable Class<? extends Message> commandType() {
        return null;
    }

    /** As {@link #commandType}, for held inputs. A player may also hold nothing. */
    default @Nullable Class<? extends Message> heldType() {
        return null;
    }

    /** As {@link #commandType}, for join data. A player may also give none, if the type has a default. */
    default @Nullable Class<? extends Message> joinDataType() {
        return null;
    }

    /**
     * This game with a {@link #commandType}.
     *
     * @throws IllegalArgumentException if the type cannot be a {@link Message}
     */
    default Game<S> withCommands(Class<? extends Message> type) {
        return new TypedGame<>(this, TypedGame.checked(type), heldType(), joinDataType());
    }

    /** As {@link #withCommands}, for the {@link #heldType}. */
    default Game<S> withHeld(Class<? extends Message> type) {
        return new TypedGame<>(this, commandType(), TypedGame.checked(type), joinDataType());
    }

    /** As {@link #withCommands}, for the {@link #joinDataType}. */
    default Game<S> withJoinData(Class<? extends Message> type) {
        return new TypedGame<>(this, commandType(), heldType(), TypedGame.checked(type));
    }

    /**
     * Decides on the server whether an input enters a bundle. A refused input is reported to its sender, and so is one
     * for which this method throws. Refuse whatever {@link Simulation#step} could not read: any client can send any
     * bytes. Called on the network thread, so it must be quick and cannot see the state. A predicting client also asks
     * it about its own inputs, on the game's thread.
     *
     * <p>The default takes a valid message of the declared type, or anything if none is declared. A game that declares
     * types and overrides this method calls {@code Game.super.accepts} first.
     *
     * @param kind {@link Event.Kind#HELD} or {@link Event.Kind#COMMAND}
     */
    default boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
        return kind == Event.Kind.HELD
                ? payload.capacity() == 0 || isOfType(payload, heldType())
                : isOfType(payload, commandType());
    }

    /**
     * As {@link #accepts}, for the join data of a player who asks to be admitted. One whose data is refused is told
     * {@link Reason#NOT_ADMITTED}.
     */
    default boolean acceptsJoin(DirectBuffer joinData) {
        Class<? extends Message> type = joinDataType();
        if (type != null && joinData.capacity() == 0) {
            return MessageCodec.of(type).hasDefault();
        }
        return isOfType(joinData, type);
    }

    /**
     * As {@link #accepts}, for a signal, which is never empty. A refused one is dropped, and its sender is not told.
     */
    default boolean acceptsSignal(int player, DirectBuffer value) {
        return true;
    }

    /**
     * Makes up an input such as a player might give now, for the tools and tests that play a game without people. A
     * real match never calls it. The tool picks the times, and drops what {@link #accepts} refuses. The default is a
     * random message of the declared type. Without a type it is a few random bytes, which reach little of a game that
     * checks its inputs.
     *
     * @param kind {@link Event.Kind#HELD} or {@link Event.Kind#COMMAND}
     * @param state only to read, during the call, on the thread that steps it
     * @param random the tool's own seeded generator, which is no part of the state
     * @return the payload, or null if the player has nothing of this kind to give
     */
    default byte @Nullable [] sampleInput(int player, Event.Kind kind, S state, RandomGenerator random) {
        return kind == Event.Kind.HELD
                ? sample(heldType(), Limits.HELD_BYTES, random)
                : sample(commandType(), Limits.COMMAND_BYTES, random);
    }

    /** As {@link #sampleInput}, for the join data that {@link #acceptsJoin} checks. */
    default byte[] sampleJoinData(RandomGenerator random) {
        return sample(joinDataType(), Limits.JOIN_DATA_BYTES, random);
    }

    private static boolean isOfType(DirectBuffer payload, @Nullable Class<? extends Message> type) {
        return type == null || Message.isValid(payload, type);
    }

    private static byte[] sample(@Nullable Class<? extends Message> type, int maxBytes, RandomGenerator random) {
        if (type == null) {
            return randomBytes(random);
        }
        MessageCodec codec = MessageCodec.of(type);
        return codec.encode(codec.random(random, maxBytes));
    }

    /** Games mostly read short payloads of small numbers, so those come most often. */
    private static byte[] randomBytes(RandomGenerator random) {
        byte[] bytes = new byte[random.nextInt(random.nextBoolean() ? 5 : 33)];
        int bound = random.nextBoolean() ? 4 : 256;
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) random.nextInt(bound);
        }
        return bytes;
    }
}
