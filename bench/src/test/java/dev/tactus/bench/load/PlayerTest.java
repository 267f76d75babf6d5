package dev.tactus.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.rig.Problems;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.internal.sample.Sampler;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A player against the real engine in memory, on a fake clock. */
class PlayerTest {
    private static final long MS = 1_000_000;

    private final Books books = new Books();
    private long nowNs;

    @Test
    void everyInputAfterTheMarkIsTimedAndAGoodMatchHasNoProblem() {
        Tally tally = play(new LightGame(), 0, true);

        assertThat(tally.problem()).isEmpty();
        assertThat(tally.latencyNs().getTotalCount()).isBetween(120L, 180L);
        assertThat(tally.latencyNs().getTotalCount())
                .isEqualTo(tally.sendLagNs().getTotalCount());
        assertThat(tally.latencyNs().getMaxValue()).isLessThan(25 * MS);
    }

    @Test
    void aStallOfTheLoadCountsAgainstTheInputsThatFellDueInIt() {
        Tally tally = play(new LightGame(), 240 * MS, true);

        assertThat(tally.sendLagNs().getMaxValue()).isGreaterThan(100 * MS);
        assertThat(tally.latencyNs().getMaxValue()).isGreaterThan(100 * MS);
    }

    @Test
    void anInputThatNeverComesBackIsLost() {
        assertThat(play(new LightGame(), 0, false).problem()).contains("inputs lost: ");
    }

    @Test
    void aDesyncIsReported() {
        int[] copies = {0};
        Game<Drifting> game = Game.of("drifting", 1, setup -> new Drifting(copies[0]++));

        assertThat(play(game, 0, true).problem()).matches(Problems::hasDesync);
    }

    private <S extends Simulation> Tally play(Game<S> game, long stallNs, boolean ticksToTheEnd) {
        ServerOptions options = ServerOptions.of(Settings.defaults().with(Settings.REPORT_DIRECTORY, Optional.empty()));
        try (OfflineMatch<S> match =
                new OfflineMatch<>(game, options, new ServerListener<>() {}, () -> nowNs, ns -> nowNs += ns)) {
            ClientOptions who = ClientOptions.named("Ada").withSettings(options.settings());
            Player<S> player = new Player<>(
                    listener -> match.join(who, listener),
                    new Sampler<>(game, 1),
                    new SplittableRandom(1),
                    books,
                    () -> nowNs);
            run(player, 1000);
            books.mark(nowNs);
            for (int second = 0; second < 10; second++) {
                nowNs += stallNs;
                run(player, 1000);
            }
            if (!ticksToTheEnd) {
                match.server().room().pause();
                run(player, 1000);
            }
            player.rest();
            run(player, 100);
            player.leave();
            return books.close(nowNs, 0, 0, 0);
        }
    }

    private void run(Player<?> player, int millis) {
        for (int i = 0; i < millis; i++) {
            nowNs += MS;
            player.cycle();
        }
    }

    /** Each copy steps differently. */
    private static final class Drifting implements Simulation {
        private final int copy;
        private long sum;

        Drifting(int copy) {
            this.copy = copy;
        }

        @Override
        public void step(Tick tick) {
            sum += copy;
        }

        @Override
        public void save(StateWriter out) {
            out.putLong("sum", sum);
        }

        @Override
        public void load(StateReader in) {
            sum = in.getLong("sum");
        }
    }
}
