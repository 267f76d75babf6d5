package dev.tactus.fuzz;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import org.agrona.DirectBuffer;

/** A game that reads everything in a tick, and accepts any input. */
final class SumWorld implements Simulation {
    static final Game<SumWorld> GAME = Game.of("tally", 1, setup -> new SumWorld());

    /** The commands that this copy has stepped. It is not part of the state. */
    long commands;

    private long sum;

    @Override
    public void step(Tick tick) {
        sum += tick.lengthNs() + tick.timeNs() + tick.random().nextInt(tick.rate());
        for (Event event : tick.events()) {
            add(event.payload());
            commands += event.kind() == Event.Kind.COMMAND ? 1 : 0;
            sum += event.timeNs() + tick.name(event.player()).length();
        }
        for (int i = 0; i < tick.playerCount(); i++) {
            add(tick.held(tick.player(i)));
        }
    }

    @Override
    public void save(StateWriter out) {
        out.putLong("sum", sum);
    }

    @Override
    public void load(StateReader in) {
        sum = in.getLong("sum");
    }

    private void add(DirectBuffer bytes) {
        for (int i = 0; i < bytes.capacity(); i++) {
            sum += bytes.getByte(i);
        }
    }
}
