package pig;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PigTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    @Test
    void theRulesAreDeterministic() {
        DeterminismCheck.of(() -> Pig.GAME).run().assertPassed();
    }

    @Test
    void theMatchBeginsOnceBothAreReadyAndEndsWhenOneHasBankedTen() {
        Settings settings = Settings.defaults().with(Settings.LOBBY_ENABLED, true);
        try (var match = SimulatedMatch.host(Pig.GAME, ServerOptions.of(settings), 42)) {
            var lossy = SimulatedLink.roundTrip(Duration.ofMillis(150)).withLoss(0.05);
            var ann = match.join(ClientOptions.named("Ann"), lossy);
            var bob = match.join(ClientOptions.named("Bob"), lossy);
            match.runUntil(() -> ann.lobby().size() == 2, LIMIT);
            ann.setReady(true);
            match.run(Duration.ofSeconds(2));
            assertEquals(Phase.WAITING, ann.status().phase());

            bob.setReady(true);
            match.runUntil(() -> ann.status().isLive(), LIMIT);
            for (int i = 0; i < 20; i++) {
                ann.send(new Pig.Roll());
                ann.send(new Pig.Bank());
            }
            match.runUntil(() -> bob.status().phase() == Phase.ENDED, LIMIT);

            assertTrue(bob.state().score[ann.player()] >= 10);
            assertEquals(0, bob.state().score[bob.player()]);
            match.assertInSync();
        }
    }
}
