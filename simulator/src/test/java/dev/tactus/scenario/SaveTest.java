package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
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
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.HASH_INTERVAL, 1));
        fixture.join("Ann").corrupt();
        long tick = fixture.room.tick();
        Path deep = directory.resolve("made/on/demand.save");

        fixture.room.save(deep);
        fixture.run(100);

        assertThat(fixture.savedTicks).singleElement().matches(saved -> saved == tick || saved == tick + 1);
        assertHolds(fixture, deep, fixture.savedTicks.get(0));
    }

    @Test
    void theTimerAndTheShutdownSaveAndThePreviousSaveIsKept() {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.join("Ann");
        fixture.await(() -> fixture.room.tick() == 210, ofSeconds(4));

        assertThat(fixture.savedTicks).extracting(tick -> (tick + 10) / 60).containsExactly(0L, 1L, 2L, 3L);
        assertHolds(fixture, file, fixture.savedTicks.get(3));
        assertHolds(fixture, previous, fixture.savedTicks.get(2));

        fixture.server.close();

        assertThat(fixture.savedTicks).hasSize(5).endsWith(210L);
        assertHolds(fixture, file, 210);
        assertHolds(fixture, previous, fixture.savedTicks.get(3));
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("world.save", "world.save.previous");
    }

    @Test
    void aWorldThatStandsStillIsNotSavedAgain() {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(500);

        fixture.room.pause();
        fixture.run(10_000);

        assertThat(fixture.savedTicks).containsExactly(0L, fixture.room.tick());
    }

    @Test
    void aSlowDiskDelaysNoTickAndSavesDoNotPileUp() {
        ServerFixture fixture = new ServerFixture(saving);
        ScenarioClient ann = fixture.join("Ann");
        fixture.network.server().setSlowWorkDelay(ofSeconds(3));
        CommandLatencies meanwhile = new CommandLatencies(fixture, ofSeconds(10), List.of(ann));

        fixture.run(11_000);

        assertThat(meanwhile.p99Ms()).as("a round trip and a tick").isLessThan(67);
        assertThat(fixture.savedTicks).hasSize(5);
        assertHolds(fixture, file, fixture.savedTicks.get(4));
    }

    @Test
    void aFullDiskIsReportedAndTheEarlierSaveLoads() throws IOException {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.isWritable(full), "this system has no device that is always full");
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(1500);

        Files.createSymbolicLink(directory.resolve("world.save.tmp"), full);
        fixture.run(1000);

        assertThat(fixture.fileErrors).singleElement().asString().startsWith("Cannot save to " + file + ": ");
        assertHolds(fixture, file, fixture.savedTicks.get(1));
        fixture.run(1000);
        assertHolds(fixture, file, fixture.savedTicks.get(2));
    }

    @Test
    void aFailedSaveIsReportedAndTheMatchGoesOn() throws IOException {
        ServerFixture fixture = new ServerFixture(saving);
        ScenarioClient ann = fixture.join("Ann");
        fixture.await(() -> fixture.savedTicks.size() == 2, ofSeconds(2));

        Path obstacle = Files.createDirectory(directory.resolve("world.save.tmp"));
        fixture.assertAgree(ann);

        assertThat(fixture.fileErrors)
                .hasSizeBetween(2, 3)
                .allMatch(error -> error.startsWith("Cannot save to " + file));
        assertThat(obstacle).isDirectory();
        assertThat(fixture.restart(ServerOptions.of(DEFAULTS).withLoad(file))
                        .room
                        .tick())
                .as("the journal has gone on")
                .isBetween(fixture.room.tick() - 30, fixture.room.tick());
    }

    @Test
    void aWorldOverTheSizeLimitIsReportedAndNotSaved() {
        ServerFixture fixture = new ServerFixture(saving.with(Settings.SNAPSHOT_MAX_SIZE, 1024), 2000);

        fixture.run(500);

        assertThat(fixture.fileErrors).singleElement().asString().contains("snapshot.max-size");
        assertThatThrownBy(fixture.server::close).hasMessageContainingAll("was not saved in full", "snapshot.max-size");
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void whatAKillLeavesAtEachStepOfASaveLoadsAndIsClearedAway(int stepsDone) throws IOException {
        ServerFixture killed = new ServerFixture(saving);
        killed.run(1500);
        byte[] bytes = Files.readAllBytes(file);
        Files.write(directory.resolve("world.save.tmp"), Arrays.copyOf(bytes, stepsDone == 0 ? 40 : bytes.length));
        if (stepsDone >= 2) {
            Path kept = Files.createLink(directory.resolve("world.save.previous.tmp"), file);
            if (stepsDone == 3) {
                Files.move(kept, previous, StandardCopyOption.REPLACE_EXISTING);
            }
        }

        ServerFixture fixture = killed.restart(ServerOptions.of(saving).withLoad(file));
        assertThat(fixture.room.tick()).isEqualTo(killed.savedTicks.get(1));
        fixture.run(500);

        assertThat(fixture.fileErrors).isEmpty();
        assertThat(previous).hasBinaryContent(bytes);
        fixture.server.close();
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("world.save", "world.save.previous");
    }

    @Test
    void overwriteBeginsANewWorld() throws IOException {
        ServerFixture first = new ServerFixture(saving);
        first.run(500);
        first.server.close();
        byte[] bytes = Files.readAllBytes(file);

        first.restart(ServerOptions.of(saving).withOverwrite()).run(100);
        assertThat(first.lastTickOf(file)).isZero();
        assertThat(previous).hasBinaryContent(bytes);
    }

    @Test
    void thePreviousSaveStandsInForADamagedOne() throws IOException {
        ServerFixture first = new ServerFixture(saving);
        first.run(2500);
        Files.writeString(file, "ruined");

        ServerFixture fixture = first.restart(ServerOptions.of(saving).withLoad(previous));
        fixture.run(100);

        assertHolds(first, file, first.savedTicks.get(1));
    }

    @Test
    void aSaveNeverTakesThePlaceOfADirectoryOrOfTheReplay() throws IOException {
        Path replay = directory.resolve("match.replay");
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.REPLAY_FILE, Optional.of(replay)));

        fixture.room.save(replay);
        fixture.room.save(Files.createDirectory(file));
        fixture.run(1000);

        assertThat(fixture.fileErrors)
                .containsExactly(
                        "Cannot save to " + replay + ": replay.file names it too",
                        "Cannot save to " + file + ": it is a directory");
        assertThat(directory.toFile().list())
                .containsExactlyInAnyOrder("world.save", "match.replay", "match.replay.lock");
        assertThat(fixture.play(replay).steppedNs).isNotEmpty();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege there")
    void aSaveGoesWhereALinkPoints() throws IOException {
        Path target = Files.createFile(
                Files.createDirectory(directory.resolve("volume")).resolve("real.save"));
        Files.createSymbolicLink(file, target);
        ServerFixture fixture = new ServerFixture(ServerOptions.of(saving).withOverwrite());

        fixture.run(1500);

        assertThat(file).isSymbolicLink();
        assertHolds(fixture, target, fixture.savedTicks.get(1));
    }

    @Test
    void aMatchWhoseSaveThrewOnceKeepsItsLastTickAndTheNextOneIsSaved() {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(1500);
        RuntimeException bug = new IllegalStateException("a bug in save()");
        fixture.rules.onSave = () -> {
            fixture.rules.onSave = () -> {};
            throw bug;
        };

        assertThatThrownBy(() -> fixture.run(1000)).isSameAs(bug);
        fixture.run(2000);
        assertThat(fixture.savedTicks).containsExactly(0L, 60L, 120L);
        assertHolds(fixture, file, 120);
        fixture.room.start(TextWorld.bytes("second"));
        fixture.run(1500);
        assertHolds(fixture, file, fixture.savedTicks.get(fixture.savedTicks.size() - 1));
        assertThat(fixture.savedTicks).hasSizeGreaterThan(3);
    }

    private static void assertHolds(ServerFixture fixture, Path save, long tick) {
        try (Replay<TextWorld> replay = fixture.replay(save, new PeerLog(() -> 0))) {
            assertThat(replay.tick()).isEqualTo(tick).isEqualTo(replay.lastTick());
            assertThat(replay.hash()).isEqualTo(fixture.log.hashAt(tick));
        }
    }
}
