package dev.tactus.bench.load;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;

/** A game in which each player numbers their commands from 1. Its state counts those that came out of turn. */
public final class NumberedCommands implements Simulation {
    /** The most players at a time. */
    public static final int SEATS = 64;

    /** Its rules. */
    public static final Game<NumberedCommands> GAME = new Game<>() {
        @Override
        public String id() {
            return "numbered";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public NumberedCommands create(Setup setup) {
            return new NumberedCommands(setup.maxSeats());
        }
    };

    private final long[] lastNumbers;
    private long outOfTurn;

    private NumberedCommands(int seats) {
        lastNumbers = new long[seats];
    }

    /** How often a command was missing or came again. */
    public long outOfTurn() {
        return outOfTurn;
    }

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            if (event.kind() == Event.Kind.JOINED) {
                lastNumbers[event.player()] = 0;
            } else if (event.kind() == Event.Kind.COMMAND) {
                long number = event.payload().getLong(0);
                outOfTurn += number == lastNumbers[event.player()] + 1 ? 0 : 1;
                lastNumbers[event.player()] = number;
            }
        }
    }

    @Override
    public void save(StateWriter out) {
        out.putLongs("lastNumbers", lastNumbers, 0, lastNumbers.length);
        out.putLong("outOfTurn", outOfTurn);
    }

    @Override
    public void load(StateReader in) {
        in.getLongs("lastNumbers", lastNumbers, 0, lastNumbers.length);
        outOfTurn = in.getLong("outOfTurn");
    }
}
