package dev.tactus.game;

import java.util.Objects;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Another game, with whatever a subclass overrides. It gives a game from {@link Game#of} a class of its own, which
 * {@code META-INF/services} can name. If the subclass declares another type of message, inputs must be of that type too.
 *
 * @param <S> the game's state
 */
public abstract class DelegatingGame<S extends Simulation> implements Game<S> {
    private final Game<S> game;

    /** A game that does as the given one. */
    protected DelegatingGame(Game<S> game) {
        this.game = Objects.requireNonNull(game, "game");
    }

    @Override
    public String id() {
        return game.id();
    }

    @Override
    public int version() {
        return game.version();
    }

    @Override
    public long contentHash() {
        return game.contentHash();
    }

    @Override
    public S create(Setup setup) {
        return game.create(setup);
    }

    @Override
    public int maxLocalPlayers() {
        return game.maxLocalPlayers();
    }

    @Override
    public @Nullable Class<? extends Message> commandType() {
        return game.commandType();
    }

    @Override
    public @Nullable Class<? extends Message> heldType() {
        return game.heldType();
    }

    @Override
    public @Nullable Class<? extends Message> joinDataType() {
        return game.joinDataType();
    }

    @Override
    public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
        return fitsOwnType(player, kind, payload) && game.accepts(player, kind, payload);
    }

    @Override
    public boolean acceptsJoin(DirectBuffer joinData) {
        return fitsOwnType(joinData) && game.acceptsJoin(joinData);
    }

    @Override
    public boolean acceptsSignal(int player, DirectBuffer value) {
        return game.acceptsSignal(player, value);
    }

    /** The other game's own samples come first, if they are of the right type. */
    @Override
    public byte @Nullable [] sampleInput(int player, Event.Kind kind, S state, RandomGenerator random) {
        byte[] sample = game.sampleInput(player, kind, state, random);
        return sample == null || fitsOwnType(player, kind, new UnsafeBuffer(sample))
                ? sample
                : Game.super.sampleInput(player, kind, state, random);
    }

    @Override
    public byte[] sampleJoinData(RandomGenerator random) {
        byte[] sample = game.sampleJoinData(random);
        return fitsOwnType(new UnsafeBuffer(sample)) ? sample : Game.super.sampleJoinData(random);
    }

    /** A type that the other game has too is left for it to check, so that no input is decoded twice. */
    private boolean fitsOwnType(int player, Event.Kind kind, DirectBuffer payload) {
        boolean isShared =
                kind == Event.Kind.HELD ? heldType() == game.heldType() : commandType() == game.commandType();
        return isShared || Game.super.accepts(player, kind, payload);
    }

    private boolean fitsOwnType(DirectBuffer joinData) {
        return joinDataType() == game.joinDataType() || Game.super.acceptsJoin(joinData);
    }
}
