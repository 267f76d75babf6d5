package dev.tactus.testing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.FaultyWorld.Fault;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulatedMatchTest {
    private static final Game<FaultyWorld> GAME = FaultyWorld.game(Fault.NONE);
    private static final ServerOptions OPTIONS = ServerOptions.of(Settings.defaults());
    private static final SimulatedLink LOSSY = SimulatedLink.roundTrip(ofMillis(100))
            .withLoss(0.05)
            .withJitter(ofMillis(10))
            .withReordering(0.02, ofMillis(30))
            .withDuplication(0.02)
            .withBursts(ofSeconds(3), ofMillis(50))
            .withBandwidth(1_000_000, ofMillis(200));

    @Test
    void fourPlayersAgreeOverALossyLinkAndASeedRepeatsTheRun() {
        assertThat(stoneAfterPlay(1)).isPositive().isEqualTo(stoneAfterPlay(1)).isNotEqualTo(stoneAfterPlay(2));
    }

    @Test
    void aDesyncFailsWithItsFieldsThoughItWasRepairedAndTheListenerStillHears() {
        List<DesyncReport> heard = new ArrayList<>();
        try (var match = SimulatedMatch.host(GAME, OPTIONS, 1)) {
            match.join(ClientOptions.named("Ann"), LOSSY);
            Client<FaultyWorld> bob = match.join(ClientOptions.named("Bob"), LOSSY, new ClientListener<>() {
                @Override
                public void onRepair(DesyncReport report) {
                    heard.add(report);
                }
            });
            match.assertInSync();
            bob.state().stone++;

            assertThatThrownBy(match::assertInSync)
                    .hasMessageContainingAll("Bob was out of sync", "stone: 1 here, 0 on the server")
                    .hasMessageNotContaining("Ann");
            assertThat(heard)
                    .singleElement()
                    .satisfies(report -> assertThat(report.file()).isEmpty());
        }
    }

    @Test
    void aMatchThatNobodyPlaysIsNotInSync() {
        try (var match = SimulatedMatch.host(GAME, OPTIONS, 1)) {
            assertThatThrownBy(match::assertInSync).hasMessageContaining("No client");
            Client<FaultyWorld> ann = match.join(ClientOptions.named("Ann"), SimulatedLink.CUT);

            assertThatThrownBy(() -> match.runUntil(ann::hasState, ofSeconds(2)))
                    .isInstanceOf(AssertionError.class);
            assertThatThrownBy(match::assertInSync).hasMessageContaining("Ann is not in the match");
        }
    }

    @Test
    void outagesStallsCrashesAndPausesLeaveTheRestInSync() {
        try (var match = SimulatedMatch.host(GAME, OPTIONS, 1)) {
            Client<FaultyWorld> ann = match.join(ClientOptions.named("Ann"), LOSSY);
            Client<FaultyWorld> bob = match.join(ClientOptions.named("Bob"), LOSSY);
            match.setAutoplay(ann, true);
            match.run(ofSeconds(2));
            match.setLink(ann, SimulatedLink.CUT);
            match.stall(bob, ofSeconds(5));
            long stalledAt = bob.tick();
            match.run(ofSeconds(3));
            assertThat(bob.tick()).isEqualTo(stalledAt);
            match.setLink(ann, SimulatedLink.PERFECT);
            match.crash(bob);
            match.setAutoplay(ann, false);

            match.assertInSync();
            assertThat(ann.count(Counter.RECONNECTS)).isPositive();
            long[] dug = ann.state().dug.clone();
            match.run(ofSeconds(2));
            assertThat(ann.state().dug).isEqualTo(dug);
            match.server().room().pause();
            match.assertInSync();
        }
    }

    @Test
    void whatTheGameThrowsReachesTheTest() {
        assertThatThrownBy(() -> {
                    try (var match = SimulatedMatch.host(FaultyWorld.game(Fault.THROWS), OPTIONS, 1)) {
                        match.join(ClientOptions.named("Ann"), LOSSY);
                        match.run(ofSeconds(2));
                    }
                })
                .hasStackTraceContaining("cave-in");
    }

    private static long stoneAfterPlay(long seed) {
        try (var match = SimulatedMatch.host(GAME, OPTIONS, seed)) {
            Settings predicting = Settings.defaults().with(Settings.PREDICTION_ENABLED, true);
            for (String name : List.of("Ann", "Bob", "Cy", "Di")) {
                match.setAutoplay(match.join(ClientOptions.named(name).withSettings(predicting), LOSSY), true);
            }
            Client<FaultyWorld> watcher = match.join(ClientOptions.named("Eve").asSpectator(), LOSSY);
            assertThatIllegalStateException().isThrownBy(() -> match.setAutoplay(watcher, true));
            match.run(ofSeconds(5));
            assertThat(match.elapsed()).isEqualTo(ofSeconds(5));
            match.assertInSync();
            return watcher.state().stone;
        }
    }
}
