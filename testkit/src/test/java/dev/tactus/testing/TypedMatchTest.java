package dev.tactus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Message;
import dev.tactus.game.Reason;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TypedMatchTest {
    private sealed interface Order extends Message {}

    private record Add(int amount) implements Order {}

    private record Finish() implements Order {}

    private record Keys(boolean pressed) implements Message {}

    private record Team(String name) implements Message {}

    private record Purse(int gold) implements Message {}

    private static final class Bank implements Simulation {
        int gold;
        int taps;
        int heldTicks;
        String team = "";

        Bank(Setup setup) {
            gold = setup.parameters(Purse.class).gold();
        }

        @Override
        public void step(Tick tick) {
            for (Event event : tick.events()) {
                Team joined = event.joinData(Team.class);
                team += joined == null ? "" : joined.name();
                taps += new Keys(true).equals(event.held(Keys.class)) ? 1 : 0;
                if (event.command(Order.class) instanceof Add add) {
                    gold += add.amount();
                } else if (event.command(Finish.class) != null) {
                    tick.end(new Purse(gold));
                }
            }
            heldTicks += tick.held(0, Keys.class).pressed() ? 1 : 0;
        }

        @Override
        public void save(StateWriter out) {
            out.putInt("gold", gold);
            out.putInt("taps", taps);
            out.putInt("heldTicks", heldTicks);
            out.putString("team", team);
        }

        @Override
        public void load(StateReader in) {
            gold = in.getInt("gold");
            taps = in.getInt("taps");
            heldTicks = in.getInt("heldTicks");
            team = in.getString("team");
        }
    }

    private static final Game<Bank> GAME = Game.of("bank", 1, Bank::new)
            .withCommands(Order.class)
            .withHeld(Keys.class)
            .withJoinData(Team.class);
    private static final SimulatedLink LINK = SimulatedLink.roundTrip(Duration.ofMillis(40));
    private static final Duration SECOND = Duration.ofSeconds(1);

    @Test
    void everyKindOfMessageArrivesTypedAndAMalformedOneIsRefused() {
        Map<Long, Outcome> outcomes = new HashMap<>();
        List<Purse> results = new ArrayList<>();
        ServerOptions options = ServerOptions.of(Settings.defaults()).withParameters(new Purse(100));
        try (var match = SimulatedMatch.host(GAME, options, 1)) {
            Client<Bank> ann =
                    match.join(ClientOptions.named("Ann").withJoinData(new Team("red")), LINK, new ClientListener<>() {
                        @Override
                        public void onInput(long id, Outcome outcome) {
                            outcomes.put(id, outcome);
                        }

                        @Override
                        public void onEnd(byte[] result) {
                            results.add(Message.decode(result, Purse.class));
                        }
                    });
            Client<Bank> bob = match.join(ClientOptions.named("Bob").withJoinData(new Purse(1)), LINK);
            match.run(SECOND);
            ann.hold(new Keys(true));
            long good = ann.send(new Add(20));
            long wrongType = ann.send(new Purse(5));
            long junk = ann.send(new byte[] {1, 2, 3});
            match.server().room().send(new Add(3));
            match.run(SECOND);
            ann.send(new Finish());
            match.run(SECOND);

            assertThat(List.of(good, wrongType, junk))
                    .map(outcomes::get)
                    .containsExactly(Outcome.APPLIED, Outcome.REFUSED, Outcome.REFUSED);
            assertThat(results).containsExactly(new Purse(123));
            assertThat(ann.state().team).isEqualTo("red");
            assertThat(ann.state().taps).isEqualTo(1);
            assertThat(ann.state().heldTicks).isBetween(50, 70);
            assertThat(bob.status().reason()).isEqualTo(Reason.NOT_ADMITTED);
        }
    }
}
