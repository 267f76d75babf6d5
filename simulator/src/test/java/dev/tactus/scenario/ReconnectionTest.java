package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static dev.tactus.scenario.Table.MS;
import static dev.tactus.scenario.World.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.Captured;
import dev.tactus.internal.wire.Origin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.Log.Seen;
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
        Table table = new Table();
        Player ann = table.seat("Ann");
        List<Captured> old = new ArrayList<>();
        List<Captured> fresh = new ArrayList<>();
        ann.node.setTap(datagram -> datagram.isUp() && old.add(datagram));
        List<String> commands = Player.numbered("command ", 10);

        commands.subList(0, 5).forEach(ann::send);
        table.await(() -> ann.phase() == Phase.RECONNECTING, ofSeconds(2));
        assertThat(table.log.commands()).hasSize(5);
        assertThat(ann.outcomes).isEmpty();
        ann.node.setTap(datagram -> !datagram.isUp() || fresh.add(datagram));
        commands.subList(5, 10).forEach(ann::send);
        table.live(ann);
        for (Captured datagram : old) {
            datagram.deliverAfter(ofMillis(100));
            datagram.onChannelOf(fresh.get(fresh.size() - 1)).deliverAfter(ofMillis(100));
        }

        table.assertAgree(ann);
        assertThat(table.log.commands()).isEqualTo(commands);
        assertThat(ann.outcomes.values()).hasSize(10).containsOnly(Outcome.APPLIED);
        assertThat(table.server.count(Counter.RECONNECTS)).isOne();
        assertThat(table.server.count(Counter.FORGED) + table.server.count(Counter.REPLAYED))
                .isPositive();
    }

    @Test
    void aChangeOfAddressKeepsTheSeatAndTakesUnderTwoSeconds() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        table.run(1000);

        ann.node.changeAddress();
        ann.send("from elsewhere");

        table.await(() -> ann.isLive() && ann.log.commands().contains("from elsewhere"), ofSeconds(2));
        table.assertAgree(ann);
        assertThat(table.log.events).extracting(Seen::kind).containsExactly(Kind.JOINED, Kind.COMMAND);
        assertThat(ann.client.count(Counter.SNAPSHOTS))
                .as("it goes on from the missed bundles")
                .isOne();
        assertThat(table.network.server().channels()).isOne();
    }

    @Test
    void aCrashedPlayerTakesOverTheirOwnSeatOnAFullServer() {
        Table table = new Table(DEFAULTS.with(Settings.MAX_PLAYERS, 2));
        Player bob = table.seat("Bob");
        Player ann = table.seat("Ann");
        ann.hold("north");
        Player.numbered("old ", 5).forEach(ann::send);
        table.run(200);

        ann.node.crash();
        Player again = table.dial(ann.node.twin(CLEAN), ClientOptions.named("Ann"));
        long id = again.send("first");
        table.live(again);

        table.assertAgree(bob, again);
        assertThat(again.client.player()).isEqualTo(ann.client.player());
        assertThat(table.log.commands()).hasSize(6).endsWith("first");
        assertThat(again.outcomes).containsExactly(Map.entry(id, Outcome.APPLIED));
        assertThat(table.log.held).containsEntry("Ann", "");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClientThatIsFrozenOrSuspendedForFifteenSecondsResumesByItself(boolean clockStandsStill) {
        Table table = new Table();
        Player ann = table.seat("Ann");
        table.run(1000);

        if (clockStandsStill) {
            ann.node.suspend(ofSeconds(15));
        } else {
            ann.node.freeze(ofSeconds(15));
        }
        table.run(18_000);

        assertThat(Latencies.measure(table, ofSeconds(3), List.of(ann))).isLessThan(72);
        table.assertAgree(ann);
        assertThat(table.log.of(Kind.LEFT)).isEmpty();
        assertThat(ann.client.count(Counter.SNAPSHOTS)).isOne();
        assertThat(ann.log.of(Kind.COMMAND))
                .as("timestamps are on the server's clock again")
                .allMatch(command -> command.tick() * 1000 * MS / 60 - command.timeNs() < 45 * MS);
    }

    @Test
    void aClientKeepsItsLinkThroughItsOwnFreezes() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        for (int i = 0; i < 3; i++) {
            table.run(1000);
            // No acknowledgement is waiting afterwards, as when the freeze falls between reading and working.
            ann.node.setCut(true);
            table.run(100);
            ann.node.freeze(ofMillis(1500));
            table.run(1499);
            ann.node.setCut(false);
        }

        table.assertAgree(ann);
        assertThat(ann.client.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void aClientThatFreezesAgainAndAgainStillNoticesAnOutage() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        ann.node.setCut(true);
        for (int i = 0; i < 5; i++) {
            ann.node.freeze(ofMillis(600));
            table.run(650);
        }

        assertThat(ann.phase()).isEqualTo(Phase.RECONNECTING);
    }

    @Test
    void anOutageBeyondTheGraceTimeIsALeaveAndTheClientSaysSo() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        ann.node.setCut(true);
        long id = ann.send("into the void");
        table.run(29_500);
        assertThat(table.log.of(Kind.LEFT)).isEmpty();
        assertThat(ann.phase()).isEqualTo(Phase.RECONNECTING);
        table.run(2000);

        assertThat(table.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.TIMEOUT);
        ann.assertClosed(Reason.TIMEOUT);
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.UNKNOWN));
    }

    @Test
    void aClientThatFallsBehindTheHistoryGetsAFreshSnapshot() {
        Table table = new Table(DEFAULTS.with(Settings.HISTORY_SIZE, 256 << 10));
        Player ann = table.seat("Ann");
        ann.send("ring before");
        table.run(500);

        ann.node.down().set(CLEAN.withCut(true));
        ann.send("unseen");
        for (int i = 0; i < 150; i++) {
            table.room.send(new byte[4000]);
            table.run(20);
        }
        ann.node.down().set(CLEAN);
        ann.send("ring after");

        table.assertAgree(ann);
        assertThat(ann.client.count(Counter.SNAPSHOTS)).isEqualTo(2);
        assertThat(table.log.commands()).containsOnlyOnce("unseen", "ring after");
        assertThat(ann.outcomes.values()).containsExactly(Outcome.APPLIED, Outcome.APPLIED, Outcome.APPLIED);
        assertThat(ann.log.effects).containsExactly("ring before", "ring after");
    }

    @Test
    void eightOfThirtyTwoReturnFromAnOutageWithFourHundredInputsEach() {
        Table table = new Table(DEFAULTS.with(Settings.MAX_PLAYERS, 32));
        List<Player> all = Player.numbered("Player ", 32).stream()
                .map(name -> table.dial(ClientOptions.named(name)))
                .toList();
        all.forEach(table::live);
        List<Player> cutOff = all.subList(0, 8);
        List<Player> others = all.subList(8, 32);

        cutOff.forEach(player -> player.node.setCut(true));
        cutOff.forEach(
                player -> Player.numbered(player.client.player() + ":", 400).forEach(player::send));
        table.run(3000);
        cutOff.forEach(player -> player.node.setCut(false));
        table.run(3000);

        assertThat(table.log.commands()).hasSize(8 * 400).doesNotHaveDuplicates();
        assertThat(table.log.of(Kind.COMMAND).stream()
                        .collect(Collectors.groupingBy(
                                seen -> List.of(seen.tick(), seen.player()), Collectors.counting()))
                        .values())
                .allMatch(count -> count <= 16);
        assertThat(others).allSatisfy(player -> assertThat(player.phases).doesNotContain(Phase.RECONNECTING));
        assertThat(table.log.of(Kind.LEFT)).isEmpty();
        assertThat(Latencies.measure(table, ofSeconds(1), all)).isLessThan(72);
        table.assertAgree(all.toArray(Player[]::new));
    }

    @Test
    void aClientWhoseLastInputsMissedTheEndCanReconnectForTheNextMatch() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        ann.node.up().set(CLEAN.withCut(true));
        long id = ann.send("missed");
        table.room.end(bytes("over"));
        table.await(() -> ann.phase() == Phase.RECONNECTING, ofSeconds(2));
        ann.node.changeAddress();
        ann.node.up().set(CLEAN);
        table.run(5000);
        assertThat(ann.phase()).isEqualTo(Phase.ENDED);

        table.room.start(bytes("next"));
        table.assertAgree(table.live(ann));
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.REFUSED));
        assertThat(table.log.commands()).isEmpty();
    }

    @Test
    void aRestartedServersHistoryIsNeverJoinedToTheOldOne(@TempDir Path directory) {
        Settings settings = DEFAULTS.with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("server.key")));
        Table before = new Table(settings);
        Player ann = before.seat("Ann");
        before.run(2000);
        long id = ann.send("in doubt");
        before.run(30);

        before.network.replaceServer();
        Table after = new Table(before.network, ServerOptions.of(settings), 64, Origin.ZERO);
        after.run(3000);

        assertThat(ann.phase()).isEqualTo(Phase.LIVE);
        assertThat(ann.client.count(Counter.SNAPSHOTS)).isEqualTo(2);
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.UNKNOWN));
        assertThat(after.log.commands()).isEmpty();
        ann.log.hashes.clear();
        after.assertAgree(ann);
    }
}
