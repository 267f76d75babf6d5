package dev.tactus.scenario;

import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tactus.config.Settings;
import dev.tactus.match.Replay;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveTest {
    private Path directory;
    private Path file;
    private Path previous;
    private Settings saving;

    @BeforeEach
    void nameFiles(@TempDir Path temporary) {
        directory = temporary;
        file = directory.resolve("world.save");
        previous = directory.resolve("world.save.previous");
        saving = DEFAULTS.with(Settings.HASH_INTERVAL, 1)
                .with(Settings.SAVE_FILE, Optional.of(file))
                .with(Settings.SAVE_INTERVAL, ofSeconds(1));
    }

    @Test
    void aSaveOnDemandHoldsTheServersStateAndNotAClients() {
        Table table = new Table(DEFAULTS.with(Settings.HASH_INTERVAL, 1));
        table.seat("Ann").corrupt();
        long tick = table.room.tick();
        Path deep = directory.resolve("made/on/demand.save");

        table.room.save(deep);
        table.run(100);

        assertThat(table.savedTicks).singleElement().matches(saved -> saved == tick || saved == tick + 1);
        assertHolds(table, deep, table.savedTicks.get(0));
    }

    @Test
    void theTimerAndTheShutdownSaveAndThePreviousSaveIsKept() {
        Table table = new Table(saving);
        table.seat("Ann");
        table.await(() -> table.room.tick() == 210, ofSeconds(4));

        assertThat(table.savedTicks).extracting(tick -> (tick + 10) / 60).containsExactly(0L, 1L, 2L, 3L);
        assertHolds(table, file, table.savedTicks.get(3));
        assertHolds(table, previous, table.savedTicks.get(2));

        table.server.close();

        assertThat(table.savedTicks).hasSize(5).endsWith(210L);
        assertHolds(table, file, 210);
        assertHolds(table, previous, table.savedTicks.get(3));
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("world.save", "world.save.previous");
    }

    @Test
    void aWorldThatStandsStillIsNotSavedAgain() {
        Table table = new Table(saving);
        table.run(500);

        table.room.pause();
        table.run(10_000);

        assertThat(table.savedTicks).containsExactly(0L, table.room.tick());
    }

    @Test
    void aSlowDiskDelaysNoTickAndSavesDoNotPileUp() {
        Table table = new Table(saving);
        Player ann = table.seat("Ann");
        table.network.server().setSlowWorkDelay(ofSeconds(3));
        Latencies meanwhile = new Latencies(table, ofSeconds(10), List.of(ann));

        table.run(11_000);

        assertThat(meanwhile.p99Ms()).as("a round trip and a tick").isLessThan(67);
        assertThat(table.savedTicks).hasSize(5);
        assertHolds(table, file, table.savedTicks.get(4));
    }

    @Test
    void aFullDiskIsReportedAndTheEarlierSaveLoads() throws IOException {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.isWritable(full), "this system has no device that is always full");
        Table table = new Table(saving);
        table.run(1500);

        Files.createSymbolicLink(directory.resolve("world.save.tmp"), full);
        table.run(1000);

        assertThat(table.fileErrors).singleElement().asString().startsWith("Cannot save to " + file + ": ");
        assertHolds(table, file, table.savedTicks.get(1));
        table.run(1000);
        assertHolds(table, file, table.savedTicks.get(2));
    }

    @Test
    void aFailedSaveIsReportedAndTheMatchGoesOn() throws IOException {
        Table table = new Table(saving);
        Player ann = table.seat("Ann");
        table.await(() -> table.savedTicks.size() == 2, ofSeconds(2));

        Path obstacle = Files.createDirectory(directory.resolve("world.save.tmp"));
        table.assertAgree(ann);

        assertThat(table.fileErrors).hasSizeBetween(2, 3).allMatch(error -> error.startsWith("Cannot save to " + file));
        assertThat(obstacle).isDirectory();
        assertThat(table.restart(ServerOptions.of(DEFAULTS).withLoad(file)).room.tick())
                .as("the journal has gone on")
                .isBetween(table.room.tick() - 30, table.room.tick());
    }

    @Test
    void aWorldOverTheSizeLimitIsReportedAndNotSaved() {
        Table table = new Table(saving.with(Settings.SNAPSHOT_MAX_SIZE, 1024), 2000);

        table.run(500);

        assertThat(table.fileErrors).singleElement().asString().contains("snapshot.max-size");
        assertThatThrownBy(table.server::close).hasMessageContainingAll("was not saved in full", "snapshot.max-size");
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void whatAKillLeavesAtEachStepOfASaveLoadsAndIsClearedAway(int stepsDone) throws IOException {
        Table killed = new Table(saving);
        killed.run(1500);
        byte[] bytes = Files.readAllBytes(file);
        Files.write(directory.resolve("world.save.tmp"), Arrays.copyOf(bytes, stepsDone == 0 ? 40 : bytes.length));
        if (stepsDone >= 2) {
            Path kept = Files.createLink(directory.resolve("world.save.previous.tmp"), file);
            if (stepsDone == 3) {
                Files.move(kept, previous, StandardCopyOption.REPLACE_EXISTING);
            }
        }

        Table table = killed.restart(ServerOptions.of(saving).withLoad(file));
        assertThat(table.room.tick()).isEqualTo(killed.savedTicks.get(1));
        table.run(500);

        assertThat(table.fileErrors).isEmpty();
        assertThat(previous).hasBinaryContent(bytes);
        table.server.close();
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("world.save", "world.save.previous");
    }

    @Test
    void overwriteBeginsANewWorld() throws IOException {
        Table first = new Table(saving);
        first.run(500);
        first.server.close();
        byte[] bytes = Files.readAllBytes(file);

        first.restart(ServerOptions.of(saving).withOverwrite()).run(100);
        assertThat(first.lastTickOf(file)).isZero();
        assertThat(previous).hasBinaryContent(bytes);
    }

    @Test
    void thePreviousSaveStandsInForADamagedOne() throws IOException {
        Table first = new Table(saving);
        first.run(2500);
        Files.writeString(file, "ruined");

        Table table = first.restart(ServerOptions.of(saving).withLoad(previous));
        table.run(100);

        assertHolds(first, file, first.savedTicks.get(1));
    }

    @Test
    void aSaveNeverTakesThePlaceOfADirectoryOrOfTheReplay() throws IOException {
        Path replay = directory.resolve("match.replay");
        Table table = new Table(DEFAULTS.with(Settings.REPLAY_FILE, Optional.of(replay)));

        table.room.save(replay);
        table.room.save(Files.createDirectory(file));
        table.run(1000);

        assertThat(table.fileErrors)
                .containsExactly(
                        "Cannot save to " + replay + ": replay.file names it too",
                        "Cannot save to " + file + ": it is a directory");
        assertThat(directory.toFile().list())
                .containsExactlyInAnyOrder("world.save", "match.replay", "match.replay.lock");
        assertThat(table.play(replay).steppedNs).isNotEmpty();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSaveGoesWhereALinkPoints() throws IOException {
        Path target = Files.createFile(
                Files.createDirectory(directory.resolve("volume")).resolve("real.save"));
        Files.createSymbolicLink(file, target);
        Table table = new Table(ServerOptions.of(saving).withOverwrite());

        table.run(1500);

        assertThat(file).isSymbolicLink();
        assertHolds(table, target, table.savedTicks.get(1));
    }

    @Test
    void aMatchWhoseSaveThrewOnceKeepsItsLastTickAndTheNextOneIsSaved() {
        Table table = new Table(saving);
        table.run(1500);
        RuntimeException bug = new IllegalStateException("a bug in save()");
        table.rules.onSave = () -> {
            table.rules.onSave = () -> {};
            throw bug;
        };

        assertThatThrownBy(() -> table.run(1000)).isSameAs(bug);
        table.run(2000);
        assertThat(table.savedTicks).containsExactly(0L, 60L, 120L);
        assertHolds(table, file, 120);
        table.room.start(World.bytes("second"));
        table.run(1500);
        assertHolds(table, file, table.savedTicks.get(table.savedTicks.size() - 1));
        assertThat(table.savedTicks).hasSizeGreaterThan(3);
    }

    private static void assertHolds(Table table, Path save, long tick) {
        try (Replay<World> replay = table.replay(save, new Log(() -> 0))) {
            assertThat(replay.tick()).isEqualTo(tick).isEqualTo(replay.lastTick());
            assertThat(replay.hash()).isEqualTo(table.log.hashAt(tick));
        }
    }
}
