package dev.tactus.scenario;

import static dev.tactus.scenario.Table.DEFAULTS;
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

/** With rooms on demand, one visitor cannot use up rooms, names or disk, and the host's own always fit. */
class RoomSharesTest {
    @TempDir
    Path directory;

    @Test
    void byDefaultAClientOpensNoRoom() {
        Table table = new Table();

        table.refused(table.dial(ClientOptions.named("Eve").withRoom("red"))).assertClosed(Reason.NO_SUCH_ROOM);
    }

    @Test
    void oneKeyHasAnEighthOfTheOpenRooms() {
        House house = new House(DEFAULTS.with(Settings.MAX_ROOMS, 16));
        house.seat("Eve", "one").client.close();
        house.seat("Eve", "two").client.close();

        house.refused("three").assertClosed(Reason.FULL, "as many as one may");
        house.seat("Ann", "three");
    }

    @Test
    void oneAddressHasHalfOfThem() {
        RoomOpener newcomer = new RoomOpener("another key", "address");
        List<RoomOpener> others = Player.numbered("key ", 8).stream()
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
        House first = new House(settings);
        first.seat("Eve", "one").client.close();
        first.server.close();

        House house = first.restart(ServerOptions.of(settings));
        house.refused("two").assertClosed(Reason.FULL, "stores no more");
        house.seat("Ann", "two");
        house.server.close();
    }

    @Test
    void theHostsRoomsFitWhenClientsHaveFilledTheServer() {
        House house = new House(DEFAULTS.with(Settings.MAX_ROOMS, 3));
        house.seat("Ann", "one");
        house.seat("Bob", "two");
        house.refused("three").assertClosed(Reason.FULL);

        assertThat(open(house, "three", "").name()).isEqualTo("three");
        assertThat(open(house, "four", "").name()).isEqualTo("four");
        assertThatThrownBy(() -> open(house, "five", "")).hasMessageContaining("max-rooms is 3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVisitorCannotTakeTheNameOfAHostsRoomOrChooseItsParameters(boolean stillOpen) {
        House house = new House(saving());
        house.seat("Eve", "duel");
        if (!stillOpen) {
            house.close("duel");
        }

        open(house, "duel", "desert");
        assertThat(house.seat("Ann", "duel").client.state().parameters).isEqualTo("desert");
        house.server.close();
    }

    @Test
    void aRoomWithTheSameParametersBecomesTheHostsAsItIs() {
        House house = new House(DEFAULTS.with(Settings.ROOM_LINGER, ofSeconds(1)));
        Player ann = house.seat("Ann", "duel");

        open(house, "duel", "");
        house.assertAgrees(ann, "duel");
        ann.client.close();
        house.table.run(3000);
        assertThat(house.names()).contains("duel");
    }

    @Test
    void namesThatLookTheSameAreOneRoom() {
        House house = new House(DEFAULTS);
        house.seat("Ann", "caf\u00e9");
        house.seat("Bob", " cafe\u0301\u200b");
        house.seat("Cat", "main ");

        assertThat(house.names()).containsExactly("main", "caf\u00e9");
        assertThat(house.room("cafe\u0301").members()).hasSize(2);
    }

    @Test
    void roomsThatWereStoredUnderOtherSpellingsStillOpen() throws IOException {
        Map<String, String> stored =
                Map.of("cafe%cc%81", "caf\u00e9", "red%20", "red ", "red", "red", "main%20", "main ");
        for (Map.Entry<String, String> room : stored.entrySet()) {
            Path file =
                    directory.resolve("world.save.rooms").resolve(room.getKey()).resolve("world.save");
            new Table(ServerOptions.of(DEFAULTS.with(Settings.SAVE_FILE, Optional.of(file)))
                            .withParameters(World.bytes(room.getKey())))
                    .server.close();
        }
        House house = new House(saving());

        stored.forEach((fileName, typed) -> assertThat(
                        house.seat(fileName, typed).client.state().parameters)
                .isEqualTo(fileName));
        house.server.close();
    }

    private Settings saving() {
        return DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")));
    }

    private static Room open(House house, String name, String parameters) {
        CompletableFuture<Room> order =
                house.server.openRoom(name, World.bytes(parameters)).toCompletableFuture();
        house.table.await(order::isDone, ofSeconds(2));
        return order.join();
    }
}
