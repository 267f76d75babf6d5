package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.ServerFixture.MS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.CapturedDatagram;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.PeerLog.Seen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReconnectionTest {
    @Test
    void lostAcknowledgementsAReconnectionAndAnOldPacketDoubleNothing() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        List<CapturedDatagram> old = new ArrayList<>();
        List<CapturedDatagram> fresh = new ArrayList<>();
        ann.node.setObserver(datagram -> datagram.isUp() && old.add(datagram));
        List<String> commands = ScenarioClient.numbered("command ", 10);

        commands.subList(0, 5).forEach(ann::send);
        fixture.await(() -> ann.phase() == Phase.RECONNECTING, ofSeconds(2));
        assertThat(fixture.log.commands()).hasSize(5);
        assertThat(ann.outcomes).isEmpty();
        ann.node.setObserver(datagram -> !datagram.isUp() || fresh.add(datagram));
        commands.subList(5, 10).forEach(ann::send);
        fixture.awaitLive(ann);
        for (CapturedDatagram datagram : old) {
            datagram.deliverAfter(ofMillis(100));
            datagram.onChannelOf(fresh.get(fresh.size() - 1)).deliverAfter(ofMillis(100));
        }

        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).isEqualTo(commands);
        assertThat(ann.outcomes.values()).hasSize(10).containsOnly(Outcome.APPLIED);
        assertThat(fixture.server.count(Counter.RECONNECTS)).isOne();
        assertThat(fixture.server.count(Counter.FORGED) + fixture.server.count(Counter.REPLAYED))
                .isPositive();
    }

    @Test
    void aReconnectionFromAnotherAddressKeepsTheSeatAndTakesUnderTwoSeconds() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        fixture.run(1000);

        ann.node.changeAddress();
        ann.node.breakChannels();
        ann.send("from elsewhere");

        fixture.await(() -> ann.isLive() && ann.log.commands().contains("from elsewhere"), ofSeconds(2));
        fixture.assertAgree(ann);
        assertThat(fixture.log.events).extracting(Seen::kind).containsExactly(Kind.JOINED, Kind.COMMAND);
        assertThat(ann.client.count(Counter.SNAPSHOTS))
                .as("it goes on from the missed bundles")
                .isOne();
        assertThat(fixture.network.server().channels()).isOne();
    }

    @Test
    void aCrashedPlayerTakesOverTheirOwnSeatOnAFullServer() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 2));
        ScenarioClient bob = fixture.join("Bob");
        ScenarioClient ann = fixture.join("Ann");
        ann.hold("north");
        ScenarioClient.numbered("old ", 5).forEach(ann::send);
        fixture.run(200);

        ann.node.crash();
        ScenarioClient again = fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann"));
        long id = again.send("first");
        fixture.awaitLive(again);

        fixture.assertAgree(bob, again);
        assertThat(again.client.player()).isEqualTo(ann.client.player());
        assertThat(fixture.log.commands()).hasSize(6).endsWith("first");
        assertThat(again.outcomes).containsExactly(Map.entry(id, Outcome.APPLIED));
        assertThat(fixture.log.held).containsEntry("Ann", "");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClientThatIsFrozenOrSuspendedForFifteenSecondsResumesByItself(boolean clockStandsStill) {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        fixture.run(1000);

        if (clockStandsStill) {
            ann.node.suspend(ofSeconds(15));
        } else {
            ann.node.freeze(ofSeconds(15));
        }
        fixture.run(18_000);

        assertThat(CommandLatencies.measure(fixture, ofSeconds(3), List.of(ann)))
                .isLessThan(72);
        fixture.assertAgree(ann);
        assertThat(fixture.log.of(Kind.LEFT)).isEmpty();
        assertThat(ann.client.count(Counter.SNAPSHOTS)).isOne();
        assertThat(ann.log.of(Kind.COMMAND))
                .as("timestamps are on the server's clock again")
                .allMatch(command -> command.tick() * 1000 * MS / 60 - command.timeNs() < 45 * MS);
    }

    @Test
    void aClientKeepsItsLinkThroughItsOwnFreezes() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        for (int i = 0; i < 3; i++) {
            fixture.run(1000);
            // Cut the link too, so that no acknowledgement is in the socket after the freeze. That happens for real
            // when a freeze falls between reading the socket and checking timeouts.
            ann.node.setCut(true);
            fixture.run(100);
            ann.node.freeze(ofMillis(1500));
            fixture.run(1499);
            ann.node.setCut(false);
        }

        fixture.assertAgree(ann);
        assertThat(ann.client.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void aClientThatFreezesAgainAndAgainStillNoticesAnOutage() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        ann.node.setCut(true);
        for (int i = 0; i < 5; i++) {
            ann.node.freeze(ofMillis(600));
            fixture.run(650);
        }

        assertThat(ann.phase()).isEqualTo(Phase.RECONNECTING);
    }

    @Test
    void anOutageBeyondTheGraceTimeIsALeaveAndTheClientSaysSo() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        ann.node.setCut(true);
        long id = ann.send("into the void");
        fixture.run(29_500);
        assertThat(fixture.log.of(Kind.LEFT)).isEmpty();
        assertThat(ann.phase()).isEqualTo(Phase.RECONNECTING);
        fixture.run(2000);

        assertThat(fixture.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.TIMEOUT);
        ann.assertClosed(Reason.TIMEOUT);
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.UNKNOWN));
    }

    @Test
    void aClientThatFallsBehindTheHistoryGetsAFreshSnapshot() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.HISTORY_SIZE, 256 << 10));
        ScenarioClient ann = fixture.join("Ann");
        ann.send("ring before");
        fixture.run(500);

        ann.node.down().set(CLEAN.withCut(true));
        ann.send("unseen");
        for (int i = 0; i < 150; i++) {
            fixture.room.send(new byte[4000]);
            fixture.run(20);
        }
        ann.node.down().set(CLEAN);
        ann.send("ring after");

        fixture.assertAgree(ann);
        assertThat(ann.client.count(Counter.SNAPSHOTS)).isEqualTo(2);
        assertThat(fixture.log.commands()).containsOnlyOnce("unseen", "ring after");
        assertThat(ann.outcomes.values()).containsExactly(Outcome.APPLIED, Outcome.APPLIED, Outcome.APPLIED);
        assertThat(ann.log.effects).containsExactly("ring before", "ring after");
    }

    @Test
    void eightOfThirtyTwoReturnFromAnOutageWithFourHundredInputsEach() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 32));
        List<ScenarioClient> all = ScenarioClient.numbered("Player ", 32).stream()
                .map(name -> fixture.dial(ClientOptions.named(name)))
                .toList();
        all.forEach(fixture::awaitLive);
        List<ScenarioClient> cutOff = all.subList(0, 8);
        List<ScenarioClient> others = all.subList(8, 32);

        cutOff.forEach(player -> player.node.setCut(true));
        cutOff.forEach(player ->
                ScenarioClient.numbered(player.client.player() + ":", 400).forEach(player::send));
        fixture.run(3000);
        cutOff.forEach(player -> player.node.setCut(false));
        fixture.run(3000);

        assertThat(fixture.log.commands()).hasSize(8 * 400).doesNotHaveDuplicates();
        assertThat(fixture.log.of(Kind.COMMAND).stream()
                        .collect(Collectors.groupingBy(
                                seen -> List.of(seen.tick(), seen.player()), Collectors.counting()))
                        .values())
                .allMatch(count -> count <= 16);
        assertThat(others).allSatisfy(player -> assertThat(player.phases).doesNotContain(Phase.RECONNECTING));
        assertThat(fixture.log.of(Kind.LEFT)).isEmpty();
        assertThat(CommandLatencies.measure(fixture, ofSeconds(1), all)).isLessThan(72);
        fixture.assertAgree(all.toArray(ScenarioClient[]::new));
    }

    @Test
    void aClientWhoseLastInputsMissedTheEndCanReconnectForTheNextMatch() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        ann.node.up().set(CLEAN.withCut(true));
        long id = ann.send("missed");
        fixture.room.end(bytes("over"));
        fixture.await(() -> ann.phase() == Phase.RECONNECTING, ofSeconds(2));
        ann.node.changeAddress();
        ann.node.breakChannels();
        ann.node.up().set(CLEAN);
        fixture.run(5000);
        assertThat(ann.phase()).isEqualTo(Phase.ENDED);

        fixture.room.start(bytes("next"));
        fixture.assertAgree(fixture.awaitLive(ann));
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.REFUSED));
        assertThat(fixture.log.commands()).isEmpty();
    }

    @Test
    void aRestartedServersHistoryIsNeverJoinedToTheOldOne(@TempDir Path directory) {
        Settings settings = DEFAULTS.with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("server.key")));
        ServerFixture before = new ServerFixture(settings);
        ScenarioClient ann = before.join("Ann");
        before.run(2000);
        long id = ann.send("in doubt");
        before.run(30);

        before.network.replaceServer();
        ServerFixture after = new ServerFixture(before.network, ServerOptions.of(settings), 64, CounterOrigin.ZERO);
        after.run(3000);

        assertThat(ann.phase()).isEqualTo(Phase.LIVE);
        assertThat(ann.client.count(Counter.SNAPSHOTS)).isEqualTo(2);
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.UNKNOWN));
        assertThat(after.log.commands()).isEmpty();
        ann.log.hashes.clear();
        after.assertAgree(ann);
    }
}
