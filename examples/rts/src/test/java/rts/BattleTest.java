package rts;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BattleTest {
    private static final BattleGame GAME = new BattleGame();
    private static final ServerOptions OPTIONS = ServerOptions.of(Settings.defaults());
    private static final SimulatedLink LOSSY =
            SimulatedLink.roundTrip(ofMillis(100)).withLoss(0.05);

    @Test
    void theRulesAreDeterministicThroughAFight() {
        int[] score = {0};
        DeterminismCheck.of(BattleGame::new)
                .withOptions(ServerOptions.of(Settings.defaults().with(Settings.TICK_RATE, 20)))
                .withTicks(300)
                .withDrawing(battle -> score[0] = battle.score(0))
                .run()
                .assertPassed();

        assertTrue(score[0] > 0, "the check saw no unit destroyed");
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 60})
    void onlyTheOrderedUnitsMarchAndTheyStopAtTheirPlaces(int tickRate) {
        try (var match = SimulatedMatch.host(
                GAME, ServerOptions.of(Settings.defaults().with(Settings.TICK_RATE, tickRate)), 1)) {
            Client<Battle> ann = match.join(ClientOptions.named("Ann"), LOSSY);
            ann.send(Order.MOVE.command(106, 96, 0, 1));
            match.runUntil(() -> ann.hasState() && ann.state().order(0) == Order.MOVE, ofSeconds(5));
            Duration start = match.elapsed();
            assertEquals(Math.atan2(-40, -30), ann.state().heading(0), 1e-9);

            match.runUntil(() -> ann.state().order(0) == Order.STOP, ofSeconds(10));

            assertEquals(
                    50.0 / Battle.METRES_PER_SECOND,
                    match.elapsed().minus(start).toMillis() / 1e3,
                    1);
            match.run(ofSeconds(3));
            assertEquals(
                    List.of(106.0, 96.0), List.of(ann.state().x(0), ann.state().y(0)));
            assertEquals(1, Math.hypot(ann.state().x(1) - 106, ann.state().y(1) - 96), 1e-6);
            assertEquals(140, ann.state().x(2));
        }
    }

    @Test
    void aPredictingPlayerAndALateJoinerAgreeOnAFight() {
        Settings predicting = Settings.defaults().with(Settings.PREDICTION_ENABLED, true);
        try (var match = SimulatedMatch.host(GAME, OPTIONS, 1)) {
            Client<Battle> ann = match.join(ClientOptions.named("Ann").withSettings(predicting), LOSSY);
            ann.send(Order.ATTACK.command(
                    320, 180, IntStream.range(0, Order.MAX_UNITS).toArray()));
            match.runUntil(() -> ann.hasState() && ann.confirmedState().score(1) > 0, ofSeconds(15));
            Client<Battle> bob = match.join(ClientOptions.named("Bob"), LOSSY);
            match.setAutoplay(bob, true);
            match.run(ofSeconds(3));

            match.assertInSync();
            assertTrue(bob.state().score(0) > 0);
            assertEquals(0, bob.state().score(3));
            assertTrue(ann.count(Counter.ROLLBACKS) > 0);
        }
    }

    @Test
    void ordersThatAStepCouldNotReadAreRefused() {
        byte[] good = Order.ATTACK.command(511, 0, 2499);
        byte[] unknown = good.clone();
        unknown[0] = -1;

        assertTrue(accepts(good));
        assertFalse(accepts(unknown));
        assertFalse(accepts(new byte[0]));
        assertFalse(accepts(Arrays.copyOf(good, good.length + 1)));
        assertFalse(accepts(Order.MOVE.command(512, 0, 1)));
        assertFalse(accepts(Order.MOVE.command(0, 0, 2500)));
        assertFalse(accepts(Order.MOVE.command(0, 0, new int[Order.MAX_UNITS + 1])));
    }

    private static boolean accepts(byte[] command) {
        return GAME.accepts(0, Event.Kind.COMMAND, new UnsafeBuffer(command));
    }
}
