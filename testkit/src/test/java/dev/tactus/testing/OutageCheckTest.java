package dev.tactus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import org.junit.jupiter.api.Test;

class OutageCheckTest {
    /** Its stand-in for a player whose link is down has a plan that is not saved. */
    static final class Patrol implements Simulation {
        private int place;
        private int plan;

        @Override
        public void step(Tick tick) {
            for (int i = 0; i < tick.playerCount(); i++) {
                if (!tick.isConnected(tick.player(i))) {
                    place += ++plan;
                }
            }
        }

        @Override
        public void save(StateWriter out) {
            out.putInt("place", place);
        }

        @Override
        public void load(StateReader in) {
            place = in.getInt("place");
        }
    }

    @Test
    void aFaultInTheBotThatStandsInIsFound() {
        CheckReport report = DeterminismCheck.of(() -> Game.of("patrol", 1, setup -> new Patrol()))
                .run();

        assertThat(report.problems()).extracting(Problem::field).containsExactly("place");
    }
}
