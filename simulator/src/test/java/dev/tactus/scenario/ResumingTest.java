package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.internal.wire.Origin;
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
        Table table = new Table(keeping(kept));
        Player ann = table.seat("Ann");
        for (int life = 1; life <= 3; life++) {
            ann.send("life " + life);
            table.run(2345);
            Table next = table.restart(ServerOptions.of(keeping(kept)));

            assertThat(table.room.tick() - next.room.tick()).isBetween(0L, 31L);
            int loads = life + 1;
            next.await(() -> ann.loaded.size() == loads && ann.isLive(), ofSeconds(5));
            assertThat(ann.client.player()).isZero();
            assertThat(next.fileErrors).isEmpty();
            table = next;
        }
        table.server.close();
        assertThat(directory.resolve("world-2.save")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"save", "replay", "save replay"})
    void afterAnInputMakesTheGameThrowItGoesOnFromTheTickBefore(String kept) {
        Table table = new Table(keeping(kept).with(Settings.HASH_INTERVAL, 1));
        Player ann = table.seat("Ann");
        table.rules.afterStep = tick -> tick.events().forEach(event -> {
            if (World.text(event.payload()).equals("boom")) {
                LangUtil.rethrowUnchecked(new IOException("boom"));
            }
        });
        table.run(1234);
        ann.send("boom");
        assertThatThrownBy(() -> table.run(1000)).hasRootCauseMessage("boom");
        table.server.close();
        long good = ann.log.command("boom").tick() - 1;

        if (kept.contains("save")) {
            try (Replay<World> saved = table.replay(save, new Log(() -> 0))) {
                assertThat(saved.hash()).isEqualTo(table.log.hashAt(good));
            }
        }
        Table next = table.restart(ServerOptions.of(keeping(kept)));
        assertThat(next.room.tick()).isEqualTo(good);
        next.assertAgree(next.seat("Bob"));
    }

    @Test
    void aLoadedSaveIsSavedOnAndKeptOnceAsItWas() throws IOException {
        Table table = played(keeping("save"));
        byte[] original = Files.readAllBytes(save);

        for (int run = 0; run < 3; run++) {
            long before = table.room.tick();
            table = table.restart(ServerOptions.of(DEFAULTS).withLoad(save));
            assertThat(table.room.tick()).isEqualTo(before);
            table.run(1000);
            table.server.close();
        }

        assertThat(directory.resolve("world-2.save")).hasBinaryContent(original);
        assertThat(directory.resolve("world-3.save")).doesNotExist();
    }

    @Test
    void aLoadedReplayStaysAsItIsAndGetsASaveBesideIt() throws IOException {
        Table first = played(keeping("replay"));
        byte[] original = Files.readAllBytes(replay);
        Table second = first.restart(ServerOptions.of(DEFAULTS).withLoad(replay));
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
        Table first = played(keeping("save"));
        byte[] original = Files.readAllBytes(save);
        Table second = first.restart(ServerOptions.of(DEFAULTS.with(Settings.SAVE_FILE, Optional.empty()))
                .withLoad(save));
        second.run(1000);
        second.server.close();

        assertThat(save).hasBinaryContent(original);
    }

    @Test
    void loadingTheRoomsReplayTakesItsSaveIfThatIsNewer() throws IOException {
        Table table = new Table(keeping("save replay"));
        table.run(1000);
        byte[] early = Files.readAllBytes(replay);
        table.run(5000);
        table.server.close();
        Files.write(replay, early);

        assertThat(table.restart(ServerOptions.of(keeping("save replay")).withLoad(replay))
                        .room
                        .tick())
                .isEqualTo(table.room.tick());
    }

    @Test
    void theOrderOfReplaysComesFromTheirContents() throws IOException {
        Table table = new Table(keeping("replay"));
        table.run(3000);
        table.room.start(World.bytes("second"));
        table.run(500);
        table.server.close();
        Path second = directory.resolve("match-2.replay");
        Files.move(replay, directory.resolve("match-9.replay"));
        Files.setLastModifiedTime(second, FileTime.fromMillis(0));

        assertThat(table.restart(ServerOptions.of(keeping("replay")))
                        .seat("Ann")
                        .client
                        .state()
                        .parameters)
                .isEqualTo("second");
    }

    @Test
    void aJournalThatOtherRulesCannotPlayIsReportedAndKeptWithItsSave() throws IOException {
        Table killed = new Table(keeping("save"));
        killed.run(5000);
        World.Rules later = new World.Rules();
        later.version = 2;
        killed.network.replaceServer();
        Table table = new Table(killed.network, ServerOptions.of(keeping("save")), later, Origin.ZERO);

        assertThat(table.room.tick()).isZero();
        table.server.close();
        assertThat(table.fileErrors)
                .singleElement()
                .asString()
                .contains("world.save.journal", "version 1, not 2", "from tick 0");
        Table old = killed.restart(ServerOptions.of(DEFAULTS).withLoad(directory.resolve("world-2.save")));
        assertThat(old.room.tick()).isGreaterThan(killed.room.tick() - 31);
    }

    @Test
    void aBackupThatIsCopiedOverTheSaveDoesNotGetTheJournalsTicks() throws IOException {
        Table table = new Table(keeping("save").with(Settings.SAVE_INTERVAL, ofSeconds(2)));
        table.run(2500);
        byte[] backup = Files.readAllBytes(save);
        table.run(3000);
        Files.write(save, backup);

        assertThat(table.restart(ServerOptions.of(keeping("save"))).room.tick()).isEqualTo(table.savedTicks.get(1));
    }

    @Test
    void aSaveThatCouldNotTakeItsNameIsFound() throws IOException {
        Table table = played(keeping("save"));
        Files.move(save, directory.resolve("world.save.new"));
        Files.move(directory.resolve("world.save.previous"), save);

        Table next = table.restart(ServerOptions.of(keeping("save")));
        assertThat(next.room.tick()).isEqualTo(table.room.tick());
        next.server.close();
        assertThat(directory.resolve("world.save.new")).doesNotExist();
    }

    @Test
    void aTickRateThatIsSetTakesEffectAndASeedThatCannotIsRefused() {
        Table first = played(keeping("save replay").with(Settings.SEED, Optional.of(7L)));

        assertThatThrownBy(() -> first.restart(ServerOptions.of(keeping("save").with(Settings.SEED, Optional.of(8L)))))
                .hasMessageContaining("has the seed 7, and seed is set to 8");
        Table faster = first.restart(ServerOptions.of(keeping("save replay").with(Settings.TICK_RATE, 128)));
        assertThat(faster.room.tickRate()).isEqualTo(128);
        faster.assertAgree(faster.seat("Ann"));
        faster.server.close();
        assertThat(faster.play(directory.resolve("match-2.replay")).hashes).isNotEmpty();
        assertThat(faster.restart(ServerOptions.of(keeping("save"))).room.tickRate())
                .isEqualTo(128);
    }

    @ParameterizedTest
    @ValueSource(strings = {"save", "replay"})
    void aBanOutlastsAKillAndTheEndOfTheMatchUntilItIsLifted(String kept) {
        Table first = new Table(keeping(kept));
        Player eve = first.seat("Eve");
        first.room.end(new byte[0]);
        first.run(500);
        first.server.ban(eve.client.fingerprint());
        first.run(20);

        Table second = first.restart(ServerOptions.of(keeping(kept)));
        second.refused(second.dial(eve.node.twin(CLEAN), ClientOptions.named("Eve")))
                .assertClosed(Reason.BANNED);
        Table third = second.restart(ServerOptions.of(keeping(kept)));
        third.run(100);
        assertThat(third.server.unban(eve.client.fingerprint())).isTrue();
        third.run(20);

        Table fourth = third.restart(ServerOptions.of(keeping(kept)));
        fourth.live(fourth.dial(eve.node.twin(CLEAN), ClientOptions.named("Eve")));
    }

    @Test
    void aFileThatIsNotASaveIsNeverReplacedUnasked() throws IOException {
        Path notes = Files.writeString(directory.resolve("notes"), "mine");
        Table table = new Table();
        table.room.save(notes);
        table.run(100);

        assertThat(table.fileErrors).containsExactly("Cannot save to " + notes + ": it exists, and is not a save");
        assertThatThrownBy(() -> new Table(DEFAULTS.with(Settings.SAVE_FILE, Optional.of(notes))))
                .hasMessageContaining("it exists, and is not a");
        assertThatThrownBy(() -> new Table(DEFAULTS.with(Settings.REPLAY_FILE, Optional.of(notes))))
                .hasMessageContaining("it exists, and is not a");
        assertThat(notes).hasContent("mine");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theModeOfASaveIsKeptAndItsJournalHasItToo() throws IOException {
        Table table = new Table(keeping("save").with(Settings.SAVE_INTERVAL, ofSeconds(1)));
        table.run(500);
        Files.setPosixFilePermissions(save, PosixFilePermissions.fromString("rw-------"));
        table.run(3000);

        for (String name : List.of("world.save", "world.save.previous", "world.save.journal")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve(name))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void twoServersOfOneProcessDoNotShareASave() {
        try (Offline<World> first = offline()) {
            assertThatThrownBy(this::offline).hasMessageContaining("another server or room is writing it");
        }
        offline().close();
    }

    @Test
    void aSaveWhoseWriterThrowsIsReportedAndTheNextOneRuns() {
        Table table = new Table(keeping("save").with(Settings.SAVE_INTERVAL, ofSeconds(1)));
        // A path of another file system makes the writer throw UnsupportedOperationException or the like.
        table.room.save(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/copy.save"));
        table.run(2500);

        assertThat(table.fileErrors).singleElement().asString().startsWith("Cannot save to /modules/copy.save");
        assertThat(table.savedTicks).containsExactly(0L, 60L, 120L);
    }

    private Offline<World> offline() {
        return new OfflineMatch<>(
                new World.Rules(), ServerOptions.of(keeping("save")), new ServerListener<>() {}, () -> 0, ns -> {});
    }

    private static Table played(Settings settings) {
        Table table = new Table(settings);
        table.run(1500);
        table.server.close();
        return table;
    }

    private Settings keeping(String kinds) {
        return DEFAULTS.with(Settings.SAVE_FILE, Optional.of(save).filter(file -> kinds.contains("save")))
                .with(Settings.REPLAY_FILE, Optional.of(replay).filter(file -> kinds.contains("replay")));
    }
}
