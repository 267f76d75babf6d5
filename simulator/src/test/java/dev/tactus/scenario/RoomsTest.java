package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.TickProbe;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomsTest {
    private static final byte[] NOTHING = new byte[0];

    @Test
    void clientsOpenRoomsThatKnowNothingOfEachOther() {
        House house = new House(ServerOptions.of(Table.DEFAULTS).withParameters(World.bytes("hills")));
        Player ada = house.dial("Ada", "red");
        Player bob = house.dial("Bob", "red");
        Player cy = house.seat("Cy", "Red");
        house.table.live(ada);
        house.table.live(bob);
        ada.send("ring red");
        house.assertAgrees(bob, "red");
        house.assertAgrees(cy, "Red");

        assertThat(house.names()).startsWith("main").containsExactlyInAnyOrder("main", "red", "Red");
        assertThat(house.heard).containsExactlyInAnyOrder("open main", "open red", "open Red");
        assertThat(bob.log.effects).containsExactly("ring red");
        assertThat(cy.log.effects).isEmpty();
        assertThat(cy.client.player()).isZero();
        assertThat(cy.client.state().parameters).isEqualTo("hills");
        assertThat(cy.client.state().seed).isNotEqualTo(ada.client.state().seed);
        assertThat(house.room("red").members()).hasSize(2);
    }

    @Test
    void nobodyOpensARoomBeforeBeingAdmitted() {
        House locked = new House(Table.DEFAULTS.with(Settings.PASSWORD, Optional.of("secret")));
        locked.refused("red").assertClosed(Reason.WRONG_PASSWORD);
        House picky = new House(ServerOptions.of(Table.DEFAULTS)
                .withAdmission(request -> CompletableFuture.completedFuture(Verdict.refuse("Not " + request.room()))));
        picky.refused("red").assertClosed(Reason.NOT_ADMITTED, "Not red");

        assertThat(locked.heard).containsExactly("open main");
        assertThat(picky.heard).containsExactly("open main");
    }

    @Test
    void aRoomBeyondTheLimitIsRefusedUntilAnEmptyOneHasClosed() {
        House house = new House(Table.DEFAULTS.with(Settings.MAX_ROOMS, 2).with(Settings.ROOM_LINGER, ofSeconds(5)));
        Player ada = house.seat("Ada", "red");
        Room red = house.room("red");
        house.table.run(6000);
        house.refused("blue").assertClosed(Reason.FULL, "\"blue\"", "more than 2");

        ada.client.close();
        assertThat(house.table.await(() -> house.heard.contains("close red"), ofSeconds(6)))
                .isGreaterThan(4700);
        assertThat(red.phase()).isEqualTo(Room.Phase.CLOSED);
        assertThat(red.pause()).isFalse();
        house.seat("Bob", "blue");
        assertThat(house.names()).containsExactly("main", "blue");
    }

    @Test
    void clientsAreLimitedOverAllRooms() {
        House house = new House(Table.DEFAULTS
                .with(Settings.MAX_PLAYERS, 2)
                .with(Settings.MAX_SPECTATORS, 0)
                .with(Settings.MAX_CLIENTS, 3));
        Stream.of("a", "a", "b").forEach(room -> house.seat("Ada", room));

        house.refused("b").assertClosed(Reason.FULL, "3 clients");
        house.refused("c").assertClosed(Reason.FULL, "3 clients");
        assertThat(house.names()).doesNotContain("c");
    }

    @Test
    void aNameWithAControlCharacterIsRefused() {
        House house = new House(Table.DEFAULTS);

        house.refused("red\n[forged]").assertClosed(Reason.NO_SUCH_ROOM, "control characters");
        assertThatIllegalArgumentException().isThrownBy(() -> house.server.openRoom("a\u001b", NOTHING));
        assertThatIllegalArgumentException().isThrownBy(() -> house.server.openRoom("", NOTHING));
    }

    @Test
    void theHostOpensAndClosesRoomsWhereClientsCannot() {
        House house = new House(Table.DEFAULTS
                .with(Settings.ROOM_ON_DEMAND, false)
                .with(Settings.MAX_ROOMS, 2)
                .with(Settings.ROOM_LINGER, ofSeconds(1)));
        house.refused("duel").assertClosed(Reason.NO_SUCH_ROOM, "\"duel\"");
        CompletableFuture<Room> duel = open(house, "duel", "desert");
        CompletableFuture<Room> twice = open(house, "duel", "ice");
        CompletableFuture<Room> third = open(house, "other", "");
        house.table.run(3000);
        Player ada = house.seat("Ada", "duel");

        assertThat(duel).isCompletedWithValue(house.room("duel"));
        assertThatThrownBy(() -> twice.getNow(null)).hasMessageContaining("open already");
        assertThatThrownBy(() -> third.getNow(null)).hasMessageContaining("max-rooms is 2");
        assertThat(ada.client.state().parameters).isEqualTo("desert");
        assertThat(house.server.room().close()).isFalse();

        assertThat(duel.join().close()).isTrue();
        assertThat(house.names()).containsExactly("main");
        CompletableFuture<Room> again = open(house, "duel", "ice");
        house.table.refused(ada).assertClosed(Reason.ROOM_CLOSED, "closed this room");
        assertThat(house.seat("Bob", "duel").client.state().parameters).isEqualTo("ice");
        assertThat(again).isCompletedWithValue(house.room("duel"));
        assertThat(house.heard).containsExactly("open main", "open duel", "close duel", "open duel");
    }

    @Test
    void playersWhoMissTheGoodbyeDoNotOpenTheirClosedRoomAgain() {
        House house = new House(Table.DEFAULTS);
        Player ada = house.seat("Ada", "red");
        Player kicked = house.seat("Bob", "red");
        List<Player> both = List.of(ada, kicked);
        both.forEach(player -> player.node.setCut(true));
        house.room("red").kick(kicked.client.player(), "Out");
        house.close("red");
        house.table.run(3000);
        both.forEach(player -> player.node.setCut(false));
        house.table.run(5000);

        assertThat(house.names()).containsExactly("main");
        ada.assertClosed(Reason.ROOM_CLOSED, "closed this room");
        kicked.assertClosed(Reason.KICKED, "Out");
        house.seat("Ada", "red");
    }

    @Test
    void aRoomStartsThoughAPlayerCameBackToAQueueThatTheyHadFilled(@TempDir Path directory) {
        House house = new House(Table.DEFAULTS.with(Settings.MIN_PLAYERS, 2));
        ClientOptions keyed = ClientOptions.named("Ada")
                .withRoom("red")
                .withSettings(Table.DEFAULTS.with(Settings.CLIENT_KEY_FILE, Optional.of(directory.resolve("key"))));
        Player first = house.table.dial(keyed);
        house.table.run(1000);
        List<String> commands = Player.numbered("c", 503);
        commands.forEach(first::send);
        house.table.run(1000);
        first.client.close();
        house.table.await(() -> house.room("red").members().isEmpty(), ofSeconds(1));

        Player ada = house.table.dial(keyed);
        house.table.run(1000);
        assertThat(house.room("red").phase()).isEqualTo(Room.Phase.WAITING);
        house.seat("Bob", "red");

        house.assertAgrees(house.table.live(ada), "red");
        assertThat(house.log("red").commands()).isEqualTo(commands);
        assertThat(house.log("red").held).containsOnlyKeys("Ada", "Bob");
    }

    @Test
    void aRoomThatOutrunsItsHistoryIsAFailureThoughItsGameIsStuck() {
        House house = new House(Table.DEFAULTS.with(Settings.HISTORY_SIZE, 256 << 10));
        house.seat("Ada", "red");
        Room red = house.room("red");
        house.table.network.server().setSimulationDelay(ofSeconds(60));
        for (int i = 0; i < 200; i++) {
            red.send(new byte[2000]);
            house.table.run(100);
        }

        assertThat(red.phase()).isEqualTo(Room.Phase.FAILED);
        assertThat(house.heard)
                .filteredOn(line -> line.startsWith("failure red"))
                .singleElement(STRING)
                .contains("history-size");
    }

    @Test
    void aBacklogOfPackingAndWritingHoldsUpNoHandshake() {
        House house = new House(Table.DEFAULTS);
        Executor slowWork =
                house.table.network.server().platform(Threading.BACKGROUND).slowWork();
        // Each takes a millisecond.
        IntStream.range(0, 5000).forEach(task -> slowWork.execute(() -> {}));
        Player ada = house.dial("Ada", Room.MAIN);

        house.table.await(() -> house.server.room().members().size() == 1, ofSeconds(1));
        house.table.live(ada);
    }

    @Test
    void anOrderForARoomFailsWhenTheServerCloses() {
        House house = new House(Table.DEFAULTS);
        CompletableFuture<Room> early = open(house, "duel", "");
        house.server.close();

        assertThatThrownBy(() -> early.getNow(null)).hasMessageContaining("has closed");
        assertThatThrownBy(() -> open(house, "late", "").getNow(null)).hasMessageContaining("has closed");
        assertThat(house.heard).contains("close main");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main", "red"})
    void aRoomWhoseGameThrowsEndsAlone(String doomed) {
        House house = new House(Table.DEFAULTS);
        house.table.rules.onStep = tick -> {
            for (Event event : tick.events()) {
                if (World.text(event.payload()).equals("boom")) {
                    throw new IllegalStateException("boom");
                }
            }
        };
        Player ada = house.seat("Ada", doomed);
        Player bob = house.seat("Bob", "blue");
        ada.send("boom");

        if (doomed.equals(Room.MAIN)) {
            assertThatThrownBy(() -> house.table.run(1000))
                    .as("Server.poll throws")
                    .hasMessage("boom");
        }
        house.table.refused(ada).assertClosed(Reason.FAILED);
        assertThat(house.heard).contains("failure " + doomed + ": boom");
        assertThat(house.room(doomed).phase()).isEqualTo(Room.Phase.FAILED);
        house.assertAgrees(bob, "blue");
        house.room(doomed).start(NOTHING);
        house.assertAgrees(house.seat("Cy", doomed), doomed);
        house.server.close();
    }

    @Test
    void aRoomThatIsBehindIsNamedNowAndThen() {
        House house = new House(Table.DEFAULTS);
        house.table.run(3000);
        assertThat(house.server.room().behindNs()).isZero();

        house.table.network.server().setSimulationDelay(ofSeconds(8));
        house.table.run(5000);
        assertThat(house.server.room().behindNs() / Table.MS).isBetween(4900L, 5000L);
        assertThat(house.heard).containsExactly("open main", "slow main");
    }

    @Test
    void ticksAreSpreadOverThePeriodAlsoAfterAPauseAndAtAnotherRate() {
        Map<String, Long> latestNs = new HashMap<>();
        House house = new House(ServerOptions.of(Table.DEFAULTS.with(Settings.TICK_RATE, 50))
                .withProbe(new TickProbe() {
                    @Override
                    public void onFirstSend(Room room, long tick, long scheduledNs) {
                        latestNs.put(room.name(), scheduledNs);
                    }
                }));
        for (int i = 1; i < 8; i++) {
            open(house, "room " + i, "");
            house.table.run(33);
        }
        house.server.room().pause();
        house.table.run(107);
        house.server.room().resume();
        house.table.run(100);
        assertEvenlySpaced(latestNs, 8, 20 * Table.MS);

        house.server.setTickRate(100);
        house.table.run(100);
        assertEvenlySpaced(latestNs, 8, 10 * Table.MS);
        assertThat(house.seat("Ada", "later").client.tickRate()).isEqualTo(100);
    }

    @Test
    void aBanReachesEveryRoom() {
        House house = new House(Table.DEFAULTS);
        Player ada = house.seat("Ada", "red");
        house.server.ban(house.room("red").members().get(0).fingerprint());

        house.table.refused(ada).assertClosed(Reason.BANNED);
    }

    @Test
    void twoHundredAndFiftySixPlayersJoinOneRoomAtOnce() {
        House house = new House(Table.DEFAULTS.with(Settings.MAX_PLAYERS, 256).with(Settings.TICK_RATE, 20));
        List<Player> players = IntStream.range(0, 256)
                .mapToObj(i -> house.dial("P" + i, "big"))
                .toList();
        players.forEach(house.table::live);
        players.forEach(player -> player.send("ring"));
        house.assertAgrees(players.get(255), "big");

        assertThat(players).allSatisfy(player -> assertThat(player.log.effects).hasSize(256));
        assertThat(house.server.count(Counter.DESYNCS)).isZero();
        house.refused("big").assertClosed(Reason.FULL, "256 players");
    }

    private static CompletableFuture<Room> open(House house, String name, String parameters) {
        return house.server.openRoom(name, World.bytes(parameters)).toCompletableFuture();
    }

    private static void assertEvenlySpaced(Map<String, Long> latestNs, int rooms, long periodNs) {
        List<Long> times = latestNs.values().stream().sorted().toList();
        assertThat(times).hasSize(rooms);
        for (int i = 1; i < rooms; i++) {
            assertThat(times.get(i) - times.get(i - 1)).isEqualTo(periodNs / rooms);
        }
    }
}
