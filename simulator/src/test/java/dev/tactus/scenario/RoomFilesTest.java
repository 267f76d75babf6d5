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
        House house = new House(keeping(kept));
        long red = house.seat("Ada", "red").client.state().seed;
        long blue = house.seat("Bob", "blue").client.state().seed;
        house.room("red").setTickRate(30);
        house.table.run(1000);
        long tick = house.room("red").tick();
        house.close("red");

        Player back = house.seat("Cy", "red");
        assertThat(back.client.state().seed).isEqualTo(red);
        assertThat(back.client.tick()).isBetween(tick, tick + 30);
        assertThat(back.client.tickRate()).isEqualTo(30);
        assertThat(back.client.player()).as("Ada's seat is kept for her").isEqualTo(1);

        house.server.close();
        House next = house.restart(ServerOptions.of(keeping(kept)).withOverwrite());
        assertThat(next.seat("Bob", "blue").client.state().seed).isEqualTo(blue);
        next.server.close();
        assertThat(files()).noneMatch(file -> file.contains("-2") || file.endsWith(".lock"));
    }

    @Test
    void afterACrashARoomGoesOnFromItsReplayAndItsPlayersComeBack() {
        Settings settings =
                keeping("save replay").with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("key")));
        House house = new House(settings);
        Player ada = house.seat("Ada", "red");
        house.table.run(5000);
        long tick = house.room("red").tick();

        House next = house.restart(ServerOptions.of(settings).withOverwrite());
        next.table.await(() -> ada.loaded.size() == 2 && ada.isLive(), ofSeconds(5));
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
        House house = new House(keeping("save"));
        names.forEach(name -> house.server.openRoom(name, new byte[0]));
        house.table.run(500);
        house.server.close();

        assertThat(files().stream().filter(file -> file.endsWith("/world.save")))
                .hasSameSizeAs(names)
                .allMatch(file -> file.matches("world\\.save\\.rooms/[a-z0-9%_][a-z0-9%_+-]{0,99}/world\\.save"))
                .contains("world.save.rooms/red/world.save", "world.save.rooms/%63on/world.save");
    }

    @Test
    void aRoomWhoseSaveIsDamagedStaysShutAndTheSaveAsItIs() throws IOException {
        House house = new House(keeping("save"));
        house.seat("Ada", "red");
        house.close("red");
        Path save = directory.resolve("world.save.rooms/red/world.save");
        byte[] bytes = Files.readAllBytes(save);
        bytes[bytes.length / 2] ^= 1;
        Files.write(save, bytes);

        house.refused("red").assertClosed(Reason.FAILED, "could not open");
        CompletableFuture<Room> order =
                house.server.openRoom("red", new byte[0]).toCompletableFuture();
        house.table.run(100);
        assertThatThrownBy(() -> order.getNow(null)).hasMessageContaining("Cannot load " + save);
        assertThat(save).hasBinaryContent(bytes);
        house.seat("Bob", "blue");
        house.server.close();
    }

    @Test
    void aRoomWhoseRecordedMatchHasEndedStartsAnotherBesideIt() throws IOException {
        House house = new House(keeping("replay"));
        Player ada = house.seat("Ada", "red");
        win(house, ada);

        long seed = house.seat("Bob", "red").client.state().seed;
        assertThat(seed).isNotEqualTo(ada.loaded.get(0).seed);
        house.close("red");
        assertThat(house.seat("Cy", "red").client.state().seed).isEqualTo(seed);
        house.server.close();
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
        House house = new House(keeping(kept));
        Player ada = house.seat("Ada", "red");
        win(house, ada);

        assertThat(house.seat("Bob", "red").client.state().seed).isNotEqualTo(ada.loaded.get(0).seed);
        house.server.close();
        assertThat(files()).contains("world.save.rooms/red/world-2.save", "world.save.rooms/red/world.save");
    }

    @Test
    void aReplayThatStoppedAtItsQuotaDoesNotUndoTheResultEither() {
        House house = new House(keeping("save replay").with(Settings.ROOM_MAX_DISK, 64L << 10));
        Player ada = house.seat("Ada", "red");
        sendNoise(house, ada);
        win(house, ada);

        assertThat(house.seat("Bob", "red").client.state().seed).isNotEqualTo(ada.loaded.get(0).seed);
        house.server.close();
    }

    @Test
    void aCrashSoonAfterAStartGoesOnWithTheNewMatch() {
        House house = new House(keeping("save"));
        house.seat("Ada", "red");
        house.room("red").start(World.bytes("second"));
        house.table.run(1000);

        House next = house.restart(ServerOptions.of(keeping("save")).withOverwrite());
        assertThat(next.seat("Bob", "red").client.state().parameters).isEqualTo("second");
        next.server.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 40, 200})
    void aReplayThatNeverGotAStateIsPassedOver(int bytes) throws IOException {
        House house = new House(keeping("replay"));
        long seed = house.seat("Ada", "red").client.state().seed;
        house.close("red");
        Path replay = directory.resolve("match.replay.rooms/red/match.replay");
        byte[] stump = Arrays.copyOf(Files.readAllBytes(replay), bytes);
        Path later = Files.write(replay.resolveSibling("match-2.replay"), stump);

        assertThat(house.seat("Bob", "red").client.state().seed).isEqualTo(seed);
        house.close("red");
        Files.delete(replay);
        assertThat(house.seat("Cy", "red").client.state().seed).isNotEqualTo(seed);
        house.server.close();
        assertThat(later).hasBinaryContent(stump);
    }

    @Test
    void aRoomWhoseOnlyReplayIsDamagedStaysShut() throws IOException {
        House house = new House(keeping("replay"));
        house.seat("Ada", "red");
        house.close("red");
        Path replay = directory.resolve("match.replay.rooms/red/match.replay");
        byte[] bytes = Files.readAllBytes(replay);
        bytes[50] ^= 1;
        Files.write(replay, bytes);

        house.refused("red").assertClosed(Reason.FAILED, "could not open");
        house.server.close();
    }

    @Test
    void openingARoomAgainAddsNothingToAFullReplay() throws IOException {
        House house = new House(keeping("replay").with(Settings.ROOM_MAX_DISK, 64L << 10));
        sendNoise(house, house.seat("Ada", "red"));
        house.close("red");
        Path replay = directory.resolve("match.replay.rooms/red/match.replay");
        long full = Files.size(replay);

        house.seat("Bob", "red");
        house.server.close();
        assertThat(replay).hasSize(full);
    }

    @Test
    void aSaveThatThrowsAsItsRoomClosesIsAFailure() {
        House house = new House(keeping("save"));
        house.seat("Ada", "red");
        house.table.rules.onSave = () -> {
            throw new IllegalStateException("boom");
        };
        house.close("red");

        assertThat(house.heard).contains("failure red: boom").endsWith("close red");
        house.table.rules.onSave = () -> {};
        house.server.close();
    }

    @Test
    void clientsLeaveOnlySoManyRoomsOnTheDisk() throws IOException {
        House house = new House(keeping("save").with(Settings.ROOM_MAX_STORED, 2));
        for (String name : List.of("a", "b")) {
            house.seat("Ada of " + name, name);
            house.close(name);
        }

        house.refused("c").assertClosed(Reason.FULL, "stores no more");
        assertThat(directory.resolve("world.save.rooms/c")).doesNotExist();
        house.seat("Ada", "a");
        house.server.openRoom("c", new byte[0]);
        house.seat("Ada", "c");
        house.server.close();
    }

    @Test
    void aRoomThatAClientOpenedRecordsOnlyUpToItsQuota() throws IOException {
        long quota = 64 << 10;
        House house = new House(keeping("save replay").with(Settings.ROOM_MAX_DISK, quota));
        Player ada = house.seat("Ada", "red");
        sendNoise(house, ada);
        house.assertAgrees(ada, "red");
        long tick = house.room("red").tick();
        house.close("red");
        assertThat(house.seat("Bob", "red").client.tick()).isGreaterThan(tick);
        house.server.close();

        assertThat(house.heard).anyMatch(line -> line.endsWith("replays have reached room.max-disk"));
        assertThat(files().stream().filter(file -> file.startsWith("match.replay.rooms")))
                .hasSize(1);
        assertThat(Files.size(directory.resolve("match.replay.rooms/red/match.replay")))
                .isBetween(quota, quota + 12_000L);
    }

    @Test
    void matchAfterMatchSetsAsideOnlySoManySaves() throws IOException {
        House house = new House(keeping("save").with(Settings.ROOM_MAX_DISK, 64L << 10));
        house.seat("Ada", "red");
        for (int match = 0; match < 7; match++) {
            house.room("red").start(new byte[0]);
            assertThat(house.room("red").save()).isTrue();
            house.table.run(500);
        }
        Player bob = house.seat("Bob", "red");
        win(house, bob);
        assertThat(house.seat("Cy", "red").client.state().seed).isNotEqualTo(bob.loaded.get(0).seed);
        house.server.close();

        assertThat(house.heard).anyMatch(line -> line.endsWith("earlier saves have reached room.max-disk"));
        assertThat(files().stream().filter(file -> file.contains("red/world-"))).hasSize(4);
    }

    /** Sends 200 KB that do not compress. */
    private static void sendNoise(House house, Player player) {
        Random noise = new Random(1);
        for (int i = 0; i < 100; i++) {
            byte[] command = new byte[2000];
            noise.nextBytes(command);
            player.client.send(command);
            house.table.run(100);
        }
    }

    private static void win(House house, Player player) {
        player.send("win");
        house.table.await(() -> house.room("red").phase() == Room.Phase.ENDED, ofSeconds(1));
        house.close("red");
    }

    private Settings keeping(String kinds) {
        return Table.DEFAULTS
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
