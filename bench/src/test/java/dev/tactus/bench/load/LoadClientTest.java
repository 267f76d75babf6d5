package dev.tactus.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.harness.RowProblems;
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
class LoadClientTest {
    private static final long MS = 1_000_000;

    private final LoadRecorder recorder = new LoadRecorder();
    private long nowNs;

    @Test
    void everyInputAfterTheMarkIsTimedAndAGoodMatchHasNoProblem() {
        LoadResult result = play(new ChecksumGame(), 0, true);

        assertThat(result.problem()).isEmpty();
        assertThat(result.latencyNs().getTotalCount()).isBetween(120L, 180L);
        assertThat(result.latencyNs().getTotalCount())
                .isEqualTo(result.sendLagNs().getTotalCount());
        assertThat(result.latencyNs().getMaxValue()).isLessThan(25 * MS);
    }

    @Test
    void aStallOfTheLoadCountsAgainstTheInputsThatFellDueInIt() {
        LoadResult result = play(new ChecksumGame(), 240 * MS, true);

        assertThat(result.sendLagNs().getMaxValue()).isGreaterThan(100 * MS);
        assertThat(result.latencyNs().getMaxValue()).isGreaterThan(100 * MS);
    }

    @Test
    void anInputThatNeverComesBackIsLost() {
        assertThat(play(new ChecksumGame(), 0, false).problem()).contains("inputs lost: ");
    }

    @Test
    void aDesyncIsReported() {
        int[] copies = {0};
        Game<Drifting> game = Game.of("drifting", 1, setup -> new Drifting(copies[0]++));

        assertThat(play(game, 0, true).problem()).matches(RowProblems::hasDesync);
    }

    private <S extends Simulation> LoadResult play(Game<S> game, long stallNs, boolean ticksToTheEnd) {
        ServerOptions options = ServerOptions.of(Settings.defaults().with(Settings.REPORT_DIRECTORY, Optional.empty()));
        try (OfflineMatch<S> match =
                new OfflineMatch<>(game, options, new ServerListener<>() {}, () -> nowNs, ns -> nowNs += ns)) {
            ClientOptions who = ClientOptions.named("Ada").withSettings(options.settings());
            LoadClient<S> player = new LoadClient<>(
                    listener -> match.join(who, listener),
                    new Sampler<>(game, 1),
                    new SplittableRandom(1),
                    recorder,
                    () -> nowNs);
            run(player, 1000);
            recorder.mark(nowNs);
            for (int second = 0; second < 10; second++) {
                nowNs += stallNs;
                run(player, 1000);
            }
            if (!ticksToTheEnd) {
                match.server().room().pause();
                run(player, 1000);
            }
            player.stopInputs();
            run(player, 100);
            player.leave();
            return recorder.close(TrafficTotals.NONE, new TrafficTotals(nowNs, 0, 0, 0));
        }
    }

    private void run(LoadClient<?> player, int millis) {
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
