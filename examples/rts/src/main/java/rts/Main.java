package rts;

import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.Costs;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what the battle costs on this machine, then plays it among four predicting players on a bad network. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Costs costs = DeterminismCheck.of(BattleGame::new).withTicks(6000).measure();
        System.out.printf("%,d units in %,d bytes of state. Medians:%n", Units.COUNT, costs.stateBytes());
        print("tick", costs.step());
        print("hash", costs.hash());
        print("save", costs.save());
        print("load", costs.load());
        print("copy", costs.copy());
        print("rollback of " + costs.rollbackTicks() + " ticks", costs.rollback());

        Settings settings = Settings.defaults().with(Settings.PREDICTION_ENABLED, true);
        try (var match = SimulatedMatch.host(new BattleGame(), ServerOptions.of(settings), 1)) {
            var link = SimulatedLink.roundTrip(Duration.ofMillis(100)).withLoss(0.05);
            List<Client<Battle>> players = Stream.of("Ann", "Bob", "Cy", "Di")
                    .map(name -> match.join(ClientOptions.named(name).withSettings(settings), link))
                    .toList();
            players.forEach(player -> match.setAutoplay(player, true));
            match.run(Duration.ofSeconds(15));
            match.assertInSync();
            Client<Battle> first = players.get(0);
            System.out.printf(
                    "All agree at tick %d, after %d rollbacks. Units destroyed by each army: %s%n",
                    first.confirmedTick(),
                    first.count(Counter.ROLLBACKS),
                    IntStream.range(0, Battle.ARMIES)
                            .mapToObj(first.confirmedState()::score)
                            .toList());
        }
    }

    private static void print(String work, Duration time) {
        System.out.printf("  %-22s%,8.0f us%n", work, time.toNanos() / 1e3);
    }
}
