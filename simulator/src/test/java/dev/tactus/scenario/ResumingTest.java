package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Offline;
import dev.tactus.match.Replay;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.agrona.LangUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same settings start a world and resume it, from the newest state that its files hold. */
class ResumingTest {
    private Path directory;
    private Path save;
    private Path replay;

    @BeforeEach
    void nameFiles(@TempDir Path temporary) {
        directory = temporary;
        save = directory.resolve("world.save");
        replay = directory.resolve("match.replay");
    }

    @ParameterizedTest
    @ValueSource(strings = {"save", "replay", "save replay"})
    void afterEachKillTheWorldAndItsPlayersAreBackWithinASecondOfWhereTheyWere(String kept) {
        ServerFixture fixture = new ServerFixture(settingsWithFiles(kept).with(Settings.SAVE_INTERVAL, ofMillis(130)));
        ScenarioClient ann = fixture.join("Ann");
        for (int life = 1; life <= 3; life++) {
            ann.send("life " + life);
            fixture.run(2345);
            ServerFixture next = fixture.restart(ServerOptions.of(settingsWithFiles(kept)));

            assertThat(fixture.room.tick() - next.room.tick()).isBetween(0L, 31L);
            int loads = life + 1;
            next.await(() -> ann.loaded.size() == loads && ann.isLive(), ofSeconds(5));
            assertThat(ann.client.player()).isZero();
            assertThat(next.fileErrors).isEmpty();
            fixture = next;
        }
        fixture.server.close();
        assertThat(directory.toFile().list()).noneMatch(name -> name.contains("-2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"save", "replay", "save replay"})
    void afterAnInputMakesTheGameThrowItGoesOnFromTheTickBefore(String kept) {
        ServerFixture fixture = new ServerFixture(settingsWithFiles(kept).with(Settings.HASH_INTERVAL, 1));
        ScenarioClient ann = fixture.join("Ann");
        fixture.rules.afterStep = tick -> tick.events().forEach(event -> {
            if (TextWorld.text(event.payload()).equals("boom")) {
                LangUtil.rethrowUnchecked(new IOException("boom"));
            }
        });
        fixture.run(1234);
        ann.send("boom");
        assertThatThrownBy(() -> fixture.run(1000)).hasRootCauseMessage("boom");
        fixture.server.close();
        long good = ann.log.command("boom").tick() - 1;

        if (kept.contains("save")) {
            try (Replay<TextWorld> saved = fixture.replay(save, new PeerLog(() -> 0))) {
                assertThat(saved.hash()).isEqualTo(fixture.log.hashAt(good));
            }
        }
        ServerFixture next = fixture.restart(ServerOptions.of(settingsWithFiles(kept)));
        assertThat(next.room.tick()).isEqualTo(good);
        next.assertAgree(next.join("Bob"));
    }

    @Test
    void aLoadedSaveIsSavedOnAndKeptOnceAsItWas() throws IOException {
        ServerFixture fixture = played(settingsWithFiles("save"));
        byte[] original = Files.readAllBytes(save);

        for (int run = 0; run < 3; run++) {
            long before = fixture.room.tick();
            fixture = fixture.restart(ServerOptions.of(DEFAULTS).withLoad(save));
            assertThat(fixture.room.tick()).isEqualTo(before);
            fixture.run(1000);
            fixture.server.close();
        }

        assertThat(directory.resolve("world-2.save")).hasBinaryContent(original);
        assertThat(directory.resolve("world-3.save")).doesNotExist();
    }

    @Test
    void aLoadedReplayStaysAsItIsAndGetsASaveBesideIt() throws IOException {
        ServerFixture first = played(settingsWithFiles("replay"));
        byte[] original = Files.readAllBytes(replay);
        ServerFixture second = first.restart(ServerOptions.of(DEFAULTS).withLoad(replay));
        second.run(1000);
        second.server.close();

        assertThat(second.restart(ServerOptions.of(DEFAULTS).withLoad(replay))
                        .room
                        .tick())
                .isEqualTo(second.room.tick());
        assertThat(replay).hasBinaryContent(original);
    }

    @Test
    void aLoadedSaveIsLeftAloneIfSavingIsSwitchedOff() throws IOException {
        ServerFixture first = played(settingsWithFiles("save"));
        byte[] original = Files.readAllBytes(save);
        ServerFixture second = first.restart(ServerOptions.of(DEFAULTS.with(Settings.SAVE_FILE, Optional.empty()))
                .withLoad(save));
        second.run(1000);
        second.server.close();

        assertThat(save).hasBinaryContent(original);
    }

    @Test
    void loadingTheRoomsReplayTakesItsSaveIfThatIsNewer() throws IOException {
        ServerFixture fixture = new ServerFixture(settingsWithFiles("save replay"));
        fixture.run(1000);
        byte[] early = Files.readAllBytes(replay);
        fixture.run(5000);
        fixture.server.close();
        Files.write(replay, early);

        assertThat(fixture.restart(ServerOptions.of(settingsWithFiles("save replay"))
                                .withLoad(replay))
                        .room
                        .tick())
                .isEqualTo(fixture.room.tick());
    }

    @Test
    void theOrderOfReplaysComesFromTheirContents() throws IOException {
        ServerFixture fixture = new ServerFixture(settingsWithFiles("replay"));
        fixture.run(3000);
        fixture.room.start(TextWorld.bytes("second"));
        fixture.run(500);
        fixture.server.close();
        Path second = directory.resolve("match-2.replay");
        Files.move(replay, directory.resolve("match-9.replay"));
        Files.setLastModifiedTime(second, FileTime.fromMillis(0));

        assertThat(fixture.restart(ServerOptions.of(settingsWithFiles("replay")))
                        .join("Ann")
                        .client
                        .state()
                        .parameters)
                .isEqualTo("second");
    }

    @Test
    void aJournalThatOtherRulesCannotPlayIsReportedAndKeptWithItsSave() throws IOException {
        ServerFixture killed = new ServerFixture(settingsWithFiles("save"));
        killed.run(5000);
        TextWorld.Rules later = new TextWorld.Rules();
        later.version = 2;
        killed.network.replaceServer();
        ServerFixture fixture = new ServerFixture(
                killed.network, ServerOptions.of(settingsWithFiles("save")), later, CounterOrigin.ZERO);

        assertThat(fixture.room.tick()).isZero();
        fixture.server.close();
        assertThat(fixture.fileErrors)
                .singleElement()
                .asString()
                .contains("world.save.journal", "version 1, not 2", "from tick 0");
        ServerFixture old = killed.restart(ServerOptions.of(DEFAULTS).withLoad(directory.resolve("world-2.save")));
        assertThat(old.room.tick()).isGreaterThan(killed.room.tick() - 31);
    }

    @Test
    void aBackupThatIsCopiedOverTheSaveDoesNotGetTheJournalsTicks() throws IOException {
        ServerFixture fixture = new ServerFixture(settingsWithFiles("save").with(Settings.SAVE_INTERVAL, ofSeconds(2)));
        fixture.run(2500);
        byte[] backup = Files.readAllBytes(save);
        fixture.run(3000);
        Files.write(save, backup);

        assertThat(fixture.restart(ServerOptions.of(settingsWithFiles("save")))
                        .room
                        .tick())
                .isEqualTo(fixture.savedTicks.get(1));
    }

    @Test
    void aSaveThatCouldNotTakeItsNameIsFound() throws IOException {
        ServerFixture fixture = played(settingsWithFiles("save"));
        Files.move(save, directory.resolve("world.save.new"));
        Files.move(directory.resolve("world.save.previous"), save);

        ServerFixture next = fixture.restart(ServerOptions.of(settingsWithFiles("save")));
        assertThat(next.room.tick()).isEqualTo(fixture.room.tick());
        next.server.close();
        assertThat(directory.resolve("world.save.new")).doesNotExist();
    }

    @Test
    void aTickRateThatIsSetTakesEffectAndASeedThatCannotIsRefused() {
        ServerFixture first = played(settingsWithFiles("save replay").with(Settings.SEED, Optional.of(7L)));

        assertThatThrownBy(() ->
                        first.restart(ServerOptions.of(settingsWithFiles("save").with(Settings.SEED, Optional.of(8L)))))
                .hasMessageContaining("has the seed 7, and seed is set to 8");
        ServerFixture faster =
                first.restart(ServerOptions.of(settingsWithFiles("save replay").with(Settings.TICK_RATE, 128)));
        assertThat(faster.room.tickRate()).isEqualTo(128);
        faster.assertAgree(faster.join("Ann"));
        faster.server.close();
        assertThat(faster.play(directory.resolve("match-2.replay")).hashes).isNotEmpty();
        assertThat(faster.restart(ServerOptions.of(settingsWithFiles("save")))
                        .room
                        .tickRate())
                .isEqualTo(128);
    }

    @ParameterizedTest
    @ValueSource(strings = {"save", "replay"})
    void aBanOutlastsAKillAndTheEndOfTheMatchUntilItIsLifted(String kept) {
        ServerFixture first = new ServerFixture(settingsWithFiles(kept));
        ScenarioClient eve = first.join("Eve");
        first.room.end(new byte[0]);
        first.run(500);
        first.server.ban(eve.client.fingerprint());
        first.run(20);

        ServerFixture second = first.restart(ServerOptions.of(settingsWithFiles(kept)));
        second.awaitRefusal(second.dial(eve.node.sameKeyNode(CLEAN), ClientOptions.named("Eve")))
                .assertClosed(Reason.BANNED);
        ServerFixture third = second.restart(ServerOptions.of(settingsWithFiles(kept)));
        third.run(100);
        assertThat(third.server.unban(eve.client.fingerprint())).isTrue();
        third.run(20);

        ServerFixture fourth = third.restart(ServerOptions.of(settingsWithFiles(kept)));
        fourth.awaitLive(fourth.dial(eve.node.sameKeyNode(CLEAN), ClientOptions.named("Eve")));
    }

    @Test
    void aFileThatIsNotASaveIsNeverReplacedUnasked() throws IOException {
        Path notes = Files.writeString(directory.resolve("notes"), "mine");
        ServerFixture fixture = new ServerFixture();
        fixture.room.save(notes);
        fixture.run(100);

        assertThat(fixture.fileErrors).containsExactly("Cannot save to " + notes + ": it exists, and is not a save");
        assertThatThrownBy(() -> new ServerFixture(DEFAULTS.with(Settings.SAVE_FILE, Optional.of(notes))))
                .hasMessageContaining("it exists, and is not a");
        assertThatThrownBy(() -> new ServerFixture(DEFAULTS.with(Settings.REPLAY_FILE, Optional.of(notes))))
                .hasMessageContaining("it exists, and is not a");
        assertThat(notes).hasContent("mine");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void theModeOfASaveIsKeptAndItsJournalHasItToo() throws IOException {
        ServerFixture fixture = new ServerFixture(settingsWithFiles("save").with(Settings.SAVE_INTERVAL, ofSeconds(1)));
        fixture.run(500);
        Files.setPosixFilePermissions(save, PosixFilePermissions.fromString("rw-------"));
        fixture.run(3000);

        for (String name : List.of("world.save", "world.save.previous", "world.save.journal")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve(name))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void twoServersOfOneProcessDoNotShareASave() {
        try (Offline<TextWorld> first = offline()) {
            assertThatThrownBy(this::offline).hasMessageContaining("another server or room is writing it");
        }
        offline().close();
    }

    @Test
    void aSaveWhoseWriterThrowsIsReportedAndTheNextOneRuns() {
        ServerFixture fixture = new ServerFixture(settingsWithFiles("save").with(Settings.SAVE_INTERVAL, ofSeconds(1)));
        // A path of another file system makes the writer throw UnsupportedOperationException or the like.
        fixture.room.save(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/copy.save"));
        fixture.run(2500);

        assertThat(fixture.fileErrors).singleElement().asString().startsWith("Cannot save to /modules/copy.save");
        assertThat(fixture.savedTicks).containsExactly(0L, 60L, 120L);
    }

    @Test
    void anEarlierCopyOfTheReplayAndOtherFilesWithItsNumberedNamesDoNotCount() throws IOException {
        ServerFixture fixture = new ServerFixture(settingsWithFiles("replay"));
        fixture.run(1000);
        Files.copy(replay, directory.resolve("match-1231.replay"));
        fixture.run(3000);
        fixture.server.close();
        Files.writeString(directory.resolve("match-7.replay"), "somebody's notes on the match");
        Settings neighbour = DEFAULTS.with(Settings.REPLAY_FILE, Optional.of(directory.resolve("match-2.replay")));
        ServerFixture other =
                new ServerFixture(new SimulatedNetwork(2), ServerOptions.of(neighbour), 64, CounterOrigin.ZERO);
        other.room.start(new byte[0]);
        other.run(9000);
        other.server.close();
        Files.move(directory.resolve("match-2-2.replay"), directory.resolve("match-3.replay"));

        ServerFixture next = fixture.restart(ServerOptions.of(settingsWithFiles("replay")));
        assertThat(next.room.tick()).isEqualTo(fixture.room.tick());
    }

    @Test
    void aRepeatedLoadGoesOnAndALaterOneGoesBackAgain() throws IOException {
        ServerFixture fixture = played(settingsWithFiles("save"));
        long backedUp = fixture.room.tick();
        ServerOptions loading =
                ServerOptions.of(settingsWithFiles("save")).withLoad(Files.copy(save, directory.resolve("backup")));
        for (ServerOptions options : List.of(loading, loading, ServerOptions.of(settingsWithFiles("save")))) {
            long before = fixture.room.tick();
            fixture = fixture.restart(options);
            assertThat(fixture.room.tick()).isEqualTo(before);
            fixture.run(1000);
            fixture.server.close();
        }

        assertThat(fixture.restart(loading).room.tick()).isEqualTo(backedUp);
    }

    @Test
    void aDamagedReplayOfAnEarlierMatchSetsNoSaveAside() throws IOException {
        ServerFixture fixture = played(settingsWithFiles("save replay"));
        byte[] damaged = Files.readAllBytes(replay);
        damaged[40] ^= 1;
        Files.write(directory.resolve("match-5.replay"), damaged);
        fixture.restart(ServerOptions.of(settingsWithFiles("save replay")))
                .server
                .close();

        assertThat(directory.resolve("world-2.save")).doesNotExist();
    }

    @Test
    void thePreviousSaveOfOneThatWasRemovedIsKept() throws IOException {
        ServerFixture fixture = played(settingsWithFiles("save"));
        byte[] previous = Files.readAllBytes(directory.resolve("world.save.previous"));
        Files.delete(save);
        fixture.restart(ServerOptions.of(settingsWithFiles("save"))).server.close();

        assertThat(directory.resolve("world-2.save")).hasBinaryContent(previous);
    }

    private Offline<TextWorld> offline() {
        return new OfflineMatch<>(
                new TextWorld.Rules(),
                ServerOptions.of(settingsWithFiles("save")),
                new ServerListener<>() {},
                () -> 0,
                ns -> {});
    }

    private static ServerFixture played(Settings settings) {
        ServerFixture fixture = new ServerFixture(settings);
        fixture.run(1500);
        fixture.server.close();
        return fixture;
    }

    private Settings settingsWithFiles(String kinds) {
        return DEFAULTS.with(Settings.SAVE_FILE, Optional.of(save).filter(file -> kinds.contains("save")))
                .with(Settings.REPLAY_FILE, Optional.of(replay).filter(file -> kinds.contains("replay")));
    }
}
