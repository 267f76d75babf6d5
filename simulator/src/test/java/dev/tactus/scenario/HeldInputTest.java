package dev.tactus.scenario;

import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeldInputTest {
    @ParameterizedTest
    @CsvSource({"20, 0", "60, 66"})
    void aHundredTapsOfTwoMillisecondsAreAHundredPresses(int tickRate, int frameMs) {
        Table table = new Table(DEFAULTS.with(Settings.TICK_RATE, tickRate));
        Player ann = table.seat("Ann");
        ann.node.setFrameTime(ofMillis(frameMs));

        List<String> expected = new ArrayList<>();
        for (String press : Player.numbered("press ", 100)) {
            ann.hold(press);
            table.run(2);
            ann.hold("");
            table.run(11);
            expected.addAll(List.of(press, ""));
        }

        table.assertAgree(ann);
        assertThat(table.log.texts(Kind.HELD)).isEqualTo(expected);
        assertThat(ann.outcomes.values()).hasSize(200).containsOnly(Outcome.APPLIED);
    }

    @Test
    void onlyChangesTravel() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        ann.hold("north");
        for (int frame = 0; frame < 100; frame++) {
            table.run(16);
            assertThat(ann.hold("north")).isEqualTo(Client.NOT_QUEUED);
        }

        assertThat(table.log.texts(Kind.HELD)).containsExactly("north");
        assertThat(table.log.held).containsEntry("Ann", "north");
    }

    @Test
    void aReleaseThatIsLostForAWhileAppliesWhenTheLinkReturns() {
        Table table = new Table();
        Player ann = holdingNorth(table);

        ann.node.setCut(true);
        ann.hold("");
        table.run(300);
        assertThat(table.log.held).containsEntry("Ann", "north");
        ann.node.setCut(false);

        table.await(() -> "".equals(table.log.held.get("Ann")), ofMillis(150));
        table.assertAgree(ann);
        assertThat(table.log.texts(Kind.HELD)).containsExactly("north", "");
        assertThat(table.log.of(Kind.CLEARED)).isEmpty();
    }

    @Test
    void silenceClearsItOnTheSameTickEverywhereAndAReturnRestoresIt() {
        Table table = new Table();
        Player bob = table.seat("Bob");
        Player ann = holdingNorth(table);

        ann.node.setCut(true);
        assertThat(table.await(() -> "".equals(table.log.held.get("Ann")), ofMillis(600)))
                .isGreaterThan(400);
        table.run(2000);
        ann.node.setCut(false);

        table.assertAgree(ann, bob);
        assertThat(table.log.of(Kind.CLEARED)).hasSize(1).isEqualTo(bob.log.of(Kind.CLEARED));
        assertThat(ann.log.of(Kind.CLEARED)).isEqualTo(bob.log.of(Kind.CLEARED));
        assertThat(bob.log.held).containsEntry("Ann", "north");
        assertThat(ann.outcomes).as("the engine's own repetition has no id").hasSize(1);
    }

    @Test
    void aGameThatStopsPollingLosesItsKeyButNotItsLink() {
        Table table = new Table();
        Player ann = holdingNorth(table);

        ann.node.stall(ofSeconds(40));
        table.await(() -> "".equals(table.log.held.get("Ann")), ofMillis(800));
        table.run(40_000);

        table.assertAgree(ann);
        assertThat(table.log.held).containsEntry("Ann", "north");
        assertThat(table.log.of(Kind.LEFT)).isEmpty();
        assertThat(table.server.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void duringAnOutageNewerValuesSupersedeOlderOnesButNeverACommand() {
        Table table = new Table();
        Player ann = holdingNorth(table);
        ann.node.setCut(true);
        table.run(1500);

        List<Long> commands = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            ann.hold("stick " + i);
            if (i % 1000 == 500) {
                commands.add(ann.send("command " + i));
            }
            table.run(1);
        }
        ann.node.setCut(false);

        table.assertAgree(ann);
        assertThat(table.log.held).containsEntry("Ann", "stick 2999");
        assertThat(table.log.texts(Kind.HELD)).hasSizeLessThan(10);
        assertThat(ann.outcomes).hasSize(3004).containsValue(Outcome.SUPERSEDED);
        assertThat(commands).extracting(ann.outcomes::get).containsOnly(Outcome.APPLIED);
    }

    @Test
    void aRefusedValueLeavesTheOneBeforeInForce() {
        Table table = new Table();
        Player ann = holdingNorth(table);

        long id = ann.hold("forbidden");

        table.assertAgree(ann);
        assertThat(ann.outcomes).containsEntry(id, Outcome.REFUSED);
        assertThat(table.log.held).containsEntry("Ann", "north");
        assertThat(table.server.count(Counter.INPUTS_REFUSED)).isOne();
    }

    private static Player holdingNorth(Table table) {
        Player ann = table.seat("Ann");
        ann.hold("north");
        table.run(1000);
        return ann;
    }
}
