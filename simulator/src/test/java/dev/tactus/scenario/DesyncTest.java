package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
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
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        int phases = ann.phases.size();
        CommandLatencies meanwhile = new CommandLatencies(fixture, ofSeconds(3), List.of(ann));

        long corrupted = bob.corrupt();
        fixture.await(() -> !fixture.desynced.isEmpty(), ofMillis(1200));

        assertThat(bob.log.desyncs).singleElement().matches(tick -> tick > corrupted && tick <= corrupted + 60);
        assertThat(fixture.log.desyncs).isEqualTo(bob.log.desyncs);
        assertThat(fixture.desynced).containsExactly("Bob");
        fixture.await(() -> bob.client.count(Counter.REPAIRS) == 1, ofMillis(500));
        assertRepaired(fixture, bob);
        fixture.assertAgree(ann);
        assertThat(bob.phases).endsWith(Status.Phase.LIVE, Status.Phase.REPAIRING, Status.Phase.LIVE);
        assertThat(ann.phases).hasSize(phases);
        assertThat(ann.loaded).hasSize(1);
        assertThat(ann.log.of(Event.Kind.LEFT)).isEmpty();
        assertThat(meanwhile.p99Ms()).as("a round trip and a tick").isLessThan(67);
    }

    @Test
    void aGeneratorThatAdvancesByItselfIsFoundAndNamed() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient bob = fixture.join("Bob");
        bob.rules.afterStep = tick -> {
            if (tick.number() == 120) {
                tick.random().nextLong();
            }
        };

        DesyncReport report = assertRepaired(fixture, bob);

        assertThat(report.firstDifferingTick())
                .as("at which nothing else differs yet")
                .isEqualTo(120);
        assertThat(report.differences()).anyMatch(line -> line.startsWith("engine.random: "));
    }

    @Test
    void commandsAndEffectsHappenOnceAcrossARepairOnALossyLink() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient bob = fixture.join("Bob", CLEAN.withLoss(0.1));
        List<String> commands = ScenarioClient.numbered("ring", 150);
        bob.hold("left");

        bob.corrupt();
        for (String command : commands) {
            bob.send(command);
            fixture.run(20);
        }
        assertRepaired(fixture, bob);

        assertThat(fixture.log.commands()).isEqualTo(commands);
        assertThat(bob.log.effects).containsExactlyElementsOf(commands);
        assertThat(bob.outcomes.values()).hasSize(151).containsOnly(Outcome.APPLIED);
        assertThat(fixture.log.texts(Event.Kind.HELD)).containsExactly("left");
        assertThat(fixture.log.held).containsEntry("Bob", "left");
    }

    @Test
    void theReportGivesTheTicksBothValuesAndAReplayOfTheStretch() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.HASH_INTERVAL, 10));
        ScenarioClient bob = fixture.join("Bob", reportingTo(directory.resolve("made/on/demand")));
        fixture.await(() -> bob.client.tick() == 95, ofSeconds(2));
        bob.send("during");
        assertThat(directory).isEmptyDirectory();

        bob.corrupt();
        DesyncReport report = assertRepaired(fixture, bob);

        assertThat(report.lastAgreeingTick()).isEqualTo(90);
        assertThat(report.firstDifferingTick()).isEqualTo(100);
        Path file = report.file().orElseThrow();
        assertThat(file).hasFileName("desync-tick100.report");
        try (Replay<TextWorld> replay = fixture.replay(file, new PeerLog(() -> 0))) {
            assertThat(replay.firstTick()).isLessThanOrEqualTo(90);
            assertThat(replay.lastTick()).isEqualTo(report.comparedTick());
            replay.seek(report.comparedTick());
            assertThat(report.differences())
                    .containsExactly("digest: " + bob.loaded.get(0).digest + " here, " + replay.state().digest
                            + " on the server");
        }
        assertThat(report.differenceCount()).isOne();
        PeerLog played = fixture.play(file);
        assertThat(played.commands()).containsExactly("during");
        assertThat(played.hashAt(100)).isEqualTo(fixture.log.hashAt(100)).isNotEqualTo(bob.log.hashAt(100));
    }

    @Test
    void aReportThatCannotBeWrittenIsSaidSoAndTheRepairGoesOn() throws IOException {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient bob = fixture.join("Bob", reportingTo(Files.createFile(directory.resolve("reports"))));

        bob.corrupt();
        DesyncReport report = assertRepaired(fixture, bob);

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
        ServerFixture fixture = new ServerFixture();
        ScenarioClient bob = fixture.join("Bob", reportingTo(directory));

        bob.corrupt();

        assertThat(assertRepaired(fixture, bob).file().orElseThrow()).exists();
        assertThat(notes).exists();
        assertThat(directory.toFile().list())
                .hasSize(33)
                .contains("desync-tick1009.report")
                .doesNotContain("desync-tick1008.report");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeWorldIsRepairedOverItsOwnChannelEvenAcrossAReconnect(boolean reconnects) {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        ScenarioClient bob = fixture.join("Bob", CLEAN.withLoss(0.02));

        bob.corrupt();
        fixture.await(() -> bob.node.channels() == 2, ofSeconds(2));
        assertThat(bob.phase()).isEqualTo(Status.Phase.REPAIRING);
        bob.send("meanwhile");
        if (reconnects) {
            bob.node.breakChannels();
        }
        assertRepaired(fixture, bob);

        assertThat(bob.client.count(Counter.RECONNECTS)).isEqualTo(reconnects ? 1 : 0);
        assertThat(fixture.server.count(Counter.DESYNCS)).isOne();
        assertThat(bob.log.commands()).containsExactly("meanwhile");
        assertThat(bob.node.channels()).isOne();
    }

    @Test
    void aRepairNeedsNoTickAndSoHappensInAPause() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient bob = fixture.join("Bob");
        bob.corrupt();
        fixture.await(() -> bob.phase() == Status.Phase.REPAIRING, ofSeconds(2));

        fixture.room.pause();
        fixture.run(1000);

        assertThat(bob.reports).singleElement().matches(report -> report.comparedTick() == fixture.room.tick());
        assertThat(bob.phase()).isEqualTo(Status.Phase.PAUSED);
        fixture.room.resume();
        assertRepaired(fixture, bob);
    }

    @Test
    void aJoinerThatDriftsWhileCatchingUpIsRepairedBeforeItPlays() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.HASH_INTERVAL, 5), 1 << 20);
        ScenarioClient bob = fixture.dial(
                fixture.network.newClient(CLEAN.withRate(4_000_000, ofMillis(100))),
                ClientOptions.named("Bob"),
                rules -> rules.onStep = tick -> {
                    rules.onStep = later -> {};
                    tick.random().nextLong();
                });
        bob.send("first");

        assertRepaired(fixture, bob);

        assertThat(bob.phases)
                .containsSubsequence(Status.Phase.CATCHING_UP, Status.Phase.REPAIRING, Status.Phase.LIVE)
                .containsOnlyOnce(Status.Phase.LIVE);
        assertThat(fixture.log.commands()).containsExactly("first");
    }

    @Test
    void aDesyncOnTheLastTickIsRepairedBeforeTheResultIsTold() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        bob.rules.onStep = tick -> {
            if (tick.eventCount() > 0) {
                tick.end(TextWorld.bytes("a result of its own"));
            }
        };

        ann.send("win for Ann");
        fixture.run(2000);

        assertThat(bob.log.desyncs)
                .containsExactly(fixture.log.command("win for Ann").tick());
        assertThat(bob.reports).hasSize(1);
        assertThat(bob.log.results).containsExactly("win for Ann");
        assertThat(bob.phase()).isEqualTo(Status.Phase.ENDED);
    }

    @Test
    void aClientThatEndsTheMatchAloneIsNotToldThatItsCommandsWereRefused() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient bob = fixture.join("Bob");
        bob.rules.onStep = tick -> {
            bob.rules.onStep = later -> {};
            tick.end(TextWorld.bytes("a result of its own"));
        };
        List<String> commands = ScenarioClient.numbered("command ", 30);

        for (String command : commands) {
            bob.send(command);
            fixture.run(50);
        }
        assertRepaired(fixture, bob);

        assertThat(fixture.log.commands()).isEqualTo(commands);
        assertThat(bob.outcomes.values()).hasSize(30).containsOnly(Outcome.APPLIED);
        assertThat(bob.log.results).isEmpty();
    }

    @Test
    void aDesyncThatCrossesTheNextMatchsSnapshotDoesNoHarm() {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        ScenarioClient bob = fixture.join("Bob");
        fixture.await(() -> bob.client.tick() % 60 == 1, ofSeconds(2));
        bob.corrupt();
        bob.node.setFrameTime(ofMillis(1));
        bob.rules.afterStep = tick -> bob.node.up().set(CLEAN.withDelay(ofMillis(100)));

        // The game is told of the end after the acknowledgement of the last bundle has gone out.
        fixture.room.start(TextWorld.bytes("second"));
        bob.node.stall(ofMillis(70));
        fixture.run(10_000);

        assertThat(bob.log.desyncs).hasSize(1);
        assertThat(fixture.desynced).containsExactly("Bob");
        assertThat(bob.client.status().isLive())
                .as(bob.client.status().toString())
                .isTrue();
        assertThat(bob.client.state().parameters).isEqualTo("second");
    }

    @Test
    void aFourthDesyncInFiveMinutesEndsTheConnectionWithThatReason() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");

        bob.rules.onStep = tick -> tick.random().nextLong();
        fixture.await(bob::isClosed, ofSeconds(6));
        fixture.run(500);

        bob.assertClosed(Reason.DESYNC, "keeps differing", "tick " + bob.log.desyncs.get(3));
        assertThat(bob.reports).hasSize(3);
        assertThat(ann.log.of(Event.Kind.LEFT)).singleElement().matches(left -> left.reason() == Reason.DESYNC);
        fixture.desynced.clear();
        fixture.assertAgree(ann);
    }

    @Test
    void desyncsThatAreFarApartAreAllRepaired() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 5).with(Settings.HASH_INTERVAL, 5));
        ScenarioClient bob = fixture.join("Bob");

        for (int i = 0; i < 5; i++) {
            bob.corrupt();
            fixture.run(102_000);
        }

        assertThat(bob.reports).hasSize(5);
        assertThat(bob.isLive()).isTrue();
    }

    private static Settings reportingTo(Path directory) {
        return DEFAULTS.with(Settings.REPORT_DIRECTORY, Optional.of(directory));
    }

    /** Requires one repair, after which the client is live and has the server's hashes. */
    private static DesyncReport assertRepaired(ServerFixture fixture, ScenarioClient player) {
        fixture.await(() -> !player.reports.isEmpty(), ofSeconds(20));
        DesyncReport report = player.reports.get(0);
        fixture.awaitLive(player);
        Map<PeerLog.MatchTick, Long> hashes = new HashMap<>(player.log.hashes);
        player.log
                .hashes
                .keySet()
                .removeIf(
                        moment -> moment.tick() > report.lastAgreeingTick() && moment.tick() <= report.comparedTick());
        fixture.desynced.clear();
        fixture.assertAgree(player);
        player.log.hashes.putAll(hashes);
        assertThat(player.reports).hasSize(1);
        assertThat(player.log.desyncs).containsExactly(report.firstDifferingTick());
        assertThat(player.loaded).hasSize(2).endsWith(player.client.state());
        return report;
    }
}
