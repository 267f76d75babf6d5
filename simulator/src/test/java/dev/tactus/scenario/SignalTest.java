package dev.tactus.scenario;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignalTest {
    private final ServerFixture fixture = new ServerFixture(ServerFixture.DEFAULTS.with(Settings.MAX_PLAYERS, 32));
    private final ScenarioClient ann = fixture.join("Ann");

    @Test
    void aSignalReachesOnlyThoseWhoHaveItsSenderInView() {
        ScenarioClient bob = fixture.join("Bob");
        ScenarioClient cat = fixture.join("Cat");
        ScenarioClient spectator =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Eve").asSpectator()));
        fixture.rules.sees = (viewer, sender) -> viewer == 1;

        ann.signal("here");
        fixture.run(500);
        fixture.rules.sees = (viewer, sender) -> viewer == 2;
        fixture.run(500);
        ann.signal("there");
        fixture.run(500);

        assertThat(bob.signals).containsExactly("enter 0", "0: here", "leave 0");
        assertThat(cat.signals).containsExactly("enter 0", "0: here", "0: there");
        assertThat(spectator.signals).isEqualTo(cat.signals);
        assertThat(ann.signals).isEmpty();
        assertThat(fixture.log.events).noneMatch(event -> event.text().contains("here"));
        fixture.assertAgree(ann, bob, cat);
    }

    @Test
    void withdrawingOrLeavingEndsTheViewAndALateJoinerGetsWhatIsCurrent() {
        ann.signal("old");
        fixture.run(300);
        ann.signal("current");
        ScenarioClient bob = fixture.join("Bob");
        fixture.run(500);
        ann.signal("");
        fixture.run(500);
        ann.signal("back");
        fixture.run(500);
        ann.client.close();
        fixture.run(500);

        assertThat(bob.signals).containsExactly("enter 0", "0: current", "leave 0", "enter 0", "0: back", "leave 0");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void onABadLinkValuesNeverGoBackwardsAndTheLastArrives(int round) {
        Conditions bad =
                ServerFixture.CLEAN.withLoss(0.3).withDuplication(0.1).withReordering(0.2, ofMillis(30L * round));
        ScenarioClient bob = fixture.join("Bob");
        ann.node.set(bad);
        bob.node.set(bad);

        for (int i = 0; i < 1000; i++) {
            ann.signal(Integer.toString(i));
            fixture.run(5);
        }
        fixture.await(() -> bob.signals.contains("0: 999"), ofSeconds(10));

        List<Integer> values = bob.signals.stream()
                .skip(1)
                .map(line -> Integer.parseInt(line.substring(3)))
                .toList();
        assertThat(values).isSorted().doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(5 * 20 + 3);
    }

    @Test
    void afterAnOutageOnlyTheNewestIsSent() {
        ScenarioClient bob = fixture.join("Bob");
        ann.signal("before");
        fixture.run(500);

        bob.node.setCut(true);
        for (int i = 0; i < 5; i++) {
            ann.signal("stale" + i);
            fixture.run(60);
        }
        ann.signal("newest");
        fixture.run(200);
        bob.node.setCut(false);
        fixture.run(2000);

        assertThat(bob.signals).containsExactly("enter 0", "0: before", "0: newest");
    }

    @Test
    void signalsComeBackAfterEitherSideHasReconnected() {
        ScenarioClient bob = fixture.join("Bob");
        ann.signal("here");
        fixture.run(500);

        for (ScenarioClient moved : List.of(ann, bob)) {
            bob.signals.clear();
            moved.node.breakChannels();
            fixture.run(3000);

            assertThat(moved.client.count(Counter.RECONNECTS)).isEqualTo(1);
            assertThat(bob.signals).endsWith("0: here");
        }
    }

    @Test
    void signalsFlowDuringAPause() {
        ScenarioClient bob = fixture.join("Bob");
        fixture.room.pause();
        fixture.run(500);

        ann.signal("look");
        fixture.run(300);

        assertThat(bob.signals).containsExactly("enter 0", "0: look");
    }

    @Test
    void aSignalThatTheGameRefusesIsCountedAndGoesNoFurther() {
        ScenarioClient bob = fixture.join("Bob");

        for (String value : List.of("fine", "forbidden", "unreadable")) {
            ann.signal(value);
            fixture.run(400);
        }

        assertThat(bob.signals).containsExactly("enter 0", "0: fine");
        assertThat(fixture.server.count(Counter.SIGNALS_REFUSED)).isEqualTo(2);
        assertThatThrownBy(() -> ann.client.signal(new byte[Limits.SIGNAL_BYTES + 1]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("64");
    }

    @Test
    void moreSignalsThanFitAPacketTakeTurnsAndCostNoPacketsOfTheirOwn() {
        List<ScenarioClient> crowd = crowd();
        long quietPackets = fixture.server.count(Counter.PACKETS_SENT);
        fixture.run(2000);
        long before = fixture.server.count(Counter.PACKETS_SENT);

        changeSignals(crowd, 2000, () -> {});

        assertThat(fixture.server.count(Counter.PACKETS_SENT) - before).isLessThanOrEqualTo(before - quietPackets + 21);
        for (ScenarioClient sender : crowd) {
            assertThat(ann.signals)
                    .filteredOn(line -> line.startsWith(sender.client.player() + ": "))
                    .hasSizeBetween(10, 16);
        }
    }

    @Test
    void onANarrowLinkSignalsYieldToBundles() {
        List<ScenarioClient> crowd = crowd();
        // Bundles need two thirds of this bandwidth, and the signals alone would need all of it.
        ann.node.down().set(ServerFixture.CLEAN.withRate(80_000, ofSeconds(2)));
        List<Long> behind = new ArrayList<>();

        changeSignals(crowd, 20_000, () -> behind.add(fixture.room.tick() - ann.client.tick()));

        assertThat(behind).allMatch(ticks -> ticks < 30);
        assertThat(behind.stream().sorted().toList().get(behind.size() / 2)).isLessThanOrEqualTo(4);
        assertThat(ann.signals).hasSizeGreaterThan(100);
    }

    @Test
    void signalsGetThroughWhenRepetitionWouldFillEveryPacket() {
        ScenarioClient bob = fixture.join("Bob", Conditions.roundTrip(ofMillis(300)));

        for (int i = 0; i < 180; i++) {
            ann.hold(String.format(Locale.ROOT, "%0120d", i));
            ann.signal(Integer.toString(i));
            fixture.run(17);
        }

        assertThat(bob.signals).hasSizeGreaterThan(45);
    }

    @Test
    void aSignalWaitsUntilTheStateHasItsSender() {
        ScenarioClient bob = fixture.join("Bob", ServerFixture.DEFAULTS.with(Settings.PLAYOUT, Playout.SMOOTH));
        bob.node.set(ServerFixture.CLEAN.withJitter(ofMillis(90)));
        fixture.run(3000);

        for (int i = 0; i < 10; i++) {
            ScenarioClient late = fixture.dial(ClientOptions.named("Late" + i));
            late.signal("hello");
            fixture.await(() -> bob.signals.contains(late.client.player() + ": hello"), ofSeconds(5));

            assertThat(bob.log.held).containsKey("Late" + i);
        }
    }

    private List<ScenarioClient> crowd() {
        return ScenarioClient.numbered("P", 20).stream().map(fixture::join).toList();
    }

    /** Everybody changes a signal of the greatest length all the time. */
    private void changeSignals(List<ScenarioClient> crowd, int millis, Runnable watch) {
        for (int i = 0; i < millis / 20; i++) {
            String value = String.format(Locale.ROOT, "%064d", i);
            crowd.forEach(player -> player.signal(value));
            fixture.run(20);
            watch.run();
        }
    }
}
