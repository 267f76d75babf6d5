package dev.tactus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Game;
import dev.tactus.game.Inexact;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class InexactCheckTest {
    /** Its speed is hidden state, which a load loses. */
    static class Cart implements Simulation {
        long place;
        long speed;

        @Override
        public void step(Tick tick) {
            speed += tick.eventCount();
            place += speed;
        }

        @Override
        public void save(StateWriter out) {
            out.putLong("place", place);
        }

        @Override
        public void load(StateReader in) {
            place = in.getLong("place");
            speed = 0;
        }
    }

    static class InexactCart extends Cart implements Inexact {}

    static class StaleCart extends InexactCart {
        @Override
        public void load(StateReader in) {
            place = in.getLong("place");
        }
    }

    static class LocalCart extends InexactCart {
        @Override
        public void step(Tick tick) {
            super.step(tick);
            place += "I".toLowerCase(Locale.getDefault()).charAt(0);
        }
    }

    @Test
    void anUndeclaredGameIsToldOfInexact() {
        assertThat(check(() -> Game.of("cart", 1, setup -> new Cart())).problems())
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains("implement Inexact"));
    }

    @Test
    void aLoadThatKeepsHiddenStateIsFoundAfterTheFirstReload() {
        assertThat(check(() -> Game.of("cart", 1, setup -> new StaleCart())).problems())
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.kind()).isEqualTo(Problem.Kind.LOAD);
                    assertThat(problem.tick()).isEqualTo(61);
                    assertThat(problem.field()).isEqualTo("place");
                });
    }

    @Test
    void aDeclaredGamePassesHereAndIsStillPlayedInOtherJvms() {
        CheckReport report = check(() -> Game.of("cart", 1, setup -> new LocalCart()));

        assertThat(report.ticks()).isEqualTo(200);
        assertThat(report.problems()).extracting(Problem::kind).containsExactly(Problem.Kind.OTHER_JVM);
    }

    private static CheckReport check(DeterminismCheck.GameSource<Cart> source) {
        return DeterminismCheck.of(source).withTicks(200).run();
    }
}
