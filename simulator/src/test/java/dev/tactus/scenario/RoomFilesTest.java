package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomFilesTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"save", "replay", "save replay"})
    void aRoomThatReturnsGoesOnWithItsOwnWorld(String kept) throws IOException {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles(kept));
        long red = multiRoom.join("Ada", "red").client.state().seed;
        long blue = multiRoom.join("Bob", "blue").client.state().seed;
        multiRoom.room("red").setTickRate(30);
        multiRoom.fixture.run(1000);
        long tick = multiRoom.room("red").tick();
        multiRoom.close("red");

        ScenarioClient back = multiRoom.join("Cy", "red");
        assertThat(back.client.state().seed).isEqualTo(red);
        assertThat(back.client.tick()).isBetween(tick, tick + 30);
        assertThat(back.client.tickRate()).isEqualTo(30);
        assertThat(back.client.player()).as("Ada's seat is kept for her").isEqualTo(1);

        multiRoom.server.close();
        MultiRoomFixture next =
                multiRoom.restart(ServerOptions.of(settingsWithFiles(kept)).withOverwrite());
        assertThat(next.join("Bob", "blue").client.state().seed).isEqualTo(blue);
        next.server.close();
        assertThat(files()).noneMatch(file -> file.contains("-2") || file.endsWith(".lock"));
    }

    @Test
    void afterACrashARoomGoesOnFromItsReplayAndItsPlayersComeBack() {
        Settings settings =
                settingsWithFiles("save replay").with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("key")));
        MultiRoomFixture multiRoom = new MultiRoomFixture(settings);
        ScenarioClient ada = multiRoom.join("Ada", "red");
        multiRoom.fixture.run(5000);
        long tick = multiRoom.room("red").tick();

        MultiRoomFixture next = multiRoom.restart(ServerOptions.of(settings).withOverwrite());
        next.fixture.await(() -> ada.loaded.size() == 2 && ada.isLive(), ofSeconds(5));
        assertThat(ada.client.tick()).isGreaterThan(tick - 60);
        assertThat(ada.client.state().seed).isEqualTo(ada.loaded.get(0).seed);
        next.server.close();
    }

    @Test
    void anyNameGetsFilesOfItsOwnInsideTheServersDirectory() throws IOException {
        List<String> names = List.of(
                "red",
                "Red",
                "RED",
                "red.",
                "%52ed",
                "..",
                "../../x",
                "/etc",
                "c:\\x",
                "con",
                "-rf",
                "red-2",
                "caf\u00e9",
                "\u4e16".repeat(32),
                "\u4e16".repeat(31) + "\u754c",
                "MAIN");
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles("save"));
        names.forEach(name -> multiRoom.server.openRoom(name, new byte[0]));
        multiRoom.fixture.run(500);
        multiRoom.server.close();

        assertThat(files().stream().filter(file -> file.endsWith("/world.save")))
                .hasSameSizeAs(names)
                .allMatch(file -> file.matches("world\\.save\\.rooms/[a-z0-9%_][a-z0-9%_+-]{0,99}/world\\.save"))
                .contains("world.save.rooms/red/world.save", "world.save.rooms/%63on/world.save");
    }

    @Test
    void aRoomWhoseSaveIsDamagedStaysShutAndTheSaveAsItIs() throws IOException {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles("save"));
        multiRoom.join("Ada", "red");
        multiRoom.close("red");
        Path save = directory.resolve("world.save.rooms/red/world.save");
        byte[] bytes = Files.readAllBytes(save);
        bytes[bytes.length / 2] ^= 1;
        Files.write(save, bytes);

        multiRoom.awaitRefusal("red").assertClosed(Reason.FAILED, "could not open");
        CompletableFuture<Room> order =
                multiRoom.server.openRoom("red", new byte[0]).toCompletableFuture();
        multiRoom.fixture.run(100);
        assertThatThrownBy(() -> order.getNow(null)).hasMessageContaining("Cannot load " + save);
        assertThat(save).hasBinaryContent(bytes);
        multiRoom.join("Bob", "blue");
        multiRoom.server.close();
    }

    @Test
    void aRoomWhoseRecordedMatchHasEndedStartsAnotherBesideIt() throws IOException {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles("replay"));
        ScenarioClient ada = multiRoom.join("Ada", "red");
        win(multiRoom, ada);

        long seed = multiRoom.join("Bob", "red").client.state().seed;
        assertThat(seed).isNotEqualTo(ada.loaded.get(0).seed);
        multiRoom.close("red");
        assertThat(multiRoom.join("Cy", "red").client.state().seed).isEqualTo(seed);
        multiRoom.server.close();
        assertThat(files())
                .containsExactlyInAnyOrder(
                        "match.replay",
                        "match.replay.rooms/red/match.replay",
                        "match.replay.rooms/red/match-2.replay",
                        "match.replay.rooms/red/opened-by");
    }

    @ParameterizedTest
    @ValueSource(strings = {"save", "save replay"})
    void aSaveDoesNotUndoTheResultOfItsMatch(String kept) throws IOException {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles(kept));
        ScenarioClient ada = multiRoom.join("Ada", "red");
        win(multiRoom, ada);

        assertThat(multiRoom.join("Bob", "red").client.state().seed).isNotEqualTo(ada.loaded.get(0).seed);
        multiRoom.server.close();
        assertThat(files()).contains("world.save.rooms/red/world-2.save", "world.save.rooms/red/world.save");
    }

    @Test
    void aReplayThatStoppedAtItsQuotaDoesNotUndoTheResultEither() {
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(settingsWithFiles("save replay").with(Settings.ROOM_MAX_DISK, 64L << 10));
        ScenarioClient ada = multiRoom.join("Ada", "red");
        sendNoise(multiRoom, ada);
        win(multiRoom, ada);

        assertThat(multiRoom.join("Bob", "red").client.state().seed).isNotEqualTo(ada.loaded.get(0).seed);
        multiRoom.server.close();
    }

    @Test
    void aCrashSoonAfterAStartGoesOnWithTheNewMatch() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles("save"));
        multiRoom.join("Ada", "red");
        multiRoom.room("red").start(TextWorld.bytes("second"));
        multiRoom.fixture.run(1000);

        MultiRoomFixture next =
                multiRoom.restart(ServerOptions.of(settingsWithFiles("save")).withOverwrite());
        assertThat(next.join("Bob", "red").client.state().parameters).isEqualTo("second");
        next.server.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 40, 200})
    void aReplayThatNeverGotAStateIsPassedOver(int bytes) throws IOException {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles("replay"));
        long seed = multiRoom.join("Ada", "red").client.state().seed;
        multiRoom.close("red");
        Path replay = directory.resolve("match.replay.rooms/red/match.replay");
        byte[] stump = Arrays.copyOf(Files.readAllBytes(replay), bytes);
        Path later = Files.write(replay.resolveSibling("match-2.replay"), stump);

        assertThat(multiRoom.join("Bob", "red").client.state().seed).isEqualTo(seed);
        multiRoom.close("red");
        Files.delete(replay);
        assertThat(multiRoom.join("Cy", "red").client.state().seed).isNotEqualTo(seed);
        multiRoom.server.close();
        assertThat(later).hasBinaryContent(stump);
    }

    @Test
    void aRoomWhoseOnlyReplayIsDamagedStaysShut() throws IOException {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles("replay"));
        multiRoom.join("Ada", "red");
        multiRoom.close("red");
        Path replay = directory.resolve("match.replay.rooms/red/match.replay");
        byte[] bytes = Files.readAllBytes(replay);
        bytes[50] ^= 1;
        Files.write(replay, bytes);

        multiRoom.awaitRefusal("red").assertClosed(Reason.FAILED, "could not open");
        multiRoom.server.close();
    }

    @Test
    void openingARoomAgainAddsNothingToAFullReplay() throws IOException {
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(settingsWithFiles("replay").with(Settings.ROOM_MAX_DISK, 64L << 10));
        sendNoise(multiRoom, multiRoom.join("Ada", "red"));
        multiRoom.close("red");
        Path replay = directory.resolve("match.replay.rooms/red/match.replay");
        long full = Files.size(replay);

        multiRoom.join("Bob", "red");
        multiRoom.server.close();
        assertThat(replay).hasSize(full);
    }

    @Test
    void aSaveThatThrowsAsItsRoomClosesIsAFailure() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(settingsWithFiles("save"));
        multiRoom.join("Ada", "red");
        multiRoom.fixture.rules.onSave = () -> {
            throw new IllegalStateException("boom");
        };
        multiRoom.close("red");

        assertThat(multiRoom.heard).contains("failure red: boom").endsWith("close red");
        multiRoom.fixture.rules.onSave = () -> {};
        multiRoom.server.close();
    }

    @Test
    void clientsLeaveOnlySoManyRoomsOnTheDisk() throws IOException {
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(settingsWithFiles("save").with(Settings.ROOM_MAX_STORED, 2));
        for (String name : List.of("a", "b")) {
            multiRoom.join("Ada of " + name, name);
            multiRoom.close(name);
        }

        multiRoom.awaitRefusal("c").assertClosed(Reason.FULL, "stores no more");
        assertThat(directory.resolve("world.save.rooms/c")).doesNotExist();
        multiRoom.join("Ada", "a");
        multiRoom.server.openRoom("c", new byte[0]);
        multiRoom.join("Ada", "c");
        multiRoom.server.close();
    }

    @Test
    void aRoomThatAClientOpenedRecordsOnlyUpToItsQuota() throws IOException {
        long quota = 64 << 10;
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(settingsWithFiles("save replay").with(Settings.ROOM_MAX_DISK, quota));
        ScenarioClient ada = multiRoom.join("Ada", "red");
        sendNoise(multiRoom, ada);
        multiRoom.assertAgrees(ada, "red");
        long tick = multiRoom.room("red").tick();
        multiRoom.close("red");
        assertThat(multiRoom.join("Bob", "red").client.tick()).isGreaterThan(tick);
        multiRoom.server.close();

        assertThat(multiRoom.heard).anyMatch(line -> line.endsWith("replays have reached room.max-disk"));
        assertThat(files().stream().filter(file -> file.startsWith("match.replay.rooms")))
                .hasSize(1);
        assertThat(Files.size(directory.resolve("match.replay.rooms/red/match.replay")))
                .isBetween(quota, quota + 12_000L);
    }

    @Test
    void matchAfterMatchSetsAsideOnlySoManySaves() throws IOException {
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(settingsWithFiles("save").with(Settings.ROOM_MAX_DISK, 64L << 10));
        multiRoom.join("Ada", "red");
        for (int match = 0; match < 7; match++) {
            multiRoom.room("red").start(new byte[0]);
            assertThat(multiRoom.room("red").save()).isTrue();
            multiRoom.fixture.run(500);
        }
        ScenarioClient bob = multiRoom.join("Bob", "red");
        win(multiRoom, bob);
        assertThat(multiRoom.join("Cy", "red").client.state().seed).isNotEqualTo(bob.loaded.get(0).seed);
        multiRoom.server.close();

        assertThat(multiRoom.heard).anyMatch(line -> line.endsWith("earlier saves have reached room.max-disk"));
        assertThat(files().stream().filter(file -> file.contains("red/world-"))).hasSize(4);
    }

    /** Sends 200 KB that do not compress. */
    private static void sendNoise(MultiRoomFixture multiRoom, ScenarioClient player) {
        Random noise = new Random(1);
        for (int i = 0; i < 100; i++) {
            byte[] command = new byte[2000];
            noise.nextBytes(command);
            player.client.send(command);
            multiRoom.fixture.run(100);
        }
    }

    private static void win(MultiRoomFixture multiRoom, ScenarioClient player) {
        player.send("win");
        multiRoom.fixture.await(() -> multiRoom.room("red").phase() == Room.Phase.ENDED, ofSeconds(1));
        multiRoom.close("red");
    }

    private Settings settingsWithFiles(String kinds) {
        return ServerFixture.DEFAULTS
                .with(
                        Settings.SAVE_FILE,
                        Optional.of(directory.resolve("world.save")).filter(file -> kinds.contains("save")))
                .with(
                        Settings.REPLAY_FILE,
                        Optional.of(directory.resolve("match.replay")).filter(file -> kinds.contains("replay")));
    }

    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> directory.relativize(file).toString().replace('\\', '/'))
                    .toList();
        }
    }
}
