package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.Outcome;
import dev.tactus.match.Replay;
import dev.tactus.match.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DesyncTest {
    @TempDir
    Path directory;

    @Test
    void aFlippedBitIsFoundWithinAHashIntervalAndOnlyThatClientIsRepaired() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");
        int phases = ann.phases.size();
        Latencies meanwhile = new Latencies(table, ofSeconds(3), List.of(ann));

        long corrupted = bob.corrupt();
        table.await(() -> !table.desynced.isEmpty(), ofMillis(1200));

        assertThat(bob.log.desyncs).singleElement().matches(tick -> tick > corrupted && tick <= corrupted + 60);
        assertThat(table.log.desyncs).isEqualTo(bob.log.desyncs);
        assertThat(table.desynced).containsExactly("Bob");
        table.await(() -> bob.client.count(Counter.REPAIRS) == 1, ofMillis(500));
        assertRepaired(table, bob);
        table.assertAgree(ann);
        assertThat(bob.phases).endsWith(Status.Phase.LIVE, Status.Phase.REPAIRING, Status.Phase.LIVE);
        assertThat(ann.phases).hasSize(phases);
        assertThat(ann.loaded).hasSize(1);
        assertThat(ann.log.of(Event.Kind.LEFT)).isEmpty();
        assertThat(meanwhile.p99Ms()).as("a round trip and a tick").isLessThan(67);
    }

    @Test
    void aGeneratorThatAdvancesByItselfIsFoundAndNamed() {
        Table table = new Table();
        Player bob = table.seat("Bob");
        bob.rules.afterStep = tick -> {
            if (tick.number() == 120) {
                tick.random().nextLong();
            }
        };

        DesyncReport report = assertRepaired(table, bob);

        assertThat(report.firstDifferingTick())
                .as("at which nothing else differs yet")
                .isEqualTo(120);
        assertThat(report.differences()).anyMatch(line -> line.startsWith("engine.random: "));
    }

    @Test
    void commandsAndEffectsHappenOnceAcrossARepairOnALossyLink() {
        Table table = new Table();
        Player bob = table.seat("Bob", CLEAN.withLoss(0.1));
        List<String> commands = Player.numbered("ring", 150);
        bob.hold("left");

        bob.corrupt();
        for (String command : commands) {
            bob.send(command);
            table.run(20);
        }
        assertRepaired(table, bob);

        assertThat(table.log.commands()).isEqualTo(commands);
        assertThat(bob.log.effects).containsExactlyElementsOf(commands);
        assertThat(bob.outcomes.values()).hasSize(151).containsOnly(Outcome.APPLIED);
        assertThat(table.log.texts(Event.Kind.HELD)).containsExactly("left");
        assertThat(table.log.held).containsEntry("Bob", "left");
    }

    @Test
    void theReportGivesTheTicksBothValuesAndAReplayOfTheStretch() {
        Table table = new Table(DEFAULTS.with(Settings.HASH_INTERVAL, 10));
        Player bob = table.seat("Bob", reportingTo(directory.resolve("made/on/demand")));
        table.await(() -> bob.client.tick() == 95, ofSeconds(2));
        bob.send("during");
        assertThat(directory).isEmptyDirectory();

        bob.corrupt();
        DesyncReport report = assertRepaired(table, bob);

        assertThat(report.lastAgreeingTick()).isEqualTo(90);
        assertThat(report.firstDifferingTick()).isEqualTo(100);
        Path file = report.file().orElseThrow();
        assertThat(file).hasFileName("desync-tick100.report");
        try (Replay<World> replay = table.replay(file, new Log(() -> 0))) {
            assertThat(replay.firstTick()).isLessThanOrEqualTo(90);
            assertThat(replay.lastTick()).isEqualTo(report.comparedTick());
            replay.seek(report.comparedTick());
            assertThat(report.differences())
                    .containsExactly("digest: " + bob.loaded.get(0).digest + " here, " + replay.state().digest
                            + " on the server");
        }
        assertThat(report.differenceCount()).isOne();
        Log played = table.play(file);
        assertThat(played.commands()).containsExactly("during");
        assertThat(played.hashAt(100)).isEqualTo(table.log.hashAt(100)).isNotEqualTo(bob.log.hashAt(100));
    }

    @Test
    void aReportThatCannotBeWrittenIsSaidSoAndTheRepairGoesOn() throws IOException {
        Table table = new Table();
        Player bob = table.seat("Bob", reportingTo(Files.createFile(directory.resolve("reports"))));

        bob.corrupt();
        DesyncReport report = assertRepaired(table, bob);

        assertThat(report.file()).isEmpty();
        assertThat(report.differences()).isNotEmpty();
        assertThat(bob.fileErrors).singleElement().asString().contains("Cannot write", "reports is in the way");
    }

    @Test
    void theNewestThirtyTwoReportsStayAndSoDoOtherFiles() throws IOException {
        for (int i = 0; i < 40; i++) {
            Files.setLastModifiedTime(
                    Files.createFile(directory.resolve("desync-tick" + (1000 + i) + ".report")),
                    FileTime.fromMillis(i * 10_000L));
        }
        Path notes =
                Files.setLastModifiedTime(Files.createFile(directory.resolve("notes.report")), FileTime.fromMillis(0));
        Table table = new Table();
        Player bob = table.seat("Bob", reportingTo(directory));

        bob.corrupt();

        assertThat(assertRepaired(table, bob).file().orElseThrow()).exists();
        assertThat(notes).exists();
        assertThat(directory.toFile().list())
                .hasSize(33)
                .contains("desync-tick1009.report")
                .doesNotContain("desync-tick1008.report");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeWorldIsRepairedOverItsOwnChannelEvenAcrossAReconnect(boolean reconnects) {
        Table table = new Table(DEFAULTS, 1 << 20);
        Player bob = table.seat("Bob", CLEAN.withLoss(0.02));

        bob.corrupt();
        table.await(() -> bob.node.channels() == 2, ofSeconds(2));
        assertThat(bob.phase()).isEqualTo(Status.Phase.REPAIRING);
        bob.send("meanwhile");
        if (reconnects) {
            bob.node.changeAddress();
        }
        assertRepaired(table, bob);

        assertThat(bob.client.count(Counter.RECONNECTS)).isEqualTo(reconnects ? 1 : 0);
        assertThat(table.server.count(Counter.DESYNCS)).isOne();
        assertThat(bob.log.commands()).containsExactly("meanwhile");
        assertThat(bob.node.channels()).isOne();
    }

    @Test
    void aRepairNeedsNoTickAndSoHappensInAPause() {
        Table table = new Table();
        Player bob = table.seat("Bob");
        bob.corrupt();
        table.await(() -> bob.phase() == Status.Phase.REPAIRING, ofSeconds(2));

        table.room.pause();
        table.run(1000);

        assertThat(bob.reports).singleElement().matches(report -> report.comparedTick() == table.room.tick());
        assertThat(bob.phase()).isEqualTo(Status.Phase.PAUSED);
        table.room.resume();
        assertRepaired(table, bob);
    }

    @Test
    void aJoinerThatDriftsWhileCatchingUpIsRepairedBeforeItPlays() {
        Table table = new Table(DEFAULTS.with(Settings.HASH_INTERVAL, 5), 1 << 20);
        Player bob = table.dial(
                table.network.newClient(CLEAN.withRate(4_000_000, ofMillis(100))),
                ClientOptions.named("Bob"),
                rules -> rules.onStep = tick -> {
                    rules.onStep = later -> {};
                    tick.random().nextLong();
                });
        bob.send("first");

        assertRepaired(table, bob);

        assertThat(bob.phases)
                .containsSubsequence(Status.Phase.CATCHING_UP, Status.Phase.REPAIRING, Status.Phase.LIVE)
                .containsOnlyOnce(Status.Phase.LIVE);
        assertThat(table.log.commands()).containsExactly("first");
    }

    @Test
    void aDesyncOnTheLastTickIsRepairedBeforeTheResultIsTold() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");
        bob.rules.onStep = tick -> {
            if (tick.eventCount() > 0) {
                tick.end(World.bytes("a result of its own"));
            }
        };

        ann.send("win for Ann");
        table.run(2000);

        assertThat(bob.log.desyncs)
                .containsExactly(table.log.command("win for Ann").tick());
        assertThat(bob.reports).hasSize(1);
        assertThat(bob.log.results).containsExactly("win for Ann");
        assertThat(bob.phase()).isEqualTo(Status.Phase.ENDED);
    }

    @Test
    void aClientThatEndsTheMatchAloneIsNotToldThatItsCommandsWereRefused() {
        Table table = new Table();
        Player bob = table.seat("Bob");
        bob.rules.onStep = tick -> {
            bob.rules.onStep = later -> {};
            tick.end(World.bytes("a result of its own"));
        };
        List<String> commands = Player.numbered("command ", 30);

        for (String command : commands) {
            bob.send(command);
            table.run(50);
        }
        assertRepaired(table, bob);

        assertThat(table.log.commands()).isEqualTo(commands);
        assertThat(bob.outcomes.values()).hasSize(30).containsOnly(Outcome.APPLIED);
        assertThat(bob.log.results).isEmpty();
    }

    @Test
    void aDesyncThatCrossesTheNextMatchsSnapshotDoesNoHarm() {
        Table table = new Table(DEFAULTS, 1 << 20);
        Player bob = table.seat("Bob");
        table.await(() -> bob.client.tick() % 60 == 1, ofSeconds(2));
        bob.corrupt();
        bob.node.setFrameTime(ofMillis(1));
        bob.rules.afterStep = tick -> bob.node.up().set(CLEAN.withDelay(ofMillis(100)));

        // The game is told of the end after the acknowledgement of the last bundle has gone out.
        table.room.start(World.bytes("second"));
        bob.node.stall(ofMillis(70));
        table.run(10_000);

        assertThat(bob.log.desyncs).hasSize(1);
        assertThat(table.desynced).containsExactly("Bob");
        assertThat(bob.client.status().isLive())
                .as(bob.client.status().toString())
                .isTrue();
        assertThat(bob.client.state().parameters).isEqualTo("second");
    }

    @Test
    void aFourthDesyncInFiveMinutesEndsTheConnectionWithThatReason() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");

        bob.rules.onStep = tick -> tick.random().nextLong();
        table.await(bob::isClosed, ofSeconds(6));
        table.run(500);

        bob.assertClosed(Reason.DESYNC, "keeps differing", "tick " + bob.log.desyncs.get(3));
        assertThat(bob.reports).hasSize(3);
        assertThat(ann.log.of(Event.Kind.LEFT)).singleElement().matches(left -> left.reason() == Reason.DESYNC);
        table.desynced.clear();
        table.assertAgree(ann);
    }

    @Test
    void desyncsThatAreFarApartAreAllRepaired() {
        Table table = new Table(DEFAULTS.with(Settings.TICK_RATE, 5).with(Settings.HASH_INTERVAL, 5));
        Player bob = table.seat("Bob");

        for (int i = 0; i < 5; i++) {
            bob.corrupt();
            table.run(102_000);
        }

        assertThat(bob.reports).hasSize(5);
        assertThat(bob.isLive()).isTrue();
    }

    private static Settings reportingTo(Path directory) {
        return DEFAULTS.with(Settings.REPORT_DIRECTORY, Optional.of(directory));
    }

    /** Requires one repair, after which the client is live and has the server's hashes. */
    private static DesyncReport assertRepaired(Table table, Player player) {
        table.await(() -> !player.reports.isEmpty(), ofSeconds(20));
        DesyncReport report = player.reports.get(0);
        table.live(player);
        Map<Log.Moment, Long> hashes = new HashMap<>(player.log.hashes);
        player.log
                .hashes
                .keySet()
                .removeIf(
                        moment -> moment.tick() > report.lastAgreeingTick() && moment.tick() <= report.comparedTick());
        table.desynced.clear();
        table.assertAgree(player);
        player.log.hashes.putAll(hashes);
        assertThat(player.reports).hasSize(1);
        assertThat(player.log.desyncs).containsExactly(report.firstDifferingTick());
        assertThat(player.loaded).hasSize(2).endsWith(player.client.state());
        return report;
    }
}
