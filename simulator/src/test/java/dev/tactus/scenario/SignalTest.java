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
    private final Table table = new Table(Table.DEFAULTS.with(Settings.MAX_PLAYERS, 32));
    private final Player ann = table.seat("Ann");

    @Test
    void aSignalReachesOnlyThoseWhoHaveItsSenderInView() {
        Player bob = table.seat("Bob");
        Player cat = table.seat("Cat");
        Player spectator = table.live(table.dial(ClientOptions.named("Eve").asSpectator()));
        table.rules.sees = (viewer, sender) -> viewer == 1;

        ann.signal("here");
        table.run(500);
        table.rules.sees = (viewer, sender) -> viewer == 2;
        table.run(500);
        ann.signal("there");
        table.run(500);

        assertThat(bob.signals).containsExactly("enter 0", "0: here", "leave 0");
        assertThat(cat.signals).containsExactly("enter 0", "0: here", "0: there");
        assertThat(spectator.signals).isEqualTo(cat.signals);
        assertThat(ann.signals).isEmpty();
        assertThat(table.log.events).noneMatch(event -> event.text().contains("here"));
        table.assertAgree(ann, bob, cat);
    }

    @Test
    void withdrawingOrLeavingEndsTheViewAndALateJoinerGetsWhatIsCurrent() {
        ann.signal("old");
        table.run(300);
        ann.signal("current");
        Player bob = table.seat("Bob");
        table.run(500);
        ann.signal("");
        table.run(500);
        ann.signal("back");
        table.run(500);
        ann.client.close();
        table.run(500);

        assertThat(bob.signals).containsExactly("enter 0", "0: current", "leave 0", "enter 0", "0: back", "leave 0");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void onABadLinkValuesNeverGoBackwardsAndTheLastArrives(int round) {
        Conditions bad = Table.CLEAN.withLoss(0.3).withDuplication(0.1).withReordering(0.2, ofMillis(30L * round));
        Player bob = table.seat("Bob");
        ann.node.set(bad);
        bob.node.set(bad);

        for (int i = 0; i < 1000; i++) {
            ann.signal(Integer.toString(i));
            table.run(5);
        }
        table.await(() -> bob.signals.contains("0: 999"), ofSeconds(10));

        List<Integer> values = bob.signals.stream()
                .skip(1)
                .map(line -> Integer.parseInt(line.substring(3)))
                .toList();
        assertThat(values).isSorted().doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(5 * 20 + 3);
    }

    @Test
    void afterAnOutageOnlyTheNewestIsSent() {
        Player bob = table.seat("Bob");
        ann.signal("before");
        table.run(500);

        bob.node.setCut(true);
        for (int i = 0; i < 5; i++) {
            ann.signal("stale" + i);
            table.run(60);
        }
        ann.signal("newest");
        table.run(200);
        bob.node.setCut(false);
        table.run(2000);

        assertThat(bob.signals).containsExactly("enter 0", "0: before", "0: newest");
    }

    @Test
    void signalsComeBackAfterEitherSideHasReconnected() {
        Player bob = table.seat("Bob");
        ann.signal("here");
        table.run(500);

        for (Player moved : List.of(ann, bob)) {
            bob.signals.clear();
            moved.node.changeAddress();
            table.run(3000);

            assertThat(moved.client.count(Counter.RECONNECTS)).isEqualTo(1);
            assertThat(bob.signals).endsWith("0: here");
        }
    }

    @Test
    void signalsFlowDuringAPause() {
        Player bob = table.seat("Bob");
        table.room.pause();
        table.run(500);

        ann.signal("look");
        table.run(300);

        assertThat(bob.signals).containsExactly("enter 0", "0: look");
    }

    @Test
    void aSignalThatTheGameRefusesIsCountedAndGoesNoFurther() {
        Player bob = table.seat("Bob");

        for (String value : List.of("fine", "forbidden", "unreadable")) {
            ann.signal(value);
            table.run(400);
        }

        assertThat(bob.signals).containsExactly("enter 0", "0: fine");
        assertThat(table.server.count(Counter.SIGNALS_REFUSED)).isEqualTo(2);
        assertThatThrownBy(() -> ann.client.signal(new byte[Limits.SIGNAL_BYTES + 1]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("64");
    }

    @Test
    void moreSignalsThanFitAPacketTakeTurnsAndCostNoPacketsOfTheirOwn() {
        List<Player> crowd = crowd();
        long quietPackets = table.server.count(Counter.PACKETS_SENT);
        table.run(2000);
        long before = table.server.count(Counter.PACKETS_SENT);

        wave(crowd, 2000, () -> {});

        assertThat(table.server.count(Counter.PACKETS_SENT) - before).isLessThanOrEqualTo(before - quietPackets + 21);
        for (Player sender : crowd) {
            assertThat(ann.signals)
                    .filteredOn(line -> line.startsWith(sender.client.player() + ": "))
                    .hasSizeBetween(10, 16);
        }
    }

    @Test
    void onANarrowLinkSignalsYieldToBundles() {
        List<Player> crowd = crowd();
        // Bundles take two thirds of this, and the signals would take it all.
        ann.node.down().set(Table.CLEAN.withRate(80_000, ofSeconds(2)));
        List<Long> behind = new ArrayList<>();

        wave(crowd, 20_000, () -> behind.add(table.room.tick() - ann.client.tick()));

        assertThat(behind).allMatch(ticks -> ticks < 30);
        assertThat(behind.stream().sorted().toList().get(behind.size() / 2)).isLessThanOrEqualTo(4);
        assertThat(ann.signals).hasSizeGreaterThan(100);
    }

    @Test
    void signalsGetThroughWhenRepetitionWouldFillEveryPacket() {
        Player bob = table.seat("Bob", Conditions.roundTrip(ofMillis(300)));

        for (int i = 0; i < 180; i++) {
            ann.hold(String.format(Locale.ROOT, "%0120d", i));
            ann.signal(Integer.toString(i));
            table.run(17);
        }

        assertThat(bob.signals).hasSizeGreaterThan(45);
    }

    @Test
    void aSignalWaitsUntilTheStateHasItsSender() {
        Player bob = table.seat("Bob", Table.DEFAULTS.with(Settings.PLAYOUT, Playout.SMOOTH));
        bob.node.set(Table.CLEAN.withJitter(ofMillis(90)));
        table.run(3000);

        for (int i = 0; i < 10; i++) {
            Player late = table.dial(ClientOptions.named("Late" + i));
            late.signal("hello");
            table.await(() -> bob.signals.contains(late.client.player() + ": hello"), ofSeconds(5));

            assertThat(bob.log.held).containsKey("Late" + i);
        }
    }

    private List<Player> crowd() {
        return Player.numbered("P", 20).stream().map(table::seat).toList();
    }

    /** Everybody changes a signal of the greatest length all the time. */
    private void wave(List<Player> crowd, int millis, Runnable watch) {
        for (int i = 0; i < millis / 20; i++) {
            String value = String.format(Locale.ROOT, "%064d", i);
            crowd.forEach(player -> player.signal(value));
            table.run(20);
            watch.run();
        }
    }
}
