package pig;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Message;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.Tick;

/** The rules of a dice race. A roll adds to a player's pot, a one empties it, and the first to bank 10 points wins. */
@State
final class Pig implements Simulation {
    sealed interface Move extends Message {}

    record Roll() implements Move {}

    record Bank() implements Move {}

    record Winner(String name) implements Message {}

    static final Game<Pig> GAME = Game.of("pig", 1, Pig::new).withCommands(Move.class);

    final int[] pot;
    final int[] score;

    Pig(Setup setup) {
        pot = new int[setup.maxSeats()];
        score = new int[setup.maxSeats()];
    }

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            Move move = event.command(Move.class);
            int player = event.player();
            if (move == null || player == Event.SERVER) {
                continue;
            }
            String name = tick.name(player);
            if (move instanceof Roll) {
                int die = 1 + tick.random().nextInt(6);
                pot[player] = die == 1 ? 0 : pot[player] + die;
                tick.emit(name + " rolls " + die + ", pot " + pot[player]);
            } else {
                score[player] += pot[player];
                pot[player] = 0;
                tick.emit(name + " banks, score " + score[player]);
            }
            if (score[player] >= 10) {
                tick.end(new Winner(name));
                return;
            }
        }
    }
}
