package skirmish.window;

import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import skirmish.rules.SkirmishGame;

class ControlsTest {
    @Test
    void eachKeyActsForItsOwnPlayerAndTypingInTheLobbyGivesNoOrders() {
        Settings settings = Settings.defaults().with(Settings.LOBBY_ENABLED, true);
        try (var match = SimulatedMatch.host(new SkirmishGame(), ServerOptions.of(settings), 1)) {
            var couch = match.join(ClientOptions.named("Ann").withLocalPlayer("Bob"), SimulatedLink.PERFECT);
            var players = List.of(new Controls(couch, 0, "Ann"), new Controls(couch, 1, "Bob"));
            IntConsumer press = key -> {
                players.forEach(player -> player.press(key));
                match.run(ofSeconds(1));
            };
            match.runUntil(() -> couch.lobby().size() == 2, ofSeconds(5));

            press.accept(KeyEvent.VK_1); // part of a line of chat
            press.accept(KeyEvent.VK_F5);
            press.accept(KeyEvent.VK_F2);
            press.accept(KeyEvent.VK_F6);
            press.accept(KeyEvent.VK_0);

            assertEquals(
                    List.of("Ann RED BASE", "Bob BLUE BASE", "Bob BLUE ARCHER"),
                    couch.state().units.stream()
                            .map(unit -> unit.army.name + " " + unit.army.team + " " + unit.kind)
                            .toList());
        }
    }
}
