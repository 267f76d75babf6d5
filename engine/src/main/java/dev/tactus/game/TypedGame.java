package dev.tactus.game;

import dev.tactus.internal.message.MessageCodec;
import org.jspecify.annotations.Nullable;

/** Another game with the types of its messages. */
final class TypedGame<S extends Simulation> extends DelegatingGame<S> {
    private final @Nullable Class<? extends Message> commandType;
    private final @Nullable Class<? extends Message> heldType;
    private final @Nullable Class<? extends Message> joinDataType;

    TypedGame(
            Game<S> game,
            @Nullable Class<? extends Message> commandType,
            @Nullable Class<? extends Message> heldType,
            @Nullable Class<? extends Message> joinDataType) {
        super(game);
        this.commandType = commandType;
        this.heldType = heldType;
        this.joinDataType = joinDataType;
    }

    /** The type itself, unless it cannot be a message. */
    static Class<? extends Message> checked(Class<? extends Message> type) {
        MessageCodec.of(type);
        return type;
    }

    @Override
    public @Nullable Class<? extends Message> commandType() {
        return commandType;
    }

    @Override
    public @Nullable Class<? extends Message> heldType() {
        return heldType;
    }

    @Override
    public @Nullable Class<? extends Message> joinDataType() {
        return joinDataType;
    }
}
