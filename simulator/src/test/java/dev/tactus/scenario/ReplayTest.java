package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.wire.Origin;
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
        Table table = new Table(recording);
        Player ann = table.seat("Ann", CLEAN.withLoss(0.1));
        ann.send("before Bob");
        table.run(1000);
        Player bob = table.seat("Bob", recording);
        ann.hold("left");
        bob.send("ring");
        table.run(1000);
        bob.send("win");
        table.run(1000);

        assertSame(table.play(file), table.log);
        assertSame(table.play(clientFile), bob.log);
        assertThat(bob.log.results).containsExactly("win");
        for (Path each : List.of(file, clientFile)) {
            try (Replay<World> replay = table.replay(each, new Log(() -> 0))) {
                assertThat(replay.isComplete()).isTrue();
            }
        }
    }

    @Test
    void aClientsReplayHasTheServersHashesAcrossARepairAndNoKeyframeThatDrifted() {
        Table table = new Table(recording.with(Settings.TICK_RATE, 10).with(Settings.HASH_INTERVAL, 50));
        Player bob = table.seat("Bob", recording);
        // The first periodic keyframe falls due between here and the next hash.
        table.await(() -> bob.client.tick() == 301, ofSeconds(40));
        long corrupted = bob.corrupt();
        table.run(15_000);
        bob.client.close();
        table.server.close();

        assertThat(bob.reports).hasSize(1);
        assertThat(table.play(clientFile).hashes).isEqualTo(table.log.hashes);
        try (Replay<World> mine = table.replay(clientFile, new Log(() -> 0));
                Replay<World> servers = table.replay(file, new Log(() -> 0))) {
            for (long tick = mine.lastTick(); tick >= corrupted; tick--) {
                mine.seek(tick);
                servers.seek(tick);
                assertThat(mine.hash()).isEqualTo(servers.hash());
            }
        }
    }

    @Test
    void eachMatchGetsAFileOfItsOwn() {
        Table table = new Table(recording);
        Player ann = table.seat("Ann", recording);
        table.run(1000);
        table.room.start(World.bytes("second"));
        table.run(1000);
        table.server.close();
        table.refused(ann).client.close();

        for (Path first : List.of(file, clientFile)) {
            Log one = table.play(first);
            Log two = table.play(
                    first.resolveSibling(first.getFileName().toString().replace(".", "-2.")));
            assertThat(one.results).containsExactly("");
            assertThat(two.hashes.keySet())
                    .isNotEmpty()
                    .allMatch(moment -> moment.parameters().equals("second"));
            one.hashes.putAll(two.hashes);
            assertThat(one.hashes).isEqualTo(first.equals(file) ? table.log.hashes : ann.log.hashes);
        }
    }

    @Test
    void seekingGoesBothWaysFromTheNearestKeyframeAndInSilence() {
        Table table = new Table(recording.with(Settings.TICK_RATE, 10));
        Player ann = table.seat("Ann");
        for (String command : Player.numbered("ring", 100)) {
            ann.send(command);
            table.run(1000);
        }
        table.server.close();
        Log heard = new Log(() -> 0);
        List<Long> steps = new ArrayList<>();
        table.rules.onStep = tick -> steps.add(tick.number());
        SplittableRandom random = new SplittableRandom(1);

        try (Replay<World> replay = Playback.open(file, table.rules, heard.listener())) {
            LongStream.concat(LongStream.of(replay.lastTick(), 1, 300, 299, 301, 301, 600), random.longs(100, 1, 1000))
                    .forEach(tick -> {
                        steps.clear();
                        replay.seek(tick);
                        assertThat(replay.hash()).isEqualTo(table.log.hashAt(tick));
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
        Table table = new Table(recording.with(Settings.TICK_RATE, 4));
        table.seat("Ann").send("hello");
        table.run(2000);
        table.server.close();
        byte[] bytes = Files.readAllBytes(file);
        List<Long> lastTicks = new ArrayList<>();

        for (int length = 0; length < bytes.length; length++) {
            Files.write(file, Arrays.copyOf(bytes, length));
            Log heard = new Log(() -> 0);
            try (Replay<World> replay = table.replay(file, heard)) {
                assertThat(replay.isComplete()).isFalse();
                lastTicks.add(replay.lastTick());
            } catch (UncheckedIOException e) {
                assertThat(lastTicks)
                        .as("only a cut before the first state is refused")
                        .isEmpty();
                assertThat(e).hasMessageEndingWith(length == 0 ? "it is empty" : "it is cut short");
                continue;
            }
            Log played = table.play(file);
            assertThat(played.hashes)
                    .hasSize(lastTicks.get(lastTicks.size() - 1).intValue());
            assertThat(played.hashes)
                    .allSatisfy((moment, hash) -> assertThat(table.log.hashes).containsEntry(moment, hash));
        }

        assertThat(lastTicks).isSorted().startsWith(0L).contains(2L, 4L, 6L).endsWith(table.room.tick());
    }

    @Test
    void zerosThatAPowerCutLeavesAtTheEndCountAsACut() throws IOException {
        Table table = new Table(recording);
        table.run(2000);
        table.network.server().crash();
        long lastTick = table.lastTickOf(file);

        Files.write(file, new byte[20_000], StandardOpenOption.APPEND);

        assertThat(table.play(file).hashes).isNotEmpty().hasSize((int) lastTick);
    }

    @Test
    void aReplayThatIsBeingWrittenPlaysWhatItHadWhenItWasOpened() {
        Table table = new Table(recording);
        table.run(2000);

        try (Replay<World> replay = table.replay(file, new Log(() -> 0))) {
            table.run(2000);
            table.server.close();
            replay.seek(replay.lastTick());

            assertThat(replay.isComplete()).isFalse();
            assertThat(replay.tick()).isBetween(60L, 120L);
            assertThat(replay.step()).isFalse();
            assertThat(replay.hash()).isEqualTo(table.log.hashAt(replay.tick()));
        }
        assertThat(table.lastTickOf(file)).isEqualTo(table.room.tick());
    }

    @Test
    void aMatchRecordedAtThirtyPlaysAtThirtyWhereTheSettingsSayOtherwise() {
        Table first = new Table(recording.with(Settings.TICK_RATE, 30));
        Player ann = first.seat("Ann", recording.with(Settings.TICK_RATE, 128));
        first.run(1000);
        ann.client.close();
        first.server.close();

        try (Replay<World> replay = first.replay(clientFile, new Log(() -> 0))) {
            assertThat(replay.tickRate()).isEqualTo(30);
        }
        Table table = first.restart(ServerOptions.of(DEFAULTS).withLoad(file));
        table.run(2010);
        assertThat(table.room.tickRate()).isEqualTo(30);
        assertThat(table.log.steppedNs).hasSize(60);
    }

    @Test
    void aGameThatPlaysOtherwiseIsToldSoAndCannotResume() {
        Table table = new Table(recording);
        table.run(1000);
        table.server.close();
        table.rules.onStep = tick -> {
            if (tick.number() == 20) {
                tick.random().nextLong();
            }
        };
        Log heard = new Log(() -> 0);

        try (Replay<World> replay = Playback.open(file, table.rules, heard.listener())) {
            replay.seek(replay.lastTick());
        }

        assertThat(heard.desyncs).startsWith(20L);
        assertThatThrownBy(() ->
                        new Table(new Network(2), ServerOptions.of(DEFAULTS).withLoad(file), table.rules, Origin.ZERO))
                .hasMessageContaining("does not arrive at its hash for tick 20");
    }

    @Test
    void aClientThatCannotRecordSaysSoOnceAndPlaysOn() throws IOException {
        Table table = new Table();
        Path blocked = Files.createFile(file).resolve("mine.replay");

        Player ann = table.seat("Ann", DEFAULTS.with(Settings.CLIENT_REPLAY_FILE, Optional.of(blocked)));

        table.assertAgree(ann);
        assertThat(ann.fileErrors).singleElement().asString().contains("Cannot record to", "is in the way");
    }

    private static void assertSame(Log played, Log live) {
        assertThat(played.hashes).isNotEmpty().isEqualTo(live.hashes);
        assertThat(played.events).isEqualTo(live.events);
        assertThat(played.effects).isEqualTo(live.effects);
        assertThat(played.results).isEqualTo(live.results);
    }
}
