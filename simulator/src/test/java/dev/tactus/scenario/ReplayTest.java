package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Replay;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private Path file;
    private Path clientFile;
    private Settings recording;

    @BeforeEach
    void nameFiles(@TempDir Path directory) {
        file = directory.resolve("match.replay");
        clientFile = directory.resolve("mine.replay");
        recording = DEFAULTS.with(Settings.HASH_INTERVAL, 1)
                .with(Settings.REPLAY_FILE, Optional.of(file))
                .with(Settings.CLIENT_REPLAY_FILE, Optional.of(clientFile));
    }

    @Test
    void serversAndClientsReplaysGiveTheLiveMatch() {
        ServerFixture fixture = new ServerFixture(recording);
        ScenarioClient ann = fixture.join("Ann", CLEAN.withLoss(0.1));
        ann.send("before Bob");
        fixture.run(1000);
        ScenarioClient bob = fixture.join("Bob", recording);
        ann.hold("left");
        bob.send("ring");
        fixture.run(1000);
        bob.send("win");
        fixture.run(1000);

        assertSame(fixture.play(file), fixture.log);
        assertSame(fixture.play(clientFile), bob.log);
        assertThat(bob.log.results).containsExactly("win");
        for (Path each : List.of(file, clientFile)) {
            try (Replay<TextWorld> replay = fixture.replay(each, new PeerLog(() -> 0))) {
                assertThat(replay.isComplete()).isTrue();
            }
        }
    }

    @Test
    void aClientsReplayHasTheServersHashesAcrossARepairAndNoKeyframeThatDrifted() {
        ServerFixture fixture =
                new ServerFixture(recording.with(Settings.TICK_RATE, 10).with(Settings.HASH_INTERVAL, 50));
        ScenarioClient bob = fixture.join("Bob", recording);
        // The first periodic keyframe falls due between here and the next hash.
        fixture.await(() -> bob.client.tick() == 301, ofSeconds(40));
        long corrupted = bob.corrupt();
        fixture.run(15_000);
        bob.client.close();
        fixture.server.close();

        assertThat(bob.reports).hasSize(1);
        assertThat(fixture.play(clientFile).hashes).isEqualTo(fixture.log.hashes);
        try (Replay<TextWorld> mine = fixture.replay(clientFile, new PeerLog(() -> 0));
                Replay<TextWorld> servers = fixture.replay(file, new PeerLog(() -> 0))) {
            for (long tick = mine.lastTick(); tick >= corrupted; tick--) {
                mine.seek(tick);
                servers.seek(tick);
                assertThat(mine.hash()).isEqualTo(servers.hash());
            }
        }
    }

    @Test
    void eachMatchGetsAFileOfItsOwn() {
        ServerFixture fixture = new ServerFixture(recording);
        ScenarioClient ann = fixture.join("Ann", recording);
        fixture.run(1000);
        fixture.room.start(TextWorld.bytes("second"));
        fixture.run(1000);
        fixture.server.close();
        fixture.awaitRefusal(ann).client.close();

        for (Path first : List.of(file, clientFile)) {
            PeerLog one = fixture.play(first);
            PeerLog two = fixture.play(
                    first.resolveSibling(first.getFileName().toString().replace(".", "-2.")));
            assertThat(one.results).containsExactly("");
            assertThat(two.hashes.keySet())
                    .isNotEmpty()
                    .allMatch(moment -> moment.parameters().equals("second"));
            one.hashes.putAll(two.hashes);
            assertThat(one.hashes).isEqualTo(first.equals(file) ? fixture.log.hashes : ann.log.hashes);
        }
    }

    @Test
    void seekingGoesBothWaysFromTheNearestKeyframeAndInSilence() {
        ServerFixture fixture = new ServerFixture(recording.with(Settings.TICK_RATE, 10));
        ScenarioClient ann = fixture.join("Ann");
        for (String command : ScenarioClient.numbered("ring", 100)) {
            ann.send(command);
            fixture.run(1000);
        }
        fixture.server.close();
        PeerLog heard = new PeerLog(() -> 0);
        List<Long> steps = new ArrayList<>();
        fixture.rules.onStep = tick -> steps.add(tick.number());
        SplittableRandom random = new SplittableRandom(1);

        try (Replay<TextWorld> replay = Playback.open(file, fixture.rules, heard.listener())) {
            LongStream.concat(LongStream.of(replay.lastTick(), 1, 300, 299, 301, 301, 600), random.longs(100, 1, 1000))
                    .forEach(tick -> {
                        steps.clear();
                        replay.seek(tick);
                        assertThat(replay.hash()).isEqualTo(fixture.log.hashAt(tick));
                        assertThat(steps).as("30 seconds").hasSizeLessThan(300);
                    });
            assertThat(heard.steppedNs).isEmpty();
            assertThat(heard.effects).isEmpty();
            assertThat(heard.desyncs).isEmpty();
            assertThatThrownBy(() -> replay.seek(-1)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> replay.seek(replay.lastTick() + 1)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aReplayCutAtAnyBytePlaysToItsLastWholeTickAndSaysThatItIsIncomplete() throws IOException {
        ServerFixture fixture = new ServerFixture(recording.with(Settings.TICK_RATE, 4));
        fixture.join("Ann").send("hello");
        fixture.run(2000);
        fixture.server.close();
        byte[] bytes = Files.readAllBytes(file);
        List<Long> lastTicks = new ArrayList<>();

        for (int length = 0; length < bytes.length; length++) {
            Files.write(file, Arrays.copyOf(bytes, length));
            PeerLog heard = new PeerLog(() -> 0);
            try (Replay<TextWorld> replay = fixture.replay(file, heard)) {
                assertThat(replay.isComplete()).isFalse();
                lastTicks.add(replay.lastTick());
            } catch (UncheckedIOException e) {
                assertThat(lastTicks)
                        .as("only a cut before the first state is refused")
                        .isEmpty();
                assertThat(e).hasMessageEndingWith(length == 0 ? "it is empty" : "it is cut short");
                continue;
            }
            PeerLog played = fixture.play(file);
            assertThat(played.hashes)
                    .hasSize(lastTicks.get(lastTicks.size() - 1).intValue());
            assertThat(played.hashes)
                    .allSatisfy((moment, hash) -> assertThat(fixture.log.hashes).containsEntry(moment, hash));
        }

        assertThat(lastTicks).isSorted().startsWith(0L).contains(2L, 4L, 6L).endsWith(fixture.room.tick());
    }

    @Test
    void zerosThatAPowerCutLeavesAtTheEndCountAsACut() throws IOException {
        ServerFixture fixture = new ServerFixture(recording);
        fixture.run(2000);
        fixture.network.server().crash();
        long lastTick = fixture.lastTickOf(file);

        Files.write(file, new byte[20_000], StandardOpenOption.APPEND);

        assertThat(fixture.play(file).hashes).isNotEmpty().hasSize((int) lastTick);
    }

    @Test
    void aReplayThatIsBeingWrittenPlaysWhatItHadWhenItWasOpened() {
        ServerFixture fixture = new ServerFixture(recording);
        fixture.run(2000);

        try (Replay<TextWorld> replay = fixture.replay(file, new PeerLog(() -> 0))) {
            fixture.run(2000);
            fixture.server.close();
            replay.seek(replay.lastTick());

            assertThat(replay.isComplete()).isFalse();
            assertThat(replay.tick()).isBetween(60L, 120L);
            assertThat(replay.step()).isFalse();
            assertThat(replay.hash()).isEqualTo(fixture.log.hashAt(replay.tick()));
        }
        assertThat(fixture.lastTickOf(file)).isEqualTo(fixture.room.tick());
    }

    @Test
    void aMatchRecordedAtThirtyPlaysAtThirtyWhereTheSettingsSayOtherwise() {
        ServerFixture first = new ServerFixture(recording.with(Settings.TICK_RATE, 30));
        ScenarioClient ann = first.join("Ann", recording.with(Settings.TICK_RATE, 128));
        first.run(1000);
        ann.client.close();
        first.server.close();

        try (Replay<TextWorld> replay = first.replay(clientFile, new PeerLog(() -> 0))) {
            assertThat(replay.tickRate()).isEqualTo(30);
        }
        ServerFixture fixture = first.restart(ServerOptions.of(DEFAULTS).withLoad(file));
        fixture.run(2010);
        assertThat(fixture.room.tickRate()).isEqualTo(30);
        assertThat(fixture.log.steppedNs).hasSize(60);
    }

    @Test
    void aGameThatPlaysOtherwiseIsToldSoAndCannotResume() {
        ServerFixture fixture = new ServerFixture(recording);
        fixture.run(1000);
        fixture.server.close();
        fixture.rules.onStep = tick -> {
            if (tick.number() == 20) {
                tick.random().nextLong();
            }
        };
        PeerLog heard = new PeerLog(() -> 0);

        try (Replay<TextWorld> replay = Playback.open(file, fixture.rules, heard.listener())) {
            replay.seek(replay.lastTick());
        }

        assertThat(heard.desyncs).startsWith(20L);
        assertThatThrownBy(() -> new ServerFixture(
                        new SimulatedNetwork(2),
                        ServerOptions.of(DEFAULTS).withLoad(file),
                        fixture.rules,
                        CounterOrigin.ZERO))
                .hasMessageContaining("does not arrive at its hash for tick 20");
    }

    @Test
    void aClientThatCannotRecordSaysSoOnceAndPlaysOn() throws IOException {
        ServerFixture fixture = new ServerFixture();
        Path blocked = Files.createFile(file).resolve("mine.replay");

        ScenarioClient ann = fixture.join("Ann", DEFAULTS.with(Settings.CLIENT_REPLAY_FILE, Optional.of(blocked)));

        fixture.assertAgree(ann);
        assertThat(ann.fileErrors).singleElement().asString().contains("Cannot record to", "is in the way");
    }

    private static void assertSame(PeerLog played, PeerLog live) {
        assertThat(played.hashes).isNotEmpty().isEqualTo(live.hashes);
        assertThat(played.events).isEqualTo(live.events);
        assertThat(played.effects).isEqualTo(live.effects);
        assertThat(played.results).isEqualTo(live.results);
    }
}
