package dev.tactus.bench.load;

import dev.tactus.bench.harness.ChecksumSimulation;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import java.util.random.RandomGenerator;

/** A game whose rules cost next to nothing, but whose hash depends on every byte of every input. */
public record ChecksumGame() implements Game<ChecksumSimulation> {
    private static final int HELD_BYTES = 4;
    private static final int COMMAND_BYTES = 8;

    @Override
    public String id() {
        return "light";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public ChecksumSimulation create(Setup setup) {
        return new ChecksumSimulation();
    }

    @Override
    public byte[] sampleInput(int player, Event.Kind kind, ChecksumSimulation state, RandomGenerator random) {
        byte[] payload = new byte[kind == Event.Kind.HELD ? HELD_BYTES : COMMAND_BYTES];
        random.nextBytes(payload);
        return payload;
    }
}
