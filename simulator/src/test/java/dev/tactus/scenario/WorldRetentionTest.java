package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.FileLocks;
import dev.tactus.internal.offline.OfflineMatch;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Offline;
import dev.tactus.match.Replay;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A saved world is never overwritten or lost unless the host asks for that. */
class WorldRetentionTest {
    private Path save;
    private Path aside;
    private Path replay;
    private Settings saving;
    private Settings recording;

    @BeforeEach
    void nameFiles(@TempDir Path directory) {
        save = directory.resolve("world.save");
        aside = directory.resolve("world-2.save");
        replay = directory.resolve("match.replay");
        saving = DEFAULTS.with(Settings.SAVE_FILE, Optional.of(save)).with(Settings.SAVE_INTERVAL, ofSeconds(1));
        recording = DEFAULTS.with(Settings.REPLAY_FILE, Optional.of(replay));
    }

    @Test
    void aMatchThatHasEndedLeavesItsLastPlayableSaveAsideAndTheNextStartIsANewWorld() {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(1500);
        fixture.room.end(new byte[0]);
        fixture.run(3000);
        fixture.room.save(save);
        fixture.server.close();

        assertThat(fixture.fileErrors).containsExactly("Cannot save to " + save + ": the match has ended");
        assertThat(fixture.lastTickOf(aside)).isBetween(59L, 61L);
        ServerFixture next = fixture.restart(ServerOptions.of(saving));
        assertThat(next.room.tick()).isZero();
        next.server.close();
        assertThat(save.resolveSibling("world-3.save")).doesNotExist();
    }

    @Test
    void theNextMatchSetsTheLastOnesSaveAside() throws IOException {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(1500);
        byte[] first = Files.readAllBytes(save);

        fixture.room.start(TextWorld.bytes("second"));
        fixture.run(5000);

        assertThat(aside).hasBinaryContent(first);
        assertThat(save.resolveSibling("world-3.save")).doesNotExist();
        assertThat(parametersIn(fixture, save)).isEqualTo("second");
    }

    @Test
    void aSaveIsOfTheMatchInWhichItWasAskedFor() {
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withParameters(TextWorld.bytes("first")));
        fixture.run(500);
        fixture.network.server().setSlowWorkDelay(ofSeconds(1));

        fixture.room.save(aside);
        fixture.run(20);
        fixture.room.save(save);
        fixture.room.start(TextWorld.bytes("second"));
        fixture.run(5000);

        assertThat(fixture.fileErrors).isEmpty();
        assertThat(parametersIn(fixture, save)).isEqualTo("first");
    }

    @Test
    void goingBackInTimeSetsTheNewerSaveAside() throws IOException {
        ServerFixture first = new ServerFixture(saving.with(Settings.REPLAY_FILE, Optional.of(replay)));
        first.run(10_000);
        first.server.close();
        byte[] newer = Files.readAllBytes(save);

        first.restart(ServerOptions.of(saving).withLoad(replay, 100)).run(3000);

        assertThat(aside).hasBinaryContent(newer);
        assertThat(first.lastTickOf(save)).isLessThan(300);
    }

    @Test
    void aDamagedSaveDoesNotReplaceThePreviousOneThatWasLoaded() throws IOException {
        ServerFixture first = new ServerFixture(saving);
        first.run(2500);
        Path previous = save.resolveSibling("world.save.previous");
        byte[] sound = Files.readAllBytes(previous);
        Files.writeString(save, "ruined");

        first.restart(ServerOptions.of(saving).withLoad(previous)).run(100);

        assertThat(previous).hasBinaryContent(sound);
        assertThat(aside).hasContent("ruined");
    }

    @Test
    void aCrashInALaterMatchIsRecoveredInThatMatchsReplay() throws IOException {
        ServerFixture first = new ServerFixture(recording);
        first.run(500);
        first.room.start(TextWorld.bytes("second"));
        first.run(2000);
        Path second = replay.resolveSibling("match-2.replay");
        byte[] finished = Files.readAllBytes(replay);

        first.restart(ServerOptions.of(recording).withLoad(second)).run(3000);

        assertThat(first.lastTickOf(second)).isGreaterThan(200);
        assertThat(replay).hasBinaryContent(finished);
    }

    @Test
    void zerosFromAnySectorOnAreACutAndNotDamage() throws IOException {
        ServerFixture fixture = new ServerFixture(recording);
        fixture.run(30_000);
        byte[] whole = Files.readAllBytes(replay);
        long lastTick = 0;

        for (int from = 1024; from < whole.length - 16; from += 512) {
            Files.write(aside, Arrays.copyOf(Arrays.copyOf(whole, from), whole.length));
            assertThat(fixture.lastTickOf(aside)).isGreaterThan(lastTick);
            lastTick = fixture.lastTickOf(aside);
        }

        assertThat(lastTick).isGreaterThan(1000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterARestartItIsStillTheLongestAbsentThrowawayKeyThatIsForgotten(boolean fromReplay) {
        Settings three = saving.with(Settings.REPLAY_FILE, Optional.of(replay))
                .with(Settings.MAX_PLAYERS, 3)
                .with(Settings.MAX_SEATS, 3);
        ServerFixture first = new ServerFixture(three);
        ScenarioClient ann = first.join("Ann");
        ScenarioClient bob =
                first.awaitLive(first.dial(ClientOptions.named("Bob").withThrowawayKey()));
        first.awaitLive(first.dial(ClientOptions.named("Cat").withThrowawayKey()))
                .client
                .close();
        first.run(500);
        bob.client.close();
        first.run(500);
        first.server.close();

        ServerFixture fixture = first.restart(
                ServerOptions.of(three).withLoad(fromReplay ? replay : save).withOverwrite());

        assertThat(fixture.join("Dan").client.player()).isEqualTo(2);
        assertThat(fixture.join("Eve").client.player()).isEqualTo(1);
        assertThat(fixture.awaitLive(fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")))
                        .client
                        .player())
                .isZero();
    }

    @Test
    void offlinePlayLoadsAWorld() {
        ServerFixture fixture = new ServerFixture(saving);
        fixture.run(1500);
        fixture.server.close();

        ServerOptions options = ServerOptions.of(saving).withLoad(save);
        try (Offline<TextWorld> offline =
                new OfflineMatch<>(fixture.rules, options, new ServerListener<>() {}, () -> 0, ns -> {})) {
            assertThat(offline.server().room().tick())
                    .isEqualTo(fixture.room.tick())
                    .isPositive();
        }
    }

    @Test
    void aFileThatAnotherProcessWritesIsRefusedUntilThatOneIsKilled() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process other = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), LockHolder.class.getName(), save.toString())
                .start();
        try {
            assertThat(other.inputReader().readLine()).isEqualTo("locked");
            assertThatThrownBy(() -> new ServerFixture(saving))
                    .hasMessage("Cannot save to " + save + ": another server is writing it");
        } finally {
            other.destroyForcibly().waitFor();
        }

        new ServerFixture(saving).run(100);
        assertThat(save).exists();
    }

    private static String parametersIn(ServerFixture fixture, Path file) {
        try (Replay<TextWorld> loaded = fixture.replay(file, new PeerLog(() -> 0))) {
            return loaded.state().parameters;
        }
    }

    /** Holds a file's lock until its input ends. */
    static final class LockHolder {
        private LockHolder() {}

        public static void main(String[] arguments) throws IOException {
            FileLocks locks = new FileLocks(FileLocks.OF_THIS_PROCESS);
            locks.take(Path.of(arguments[0]));
            System.out.println("locked");
            System.in.readAllBytes();
            locks.release();
        }
    }
}
