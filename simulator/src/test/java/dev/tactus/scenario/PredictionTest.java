package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.MS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictionTest {
    private static final Conditions FAR = Conditions.roundTrip(ofMillis(150));
    private static final Settings PREDICTING = ServerFixture.DEFAULTS.with(Settings.PREDICTION_ENABLED, true);
    private static final long TICK_NS = 1000 * MS / 60;

    private ServerFixture fixture = new ServerFixture();

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.05})
    void anInputShowsWithinATickHoweverFarTheServerIs(double loss) {
        ScenarioClient ann = predicting(FAR.withJitter(ofMillis(2)).withLoss(loss));
        ScenarioClient bob = fixture.join("Bob");

        Map<Long, Long> sentNs = play(ann, bob, 600);

        assertThat(ann.predictedNs).containsOnlyKeys(sentNs.keySet());
        long slow = sentNs.keySet().stream()
                .filter(id -> ann.predictedNs.get(id) - sentNs.get(id) > TICK_NS + 2 * MS)
                .count();
        assertThat(slow).isLessThanOrEqualTo(6);
        assertThat(missedTicks(ann)).isLessThanOrEqualTo(loss == 0 ? 6 : 30);
        assertThat(ann.client.count(Counter.ROLLBACKS)).isGreaterThan(100);
        fixture.assertAgree(ann, bob);
    }

    @Test
    void ownInputsAloneNeedNoRollbackAndShowWhatIsLaterConfirmed() {
        ScenarioClient ann = predicting(FAR);
        long from = ann.client.tick();

        play(ann, null, 200);

        assertThat(ann.corrections).isEmpty();
        assertThat(missedTicks(ann)).isZero();
        assertThat(ann.client.tick() - ann.client.confirmedTick()).isBetween(9L, 11L);
        for (long tick = from; tick <= ann.client.confirmedTick(); tick++) {
            assertThat(ann.shown.get(tick)).as("tick %d", tick).isEqualTo(ann.confirmed.get(tick));
        }
    }

    @Test
    void aimHoldsOnAnAsymmetricPathWithADriftingClockAndAnInputDelay() {
        fixture = new ServerFixture(ServerFixture.DEFAULTS.with(Settings.INPUT_DELAY, ofMillis(70)));
        ClientNode node = fixture.network.newClient(FAR);
        node.setClock(123_456_789, 0.001);
        node.up().set(Conditions.PERFECT.withDelay(ofMillis(20)));
        node.down().set(Conditions.PERFECT.withDelay(ofMillis(80)));
        ScenarioClient ann =
                fixture.awaitLive(fixture.dial(node, ClientOptions.named("Ann").withSettings(PREDICTING)));
        fixture.run(5000);

        play(ann, null, 300);

        assertThat(ann.predictedTicks).hasSize(300);
        assertThat(missedTicks(ann)).isLessThanOrEqualTo(3);
    }

    @Test
    void aContradictionRebuildsTheSameTickAndEveryTickIsShownOnce() {
        ScenarioClient ann = predicting(FAR);
        ScenarioClient bob = fixture.join("Bob");
        fixture.run(500);
        ann.corrections.clear();

        bob.send("surprise");
        fixture.run(1000);

        assertThat(ann.corrections).hasSize(1);
        long corrected = ann.corrections.get(0);
        long surprised = ann.log.command("surprise").tick();
        assertThat(corrected).isGreaterThan(surprised + 5);
        assertThat(ann.shown.get(surprised)).isNotEqualTo(ann.confirmed.get(surprised));
        assertThat(ann.shown.get(corrected)).isEqualTo(ann.confirmed.get(corrected));
        assertThat(ann.advances)
                .isEqualTo(LongStream.rangeClosed(ann.advances.get(0), ann.client.tick())
                        .boxed()
                        .toList());
    }

    @Test
    void aHitThatIsSimulatedManyTimesIsAnnouncedOnceAndAtOnce() {
        ScenarioClient ann = predicting(FAR);
        ScenarioClient bob = fixture.join("Bob");
        List<Long> hitTicks = new ArrayList<>();
        ann.rules.onStep = tick -> tick.events().forEach(event -> {
            if (TextWorld.text(event.payload()).equals("hit")) {
                hitTicks.add(tick.number());
            }
        });

        for (int i = 0; i < 30; i++) {
            bob.send("noise");
            if (i == 10) {
                ann.send("hit");
                ann.send("ring");
            }
            fixture.run(17);
            if (i == 11) {
                assertThat(ann.log.effects).containsExactly("hit");
            }
        }

        assertThat(hitTicks).hasSizeGreaterThan(5);
        assertThat(ann.log.effects).containsExactly("hit", "ring");
    }

    @Test
    void equalHitsAreEachAnnouncedOnceEvenIfTheyLandLate() {
        ScenarioClient ann = predicting(FAR);

        ann.node.up().set(FAR.withCut(true));
        long id = ann.send("hit");
        fixture.run(50);
        ann.send("hit");
        fixture.run(150);
        ann.node.up().set(FAR);
        fixture.run(1500);

        assertThat(ann.settledTicks.get(id)).isGreaterThan(ann.predictedTicks.get(id) + 5);
        assertThat(ann.log.effects).containsExactly("hit", "hit");
    }

    @Test
    void hitsBeyondTheLimitWaitForTheirConfirmation() {
        ScenarioClient ann = predicting(FAR);
        long tick = ann.client.tick() + 2;
        ann.rules.onStep = now -> IntStream.range(0, now.number() == tick ? Limits.PREDICTED_EFFECTS + 10 : 0)
                .forEach(now::emitAtOnce);

        fixture.run(60);
        assertThat(ann.log.effects).hasSize(Limits.PREDICTED_EFFECTS);
        fixture.run(500);

        assertThat(ann.log.effects).hasSize(Limits.PREDICTED_EFFECTS + 10).doesNotHaveDuplicates();
    }

    @Test
    void aPredictedWinThatIsUndoneIsNeverAnnounced() {
        ScenarioClient ann = predicting(FAR);
        ScenarioClient bob = fixture.join("Bob");

        bob.send("win for Bob");
        ann.send("ring for Ann");
        long win = ann.send("win for Ann");
        fixture.await(() -> ann.phase() == Status.Phase.ENDED, ofSeconds(2));

        assertThat(ann.predictedTicks).containsKey(win);
        assertThat(ann.log.results).containsExactly("win for Bob");
        assertThat(ann.log.effects).isEmpty();
        assertThat(ann.client.state()).isSameAs(ann.client.confirmedState());
    }

    @ParameterizedTest
    @ValueSource(ints = {29, 30, 200})
    void predictionStopsAtTheWindowAndThenCorrects(int withheldTicks) {
        ScenarioClient ann = predicting(Conditions.roundTrip(ofMillis(2)));
        ScenarioClient bob = fixture.join("Bob");
        fixture.run(500);
        long rollbacks = ann.client.count(Counter.ROLLBACKS);

        ann.node.down().set(Conditions.PERFECT.withCut(true));
        fixture.run(3);
        fixture.room.send(TextWorld.bytes("surprise"));
        long confirmed = ann.client.confirmedTick();
        fixture.await(() -> fixture.room.tick() == confirmed + withheldTicks, ofSeconds(5));
        assertThat(ann.client.confirmedTick()).isEqualTo(confirmed);
        assertThat(ann.client.tick() - confirmed).isEqualTo(Math.min(withheldTicks, 30));
        ann.node.down().set(Conditions.roundTrip(ofMillis(2)));
        fixture.awaitLive(ann);

        fixture.assertAgree(ann, bob);
        assertThat(ann.log.desyncs).isEmpty();
        assertThat(ann.client.count(Counter.ROLLBACKS)).isGreaterThan(rollbacks);
        assertThat(ann.shown.get(ann.client.confirmedTick())).isEqualTo(ann.client.confirmedState().digest);
    }

    @Test
    void anInputThatTheGameRefusesIsNeverStepped() {
        ScenarioClient ann = predicting(FAR);
        List<String> stepped = new ArrayList<>();
        ann.rules.onStep = tick -> tick.events().forEach(event -> stepped.add(TextWorld.text(event.payload())));

        ann.send("forbidden");
        ann.send("unreadable");
        ann.send("bottomless");
        ann.send("impossible");
        long fine = ann.send("fine");
        fixture.run(500);

        assertThat(stepped).containsExactly("fine", "fine");
        assertThat(ann.predictedTicks).containsOnlyKeys(fine);
        assertThat(ann.corrections).isEmpty();
    }

    @Test
    void switchingOffOrPausingShowsTheConfirmedState() {
        ScenarioClient ann = predicting(FAR);

        ann.send("hit");
        fixture.run(30);
        ann.client.setPredictionEnabled(false);
        fixture.run(30);
        assertThat(ann.client.state()).isSameAs(ann.client.confirmedState());
        assertThat(ann.corrections).hasSize(1);
        ann.client.setPredictionEnabled(true);
        fixture.run(30);
        assertThat(ann.client.tick()).isGreaterThan(ann.client.confirmedTick() + 5);
        fixture.room.pause();
        fixture.run(1000);
        assertThat(ann.client.tick()).isEqualTo(fixture.room.tick());
        fixture.room.resume();
        fixture.run(1000);

        assertThat(ann.client.tick()).isGreaterThan(fixture.room.tick());
        assertThat(ann.log.effects).containsExactly("hit");
        fixture.assertAgree(ann);
    }

    @Test
    void damageToThePredictedStateNeverReachesTheConfirmedOne() {
        ScenarioClient ann = predicting(FAR);

        ann.client.state().digest ^= 1;

        fixture.assertAgree(ann);
    }

    @Test
    void predictionGoesOnAfterARepairAndInTheNextMatch() {
        ScenarioClient ann = predicting(FAR);

        ann.corrupt();
        fixture.await(() -> ann.loaded.size() == 2, ofSeconds(5));
        fixture.run(1000);
        assertThat(ann.shown.get(ann.client.confirmedTick())).isEqualTo(ann.client.confirmedState().digest);
        fixture.room.start(TextWorld.bytes("second"));
        fixture.run(3000);

        assertThat(ann.client.state().parameters).isEqualTo("second");
        assertThat(ann.client.tick() - ann.client.confirmedTick()).isBetween(9L, 11L);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 240})
    void theLeadKeepsItsTimeWhenTheTickRateChanges(int rate) {
        ScenarioClient ann = predicting(FAR);

        fixture.room.setTickRate(rate);
        fixture.run(500);
        long sentNs = fixture.network.elapsedNs();
        long id = ann.send("go");
        fixture.run(500);

        assertThat(ann.predictedNs.get(id) - sentNs).isLessThan(1000 * MS / rate + 2 * MS);
        assertThat(ann.settledTicks.get(id)).isEqualTo(ann.predictedTicks.get(id));
    }

    @Test
    void aMachineThatIsTooSlowToPredictStaysInTheMatch() {
        ScenarioClient ann = predicting(FAR);
        ann.rules.onStep = tick -> fixture.network.spendNs(8 * MS);
        fixture.rules.onStep = tick -> fixture.room.send(TextWorld.bytes("noise"));

        fixture.run(20_000);

        assertThat(ann.isLive()).isTrue();
        assertThat(fixture.room.tick() - ann.client.confirmedTick()).isLessThan(30);
    }

    @Test
    void aPlayerWhoReturnsToAnotherSeatIsPredictedThere() {
        fixture = new ServerFixture(ServerFixture.DEFAULTS.with(Settings.TIMEOUT_SEAT, ofSeconds(3)));
        ScenarioClient ann = predicting(FAR);
        ann.node.freeze(ofSeconds(6));
        fixture.run(4000);
        fixture.room.forget(0);
        fixture.run(100);
        assertThat(fixture.join("Bob").client.player()).isZero();
        fixture.run(5000);

        long id = ann.send("go");
        fixture.run(500);

        assertThat(ann.client.player()).isEqualTo(1);
        assertThat(ann.loaded).hasSize(1);
        assertThat(ann.predictedTicks).containsEntry(id, ann.settledTicks.get(id));
    }

    private ScenarioClient predicting(Conditions conditions) {
        ScenarioClient player = fixture.awaitLive(fixture.dial(
                fixture.network.newClient(conditions),
                ClientOptions.named("Ann").withSettings(PREDICTING)));
        fixture.run(2000);
        player.corrections.clear();
        return player;
    }

    /** Both send inputs at random times. Returns when the first player sent each of theirs. */
    private Map<Long, Long> play(ScenarioClient player, @Nullable ScenarioClient other, int inputs) {
        Random random = new Random(7);
        Map<Long, Long> sentNs = new HashMap<>();
        for (int i = 0; i < inputs; i++) {
            sentNs.put(i % 3 == 0 ? player.send("go" + i) : player.hold("key" + i), fixture.network.elapsedNs());
            if (other != null) {
                other.hold("key" + i);
            }
            fixture.network.run(Duration.ofNanos(random.nextLong(130 * MS)));
        }
        fixture.run(1000);
        return sentNs;
    }

    private static long missedTicks(ScenarioClient player) {
        return player.predictedTicks.entrySet().stream()
                .filter(input -> !input.getValue().equals(player.settledTicks.get(input.getKey())))
                .count();
    }
}
