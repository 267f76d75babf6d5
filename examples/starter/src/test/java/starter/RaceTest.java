package starter;

import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RaceTest {
    @Test
    void theRulesAreDeterministic() {
        DeterminismCheck.of(Race.Rules::new).run().assertPassed();
    }

    @Test
    void fourPlayersFinishARaceOverALossyLink() {
        try (var match = SimulatedMatch.host(Race.GAME, ServerOptions.of(Settings.defaults()), 42)) {
            var lossy = SimulatedLink.roundTrip(Duration.ofMillis(150)).withLoss(0.05);
            var players = Stream.of("Ann", "Bob", "Cy", "Di")
                    .map(name -> match.join(ClientOptions.named(name), lossy))
                    .toList();
            players.forEach(player -> match.setAutoplay(player, true));
            match.runUntil(() -> players.get(0).status().phase() == Status.Phase.ENDED, Duration.ofSeconds(30));
            match.assertInSync();
        }
    }
}
