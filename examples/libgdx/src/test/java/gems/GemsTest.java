package gems;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The rules and the view need no window, so they are tested on the simulated network. */
class GemsTest {
    private static final Duration FRAME = Duration.ofMillis(10);
    private static final SimulatedLink SLOW = SimulatedLink.roundTrip(Duration.ofMillis(200));
    private static final byte[] RIGHT = {Gems.RIGHT};

    private final SimulatedMatch<Gems> match = SimulatedMatch.host(Gems.GAME, ServerOptions.of(Settings.defaults()), 1);
    private final View view = new View();

    @AfterEach
    void close() {
        match.close();
    }

    private Client<Gems> join(String name, View listener) {
        Settings settings = Settings.defaults().with(Settings.PREDICTION_ENABLED, true);
        Client<Gems> client = match.join(ClientOptions.named(name).withSettings(settings), SLOW, listener);
        match.run(Duration.ofSeconds(4));
        return client;
    }

    /** Plays a frame, and returns where the viewer draws a player in it. */
    private float drawnX(Client<Gems> viewer, int player) {
        match.run(FRAME);
        view.update((float) viewer.tickFraction(), FRAME.toMillis() / 1000f);
        return view.sprites.get(player).drawn.x;
    }

    @Test
    void theRulesAreDeterministic() {
        DeterminismCheck.of(() -> Gems.GAME).run().assertPassed();
    }

    @Test
    void aKeyShowsBeforeTheServerHasConfirmedIt() {
        Client<Gems> ann = join("Ann", view);
        float start = drawnX(ann, ann.player());

        ann.hold(RIGHT);
        match.run(Duration.ofMillis(60));

        assertTrue(drawnX(ann, ann.player()) > start + 1);
        assertEquals(start, ann.confirmedState().skaters[ann.player()].x);
    }

    @Test
    void aMispredictedPlayerSlidesToTheRightPlace() {
        Client<Gems> ann = join("Ann", view);
        Client<Gems> bob = join("Bob", new View());
        float drawn = drawnX(ann, bob.player());
        float longestStep = 0;

        bob.hold(RIGHT);
        for (int frame = 0; frame < 300; frame++) {
            if (frame == 50) {
                bob.hold(new byte[1]);
            }
            float before = drawn;
            drawn = drawnX(ann, bob.player());
            longestStep = Math.max(longestStep, Math.abs(drawn - before));
        }

        assertTrue(ann.count(Counter.ROLLBACKS) > 0);
        assertTrue(longestStep < 10, "jumped by " + longestStep);
        assertEquals(bob.confirmedState().skaters[bob.player()].x, drawn, 0.01);
        match.assertInSync();
    }
}
