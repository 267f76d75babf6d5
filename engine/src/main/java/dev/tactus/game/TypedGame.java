package dev.tactus.game;

import dev.tactus.internal.message.MessageCodec;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Another game with the types of its messages. What that game refuses stays refused. */
record TypedGame<S extends Simulation>(
        Game<S> game,
        @Nullable Class<? extends Message> commandType,
        @Nullable Class<? extends Message> heldType,
        @Nullable Class<? extends Message> joinDataType)
        implements Game<S> {
    /** The type itself, unless it cannot be a message. */
    static Class<? extends Message> checked(Class<? extends Message> type) {
        MessageCodec.of(type);
        return type;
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
    public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
        return Game.super.accepts(player, kind, payload) && game.accepts(player, kind, payload);
    }

    @Override
    public boolean acceptsJoin(DirectBuffer joinData) {
        return Game.super.acceptsJoin(joinData) && game.acceptsJoin(joinData);
    }

    @Override
    public boolean acceptsSignal(int player, DirectBuffer value) {
        return game.acceptsSignal(player, value);
    }

    /** The other game's own samples come first, if they are of the right type. */
    @Override
    public byte @Nullable [] sampleInput(int player, Event.Kind kind, S state, RandomGenerator random) {
        byte[] own = game.sampleInput(player, kind, state, random);
        return own == null || Game.super.accepts(player, kind, new UnsafeBuffer(own))
                ? own
                : Game.super.sampleInput(player, kind, state, random);
    }

    @Override
    public byte[] sampleJoinData(RandomGenerator random) {
        byte[] own = game.sampleJoinData(random);
        return Game.super.acceptsJoin(new UnsafeBuffer(own)) ? own : Game.super.sampleJoinData(random);
    }
}
