package dev.tactus.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Games that a check would pass if it only compared simulations of one match with each other. */
class CheckCoverageTest {
    /** What players can do in a lobby that only a specific command leaves, which random bytes never form. */
    enum Waiting {
        NOTHING,
        TOGGLE_READY,
        CHAT,
        OVER
    }

    enum Leak {
        /** Written at the end of a match, and read when the next is made. */
        LAST_SCORE,
        /** Overwritten by each match that is made, and read in every step. */
        CURRENT_SEED,
        /** Computed from the first match that the JVM plays. */
        CACHED_SEED,
        CACHED_TICK_LENGTH
    }

    @ParameterizedTest
    @EnumSource(names = {"NOTHING", "TOGGLE_READY", "CHAT"})
    void aGameThatStaysInItsLobbyDoesNotPass(Waiting waiting) {
        CheckReport report = lobby(waiting);

        assertThat(report.problems()).isEmpty();
        assertThat(report.movedFields()).doesNotContain("ticks", "joins");
        assertThatThrownBy(report::assertPassed)
                .hasMessageContainingAll("hardly moved", "Never changed: started", "gold", "Game.sampleInput");
    }

    @Test
    void aGameInPlayPassesAndItsReportSaysWhatWasReached() {
        CheckReport report = lobby(Waiting.OVER);

        report.assertPassed();
        assertThat(report.movedFields()).containsExactly("lobby", "players[].gold");
        assertThat(report.unchangedFields()).containsExactly("started");
    }

    @Test
    void aLoadThatASaveFileWouldRefuseIsFoundBeforeThereIsOne() {
        CheckReport report = DeterminismCheck.of(() -> Game.of("misnamed", 1, setup -> new Misnamed()))
                .withTicks(10)
                .run();

        assertThat(report.problems()).singleElement().asString().contains("gold", "coins");
    }

    @ParameterizedTest
    @EnumSource
    void stateThatLeaksBetweenMatchesIsFound(Leak leak) {
        CheckReport report = DeterminismCheck.of(() -> Game.of("leaky", 1, setup -> new Leaky(leak, setup)))
                .withTicks(100)
                .run();

        assertThat(report.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.kind()).as("%s", problem).isEqualTo(Problem.Kind.LEAK);
            assertThat(problem.field()).isEqualTo("score");
        });
    }

    private static CheckReport lobby(Waiting waiting) {
        return DeterminismCheck.of(() -> Game.of("lobby", 1, setup -> new Lobby(waiting)))
                .run();
    }

    private static final class Lobby implements Simulation {
        private final Waiting waiting;
        private final int[] gold = {5, 5, 5, 5};
        private boolean started;
        private int ticks;
        private int joins;
        private int lobby;

        Lobby(Waiting waiting) {
            this.waiting = waiting;
            started = waiting == Waiting.OVER;
            if (waiting == Waiting.CHAT) {
                Arrays.fill(gold, 0);
            }
        }

        @Override
        public void step(Tick tick) {
            ticks++;
            for (Event event : tick.events()) {
                joins += event.kind() == Event.Kind.JOINED ? 1 : 0;
                if (event.kind() == Event.Kind.COMMAND) {
                    gold[event.player()] += started ? 1 : 0;
                    lobby = switch (waiting) {
                        case NOTHING -> 0;
                        case TOGGLE_READY -> lobby ^ (1 << event.player());
                        case CHAT, OVER -> lobby + 1;
                    };
                }
            }
        }

        @Override
        public void save(StateWriter out) {
            out.putBoolean("started", started);
            out.putInt("ticks", ticks);
            out.putInt("joins", joins);
            out.putInt("lobby", lobby);
            for (int player = 0; player < gold.length; player++) {
                out.begin("players", player);
                out.putInt("gold", gold[player]);
                out.end();
            }
        }

        @Override
        public void load(StateReader in) {
            started = in.getBoolean("started");
            ticks = in.getInt("ticks");
            joins = in.getInt("joins");
            lobby = in.getInt("lobby");
            for (int player = 0; player < gold.length; player++) {
                gold[player] = in.getInt("gold");
            }
        }
    }

    private static final class Leaky implements Simulation {
        private static final Map<Leak, Long> SHARED = new EnumMap<>(Leak.class);

        private final Leak leak;
        private long score;

        Leaky(Leak leak, Setup setup) {
            this.leak = leak;
            switch (leak) {
                case LAST_SCORE -> score = SHARED.getOrDefault(leak, 0L);
                case CURRENT_SEED -> SHARED.put(leak, setup.seed());
                case CACHED_SEED -> score = SHARED.computeIfAbsent(leak, unused -> setup.seed());
                case CACHED_TICK_LENGTH -> score = 0;
            }
        }

        @Override
        public void step(Tick tick) {
            tick.events().forEach(event -> score++);
            if (leak == Leak.CURRENT_SEED || leak == Leak.CACHED_TICK_LENGTH) {
                score += SHARED.computeIfAbsent(leak, unused -> tick.lengthNs());
            } else if (leak == Leak.LAST_SCORE && tick.number() == 40) {
                SHARED.put(leak, score);
                tick.end(new byte[0]);
            }
        }

        @Override
        public void save(StateWriter out) {
            out.putLong("score", score);
        }

        @Override
        public void load(StateReader in) {
            score = in.getLong("score");
        }
    }

    private static final class Misnamed implements Simulation {
        @Override
        public void step(Tick tick) {}

        @Override
        public void save(StateWriter out) {
            out.putInt("gold", 7);
        }

        @Override
        public void load(StateReader in) {
            in.getInt("coins");
        }
    }
}
