package dev.tactus.scenario;

import static dev.tactus.scenario.Table.MS;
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
    private static final Settings PREDICTING = Table.DEFAULTS.with(Settings.PREDICTION_ENABLED, true);
    private static final long TICK_NS = 1000 * MS / 60;

    private Table table = new Table();

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.05})
    void anInputShowsWithinATickHoweverFarTheServerIs(double loss) {
        Player ann = predicting(FAR.withJitter(ofMillis(2)).withLoss(loss));
        Player bob = table.seat("Bob");

        Map<Long, Long> sentNs = play(ann, bob, 600);

        assertThat(ann.predictedNs).containsOnlyKeys(sentNs.keySet());
        long slow = sentNs.keySet().stream()
                .filter(id -> ann.predictedNs.get(id) - sentNs.get(id) > TICK_NS + 2 * MS)
                .count();
        assertThat(slow).isLessThanOrEqualTo(6);
        assertThat(missedTicks(ann)).isLessThanOrEqualTo(loss == 0 ? 6 : 30);
        assertThat(ann.client.count(Counter.ROLLBACKS)).isGreaterThan(100);
        table.assertAgree(ann, bob);
    }

    @Test
    void ownInputsAloneNeedNoRollbackAndShowWhatIsLaterConfirmed() {
        Player ann = predicting(FAR);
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
        table = new Table(Table.DEFAULTS.with(Settings.INPUT_DELAY, ofMillis(70)));
        ClientNode node = table.network.newClient(FAR);
        node.setClock(123_456_789, 0.001);
        node.up().set(Conditions.PERFECT.withDelay(ofMillis(20)));
        node.down().set(Conditions.PERFECT.withDelay(ofMillis(80)));
        Player ann = table.live(table.dial(node, ClientOptions.named("Ann").withSettings(PREDICTING)));
        table.run(5000);

        play(ann, null, 300);

        assertThat(ann.predictedTicks).hasSize(300);
        assertThat(missedTicks(ann)).isLessThanOrEqualTo(3);
    }

    @Test
    void aContradictionRebuildsTheSameTickAndEveryTickIsShownOnce() {
        Player ann = predicting(FAR);
        Player bob = table.seat("Bob");
        table.run(500);
        ann.corrections.clear();

        bob.send("surprise");
        table.run(1000);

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
        Player ann = predicting(FAR);
        Player bob = table.seat("Bob");
        List<Long> hitTicks = new ArrayList<>();
        ann.rules.onStep = tick -> tick.events().forEach(event -> {
            if (World.text(event.payload()).equals("hit")) {
                hitTicks.add(tick.number());
            }
        });

        for (int i = 0; i < 30; i++) {
            bob.send("noise");
            if (i == 10) {
                ann.send("hit");
                ann.send("ring");
            }
            table.run(17);
            if (i == 11) {
                assertThat(ann.log.effects).containsExactly("hit");
            }
        }

        assertThat(hitTicks).hasSizeGreaterThan(5);
        assertThat(ann.log.effects).containsExactly("hit", "ring");
    }

    @Test
    void equalHitsAreEachAnnouncedOnceEvenIfTheyLandLate() {
        Player ann = predicting(FAR);

        ann.node.up().set(FAR.withCut(true));
        long id = ann.send("hit");
        table.run(50);
        ann.send("hit");
        table.run(150);
        ann.node.up().set(FAR);
        table.run(1500);

        assertThat(ann.settledTicks.get(id)).isGreaterThan(ann.predictedTicks.get(id) + 5);
        assertThat(ann.log.effects).containsExactly("hit", "hit");
    }

    @Test
    void hitsBeyondTheLimitWaitForTheirConfirmation() {
        Player ann = predicting(FAR);
        long tick = ann.client.tick() + 2;
        ann.rules.onStep = now -> IntStream.range(0, now.number() == tick ? Limits.PREDICTED_EFFECTS + 10 : 0)
                .forEach(now::emitAtOnce);

        table.run(60);
        assertThat(ann.log.effects).hasSize(Limits.PREDICTED_EFFECTS);
        table.run(500);

        assertThat(ann.log.effects).hasSize(Limits.PREDICTED_EFFECTS + 10).doesNotHaveDuplicates();
    }

    @Test
    void aPredictedWinThatIsUndoneIsNeverAnnounced() {
        Player ann = predicting(FAR);
        Player bob = table.seat("Bob");

        bob.send("win for Bob");
        ann.send("ring for Ann");
        long win = ann.send("win for Ann");
        table.await(() -> ann.phase() == Status.Phase.ENDED, ofSeconds(2));

        assertThat(ann.predictedTicks).containsKey(win);
        assertThat(ann.log.results).containsExactly("win for Bob");
        assertThat(ann.log.effects).isEmpty();
        assertThat(ann.client.state()).isSameAs(ann.client.confirmedState());
    }

    @ParameterizedTest
    @ValueSource(ints = {29, 30, 200})
    void predictionStopsAtTheWindowAndThenCorrects(int withheldTicks) {
        Player ann = predicting(Conditions.roundTrip(ofMillis(2)));
        Player bob = table.seat("Bob");
        table.run(500);
        long rollbacks = ann.client.count(Counter.ROLLBACKS);

        ann.node.down().set(Conditions.PERFECT.withCut(true));
        table.run(3);
        table.room.send(World.bytes("surprise"));
        long confirmed = ann.client.confirmedTick();
        table.await(() -> table.room.tick() == confirmed + withheldTicks, ofSeconds(5));
        assertThat(ann.client.confirmedTick()).isEqualTo(confirmed);
        assertThat(ann.client.tick() - confirmed).isEqualTo(Math.min(withheldTicks, 30));
        ann.node.down().set(Conditions.roundTrip(ofMillis(2)));
        table.live(ann);

        table.assertAgree(ann, bob);
        assertThat(ann.log.desyncs).isEmpty();
        assertThat(ann.client.count(Counter.ROLLBACKS)).isGreaterThan(rollbacks);
        assertThat(ann.shown.get(ann.client.confirmedTick())).isEqualTo(ann.client.confirmedState().digest);
    }

    @Test
    void anInputThatTheGameRefusesIsNeverStepped() {
        Player ann = predicting(FAR);
        List<String> stepped = new ArrayList<>();
        ann.rules.onStep = tick -> tick.events().forEach(event -> stepped.add(World.text(event.payload())));

        ann.send("forbidden");
        ann.send("unreadable");
        ann.send("bottomless");
        ann.send("impossible");
        long fine = ann.send("fine");
        table.run(500);

        assertThat(stepped).containsExactly("fine", "fine");
        assertThat(ann.predictedTicks).containsOnlyKeys(fine);
        assertThat(ann.corrections).isEmpty();
    }

    @Test
    void switchingOffOrPausingShowsTheConfirmedState() {
        Player ann = predicting(FAR);

        ann.send("hit");
        table.run(30);
        ann.client.setPredictionEnabled(false);
        table.run(30);
        assertThat(ann.client.state()).isSameAs(ann.client.confirmedState());
        assertThat(ann.corrections).hasSize(1);
        ann.client.setPredictionEnabled(true);
        table.run(30);
        assertThat(ann.client.tick()).isGreaterThan(ann.client.confirmedTick() + 5);
        table.room.pause();
        table.run(1000);
        assertThat(ann.client.tick()).isEqualTo(table.room.tick());
        table.room.resume();
        table.run(1000);

        assertThat(ann.client.tick()).isGreaterThan(table.room.tick());
        assertThat(ann.log.effects).containsExactly("hit");
        table.assertAgree(ann);
    }

    @Test
    void damageToThePredictedStateNeverReachesTheConfirmedOne() {
        Player ann = predicting(FAR);

        ann.client.state().digest ^= 1;

        table.assertAgree(ann);
    }

    @Test
    void predictionGoesOnAfterARepairAndInTheNextMatch() {
        Player ann = predicting(FAR);

        ann.corrupt();
        table.await(() -> ann.loaded.size() == 2, ofSeconds(5));
        table.run(1000);
        assertThat(ann.shown.get(ann.client.confirmedTick())).isEqualTo(ann.client.confirmedState().digest);
        table.room.start(World.bytes("second"));
        table.run(3000);

        assertThat(ann.client.state().parameters).isEqualTo("second");
        assertThat(ann.client.tick() - ann.client.confirmedTick()).isBetween(9L, 11L);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 240})
    void theLeadKeepsItsTimeWhenTheTickRateChanges(int rate) {
        Player ann = predicting(FAR);

        table.room.setTickRate(rate);
        table.run(500);
        long sentNs = table.network.elapsedNs();
        long id = ann.send("go");
        table.run(500);

        assertThat(ann.predictedNs.get(id) - sentNs).isLessThan(1000 * MS / rate + 2 * MS);
        assertThat(ann.settledTicks.get(id)).isEqualTo(ann.predictedTicks.get(id));
    }

    @Test
    void aMachineThatIsTooSlowToPredictStaysInTheMatch() {
        Player ann = predicting(FAR);
        ann.rules.onStep = tick -> table.network.spendNs(8 * MS);
        table.rules.onStep = tick -> table.room.send(World.bytes("noise"));

        table.run(20_000);

        assertThat(ann.isLive()).isTrue();
        assertThat(table.room.tick() - ann.client.confirmedTick()).isLessThan(30);
    }

    @Test
    void aPlayerWhoReturnsToAnotherSeatIsPredictedThere() {
        table = new Table(Table.DEFAULTS.with(Settings.TIMEOUT_SEAT, ofSeconds(3)));
        Player ann = predicting(FAR);
        ann.node.freeze(ofSeconds(6));
        table.run(4000);
        table.room.forget(0);
        table.run(100);
        assertThat(table.seat("Bob").client.player()).isZero();
        table.run(5000);

        long id = ann.send("go");
        table.run(500);

        assertThat(ann.client.player()).isEqualTo(1);
        assertThat(ann.loaded).hasSize(1);
        assertThat(ann.predictedTicks).containsEntry(id, ann.settledTicks.get(id));
    }

    private Player predicting(Conditions conditions) {
        Player player = table.live(table.dial(
                table.network.newClient(conditions), ClientOptions.named("Ann").withSettings(PREDICTING)));
        table.run(2000);
        player.corrections.clear();
        return player;
    }

    /** Both send inputs at random times. Returns when the first player sent each of theirs. */
    private Map<Long, Long> play(Player player, @Nullable Player other, int inputs) {
        Random random = new Random(7);
        Map<Long, Long> sentNs = new HashMap<>();
        for (int i = 0; i < inputs; i++) {
            sentNs.put(i % 3 == 0 ? player.send("go" + i) : player.hold("key" + i), table.network.elapsedNs());
            if (other != null) {
                other.hold("key" + i);
            }
            table.network.run(Duration.ofNanos(random.nextLong(130 * MS)));
        }
        table.run(1000);
        return sentNs;
    }

    private static long missedTicks(Player player) {
        return player.predictedTicks.entrySet().stream()
                .filter(input -> !input.getValue().equals(player.settledTicks.get(input.getKey())))
                .count();
    }
}
