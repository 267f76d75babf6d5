package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * With rooms on demand, one client cannot use up the rooms, names or disk space, and the host can always open its own.
 */
class RoomQuotaTest {
    @TempDir
    Path directory;

    @Test
    void byDefaultAClientOpensNoRoom() {
        ServerFixture fixture = new ServerFixture();

        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Eve").withRoom("red")))
                .assertClosed(Reason.NO_SUCH_ROOM);
    }

    @Test
    void oneKeyHasAnEighthOfTheOpenRooms() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(DEFAULTS.with(Settings.MAX_ROOMS, 16));
        multiRoom.join("Eve", "one").client.close();
        multiRoom.join("Eve", "two").client.close();

        multiRoom.awaitRefusal("three").assertClosed(Reason.FULL, "as many as one may");
        multiRoom.join("Ann", "three");
    }

    @Test
    void oneAddressHasHalfOfThem() {
        RoomOpener newcomer = new RoomOpener("another key", "address");
        List<RoomOpener> others = ScenarioClient.numbered("key ", 8).stream()
                .map(key -> new RoomOpener(key, "address"))
                .toList();

        assertThat(newcomer.hasShareLeft(others.subList(0, 7), 16)).isTrue();
        assertThat(newcomer.hasShareLeft(others, 16)).isFalse();
        assertThat(new RoomOpener("another key", "elsewhere").hasShareLeft(others, 16))
                .isTrue();
    }

    @Test
    void aKeysShareOfTheDiskOutlastsTheServer() {
        Settings settings = saving().with(Settings.ROOM_MAX_STORED, 8);
        MultiRoomFixture first = new MultiRoomFixture(settings);
        first.join("Eve", "one").client.close();
        first.server.close();

        MultiRoomFixture multiRoom = first.restart(ServerOptions.of(settings));
        multiRoom.awaitRefusal("two").assertClosed(Reason.FULL, "stores no more");
        multiRoom.join("Ann", "two");
        multiRoom.server.close();
    }

    @Test
    void theHostsRoomsFitWhenClientsHaveFilledTheServer() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(DEFAULTS.with(Settings.MAX_ROOMS, 3));
        multiRoom.join("Ann", "one");
        multiRoom.join("Bob", "two");
        multiRoom.awaitRefusal("three").assertClosed(Reason.FULL);

        assertThat(open(multiRoom, "three", "").name()).isEqualTo("three");
        assertThat(open(multiRoom, "four", "").name()).isEqualTo("four");
        assertThatThrownBy(() -> open(multiRoom, "five", "")).hasMessageContaining("max-rooms is 3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVisitorCannotTakeTheNameOfAHostsRoomOrChooseItsParameters(boolean stillOpen) {
        MultiRoomFixture multiRoom = new MultiRoomFixture(saving());
        multiRoom.join("Eve", "duel");
        if (!stillOpen) {
            multiRoom.close("duel");
        }

        open(multiRoom, "duel", "desert");
        assertThat(multiRoom.join("Ann", "duel").client.state().parameters).isEqualTo("desert");
        multiRoom.server.close();
    }

    @Test
    void aRoomWithTheSameParametersBecomesTheHostsAsItIs() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(DEFAULTS.with(Settings.ROOM_LINGER, ofSeconds(1)));
        ScenarioClient ann = multiRoom.join("Ann", "duel");

        open(multiRoom, "duel", "");
        multiRoom.assertAgrees(ann, "duel");
        ann.client.close();
        multiRoom.fixture.run(3000);
        assertThat(multiRoom.names()).contains("duel");
    }

    @Test
    void namesThatLookTheSameAreOneRoom() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(DEFAULTS);
        multiRoom.join("Ann", "caf\u00e9");
        multiRoom.join("Bob", " cafe\u0301\u200b");
        multiRoom.join("Cat", "main ");

        assertThat(multiRoom.names()).containsExactly("main", "caf\u00e9");
        assertThat(multiRoom.room("cafe\u0301").members()).hasSize(2);
    }

    @Test
    void roomsThatWereStoredUnderOtherSpellingsStillOpen() throws IOException {
        Map<String, String> stored =
                Map.of("cafe%cc%81", "caf\u00e9", "red%20", "red ", "red", "red", "main%20", "main ");
        for (Map.Entry<String, String> room : stored.entrySet()) {
            Path file =
                    directory.resolve("world.save.rooms").resolve(room.getKey()).resolve("world.save");
            new ServerFixture(ServerOptions.of(DEFAULTS.with(Settings.SAVE_FILE, Optional.of(file)))
                            .withParameters(TextWorld.bytes(room.getKey())))
                    .server.close();
        }
        MultiRoomFixture multiRoom = new MultiRoomFixture(saving());

        stored.forEach((fileName, typed) -> assertThat(
                        multiRoom.join(fileName, typed).client.state().parameters)
                .isEqualTo(fileName));
        multiRoom.server.close();
    }

    private Settings saving() {
        return DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")));
    }

    private static Room open(MultiRoomFixture multiRoom, String name, String parameters) {
        CompletableFuture<Room> order =
                multiRoom.server.openRoom(name, TextWorld.bytes(parameters)).toCompletableFuture();
        multiRoom.fixture.await(order::isDone, ofSeconds(2));
        return order.join();
    }
}
