package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.ClientOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the simulation learns of a player's link. */
class OutageTest {
    private final List<Long> standInTicks = new ArrayList<>();
    private boolean connected;

    @ParameterizedTest
    @ValueSource(strings = {"up", "down", "both"})
    void theGameLearnsWithinASecondThatALinkIsDownAndThatItIsBack(String direction) {
        ServerFixture fixture = watched(new ServerFixture());
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        assertThat(connected).isTrue();

        ann.node.up().set(CLEAN.withCut(!direction.equals("down")));
        ann.node.down().set(CLEAN.withCut(!direction.equals("up")));
        fixture.await(() -> !connected, ofSeconds(1));
        fixture.run(3000);
        assertThat(connected).isFalse();
        ann.node.set(CLEAN);
        fixture.await(() -> connected, ofSeconds(1));

        fixture.assertAgree(ann, bob);
        assertThat(fixture.log.events).extracting(PeerLog.Seen::kind).containsExactly(Kind.JOINED, Kind.JOINED);
    }

    @Test
    void neitherLossNorALongRoundTripNorAGameThatDoesNotPollIsAnOutage() {
        ServerFixture fixture = watched(new ServerFixture());
        ScenarioClient ann =
                fixture.join("Ann", Conditions.roundTrip(ofMillis(800)).withLoss(0.1));
        fixture.run(10_000);
        ann.node.stall(ofSeconds(3));
        fixture.run(5000);

        assertThat(connected).isTrue();
        assertThat(standInTicks).isEmpty();
    }

    @Test
    void aLateJoinerAndAReplayHaveTheSameOutage(@TempDir Path directory) {
        Path file = directory.resolve("match.replay");
        ServerFixture fixture = watched(new ServerFixture(
                DEFAULTS.with(Settings.REPLAY_FILE, Optional.of(file)).with(Settings.TIMEOUT_HELD, ofSeconds(20))));
        ScenarioClient ann = fixture.join("Ann");
        ann.hold("north");
        fixture.run(200);
        ann.node.setCut(true);
        fixture.run(1500);

        ScenarioClient bob = fixture.join("Bob");
        List<Long> seenByBob = new ArrayList<>();
        bob.rules.onStep = tick -> seenByBob.add(tick.isConnected(0) ? -1 : tick.number());
        fixture.assertAgree(bob);
        fixture.server.close();

        assertThat(seenByBob).isNotEmpty().isSubsetOf(standInTicks);
        assertThat(bob.log.held).containsEntry("Ann", "north");
        assertThat(fixture.play(file).hashes).containsAllEntriesOf(fixture.log.hashes);
    }

    @Test
    void aPlayerWhoTimedOutIsConnectedFromTheTickOfTheirNextJoin() {
        ServerFixture fixture = watched(new ServerFixture(DEFAULTS.with(Settings.TIMEOUT_SEAT, ofSeconds(2))));
        ScenarioClient ann = fixture.join("Ann");
        ann.node.crash();
        fixture.run(3000);
        assertThat(standInTicks).hasSizeBetween(60, 80);
        standInTicks.clear();

        fixture.awaitLive(fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")));

        assertThat(connected).isTrue();
        assertThat(standInTicks).isEmpty();
    }

    private ServerFixture watched(ServerFixture fixture) {
        fixture.rules.onStep = tick -> {
            connected = tick.isConnected(0);
            if (tick.isPresent(0) && !connected) {
                standInTicks.add(tick.number());
            }
        };
        return fixture;
    }
}
