package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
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
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, tickRate));
        ScenarioClient ann = fixture.join("Ann");
        ann.node.setFrameTime(ofMillis(frameMs));

        List<String> expected = new ArrayList<>();
        for (String press : ScenarioClient.numbered("press ", 100)) {
            ann.hold(press);
            fixture.run(2);
            ann.hold("");
            fixture.run(11);
            expected.addAll(List.of(press, ""));
        }

        fixture.assertAgree(ann);
        assertThat(fixture.log.texts(Kind.HELD)).isEqualTo(expected);
        assertThat(ann.outcomes.values()).hasSize(200).containsOnly(Outcome.APPLIED);
    }

    @Test
    void onlyChangesTravel() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        ann.hold("north");
        for (int frame = 0; frame < 100; frame++) {
            fixture.run(16);
            assertThat(ann.hold("north")).isEqualTo(Client.NOT_QUEUED);
        }

        assertThat(fixture.log.texts(Kind.HELD)).containsExactly("north");
        assertThat(fixture.log.held).containsEntry("Ann", "north");
    }

    @Test
    void aReleaseThatIsLostForAWhileAppliesWhenTheLinkReturns() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = holdingNorth(fixture);

        ann.node.setCut(true);
        ann.hold("");
        fixture.run(300);
        assertThat(fixture.log.held).containsEntry("Ann", "north");
        ann.node.setCut(false);

        fixture.await(() -> "".equals(fixture.log.held.get("Ann")), ofMillis(150));
        fixture.assertAgree(ann);
        assertThat(fixture.log.texts(Kind.HELD)).containsExactly("north", "");
        assertThat(fixture.log.of(Kind.CLEARED)).isEmpty();
    }

    @Test
    void silenceClearsItOnTheSameTickEverywhereAndAReturnRestoresIt() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient bob = fixture.join("Bob");
        ScenarioClient ann = holdingNorth(fixture);

        ann.node.setCut(true);
        assertThat(fixture.await(() -> "".equals(fixture.log.held.get("Ann")), ofMillis(600)))
                .isGreaterThan(400);
        fixture.run(2000);
        ann.node.setCut(false);

        fixture.assertAgree(ann, bob);
        assertThat(fixture.log.of(Kind.CLEARED)).hasSize(1).isEqualTo(bob.log.of(Kind.CLEARED));
        assertThat(ann.log.of(Kind.CLEARED)).isEqualTo(bob.log.of(Kind.CLEARED));
        assertThat(bob.log.held).containsEntry("Ann", "north");
        assertThat(ann.outcomes).as("the engine's own repetition has no id").hasSize(1);
    }

    @Test
    void aGameThatStopsPollingLosesItsKeyButNotItsLink() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = holdingNorth(fixture);

        ann.node.stall(ofSeconds(40));
        fixture.await(() -> "".equals(fixture.log.held.get("Ann")), ofMillis(800));
        fixture.run(40_000);

        fixture.assertAgree(ann);
        assertThat(fixture.log.held).containsEntry("Ann", "north");
        assertThat(fixture.log.of(Kind.LEFT)).isEmpty();
        assertThat(fixture.server.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void duringAnOutageNewerValuesSupersedeOlderOnesButNeverACommand() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = holdingNorth(fixture);
        ann.node.setCut(true);
        fixture.run(1500);

        List<Long> commands = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            ann.hold("stick " + i);
            if (i % 1000 == 500) {
                commands.add(ann.send("command " + i));
            }
            fixture.run(1);
        }
        ann.node.setCut(false);

        fixture.assertAgree(ann);
        assertThat(fixture.log.held).containsEntry("Ann", "stick 2999");
        assertThat(fixture.log.texts(Kind.HELD)).hasSizeLessThan(10);
        assertThat(ann.outcomes).hasSize(3004).containsValue(Outcome.SUPERSEDED);
        assertThat(commands).extracting(ann.outcomes::get).containsOnly(Outcome.APPLIED);
    }

    @Test
    void aRefusedValueLeavesTheOneBeforeInForce() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = holdingNorth(fixture);

        long id = ann.hold("forbidden");

        fixture.assertAgree(ann);
        assertThat(ann.outcomes).containsEntry(id, Outcome.REFUSED);
        assertThat(fixture.log.held).containsEntry("Ann", "north");
        assertThat(fixture.server.count(Counter.INPUTS_REFUSED)).isOne();
    }

    private static ScenarioClient holdingNorth(ServerFixture fixture) {
        ScenarioClient ann = fixture.join("Ann");
        ann.hold("north");
        fixture.run(1000);
        return ann;
    }
}
