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

class MultiRoomTest {
    private static final byte[] NOTHING = new byte[0];

    @Test
    void clientsOpenRoomsThatKnowNothingOfEachOther() {
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(ServerOptions.of(ServerFixture.DEFAULTS).withParameters(TextWorld.bytes("hills")));
        ScenarioClient ada = multiRoom.dial("Ada", "red");
        ScenarioClient bob = multiRoom.dial("Bob", "red");
        ScenarioClient cy = multiRoom.join("Cy", "Red");
        multiRoom.fixture.awaitLive(ada);
        multiRoom.fixture.awaitLive(bob);
        ada.send("ring red");
        multiRoom.assertAgrees(bob, "red");
        multiRoom.assertAgrees(cy, "Red");

        assertThat(multiRoom.names()).startsWith("main").containsExactlyInAnyOrder("main", "red", "Red");
        assertThat(multiRoom.heard).containsExactlyInAnyOrder("open main", "open red", "open Red");
        assertThat(bob.log.effects).containsExactly("ring red");
        assertThat(cy.log.effects).isEmpty();
        assertThat(cy.client.player()).isZero();
        assertThat(cy.client.state().parameters).isEqualTo("hills");
        assertThat(cy.client.state().seed).isNotEqualTo(ada.client.state().seed);
        assertThat(multiRoom.room("red").members()).hasSize(2);
    }

    @Test
    void nobodyOpensARoomBeforeBeingAdmitted() {
        MultiRoomFixture locked =
                new MultiRoomFixture(ServerFixture.DEFAULTS.with(Settings.PASSWORD, Optional.of("secret")));
        locked.awaitRefusal("red").assertClosed(Reason.WRONG_PASSWORD);
        MultiRoomFixture picky = new MultiRoomFixture(ServerOptions.of(ServerFixture.DEFAULTS)
                .withAdmission(request -> CompletableFuture.completedFuture(Verdict.refuse("Not " + request.room()))));
        picky.awaitRefusal("red").assertClosed(Reason.NOT_ADMITTED, "Not red");

        assertThat(locked.heard).containsExactly("open main");
        assertThat(picky.heard).containsExactly("open main");
    }

    @Test
    void aRoomBeyondTheLimitIsRefusedUntilAnEmptyOneHasClosed() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(
                ServerFixture.DEFAULTS.with(Settings.MAX_ROOMS, 2).with(Settings.ROOM_LINGER, ofSeconds(5)));
        ScenarioClient ada = multiRoom.join("Ada", "red");
        Room red = multiRoom.room("red");
        multiRoom.fixture.run(6000);
        multiRoom.awaitRefusal("blue").assertClosed(Reason.FULL, "\"blue\"", "more than 2");

        ada.client.close();
        assertThat(multiRoom.fixture.await(() -> multiRoom.heard.contains("close red"), ofSeconds(6)))
                .isGreaterThan(4700);
        assertThat(red.phase()).isEqualTo(Room.Phase.CLOSED);
        assertThat(red.pause()).isFalse();
        multiRoom.join("Bob", "blue");
        assertThat(multiRoom.names()).containsExactly("main", "blue");
    }

    @Test
    void clientsAreLimitedOverAllRooms() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS
                .with(Settings.MAX_PLAYERS, 2)
                .with(Settings.MAX_SPECTATORS, 0)
                .with(Settings.MAX_CLIENTS, 3));
        Stream.of("a", "a", "b").forEach(room -> multiRoom.join("Ada", room));

        multiRoom.awaitRefusal("b").assertClosed(Reason.FULL, "3 clients");
        multiRoom.awaitRefusal("c").assertClosed(Reason.FULL, "3 clients");
        assertThat(multiRoom.names()).doesNotContain("c");
    }

    @Test
    void aNameWithAControlCharacterIsRefused() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);

        multiRoom.awaitRefusal("red\n[forged]").assertClosed(Reason.NO_SUCH_ROOM, "control characters");
        assertThatIllegalArgumentException().isThrownBy(() -> multiRoom.server.openRoom("a\u001b", NOTHING));
        assertThatIllegalArgumentException().isThrownBy(() -> multiRoom.server.openRoom("", NOTHING));
    }

    @Test
    void theHostOpensAndClosesRoomsWhereClientsCannot() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS
                .with(Settings.ROOM_ON_DEMAND, false)
                .with(Settings.MAX_ROOMS, 2)
                .with(Settings.ROOM_LINGER, ofSeconds(1)));
        multiRoom.awaitRefusal("duel").assertClosed(Reason.NO_SUCH_ROOM, "\"duel\"");
        CompletableFuture<Room> duel = open(multiRoom, "duel", "desert");
        CompletableFuture<Room> twice = open(multiRoom, "duel", "ice");
        CompletableFuture<Room> third = open(multiRoom, "other", "");
        multiRoom.fixture.run(3000);
        ScenarioClient ada = multiRoom.join("Ada", "duel");

        assertThat(duel).isCompletedWithValue(multiRoom.room("duel"));
        assertThatThrownBy(() -> twice.getNow(null)).hasMessageContaining("open already");
        assertThatThrownBy(() -> third.getNow(null)).hasMessageContaining("max-rooms is 2");
        assertThat(ada.client.state().parameters).isEqualTo("desert");
        assertThat(multiRoom.server.room().close()).isFalse();

        assertThat(duel.join().close()).isTrue();
        assertThat(multiRoom.names()).containsExactly("main");
        CompletableFuture<Room> again = open(multiRoom, "duel", "ice");
        multiRoom.fixture.awaitRefusal(ada).assertClosed(Reason.ROOM_CLOSED, "closed this room");
        assertThat(multiRoom.join("Bob", "duel").client.state().parameters).isEqualTo("ice");
        assertThat(again).isCompletedWithValue(multiRoom.room("duel"));
        assertThat(multiRoom.heard).containsExactly("open main", "open duel", "close duel", "open duel");
    }

    @Test
    void playersWhoMissTheGoodbyeDoNotOpenTheirClosedRoomAgain() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);
        ScenarioClient ada = multiRoom.join("Ada", "red");
        ScenarioClient kicked = multiRoom.join("Bob", "red");
        List<ScenarioClient> both = List.of(ada, kicked);
        both.forEach(player -> player.node.setCut(true));
        multiRoom.room("red").kick(kicked.client.player(), "Out");
        multiRoom.close("red");
        multiRoom.fixture.run(3000);
        both.forEach(player -> player.node.setCut(false));
        multiRoom.fixture.run(5000);

        assertThat(multiRoom.names()).containsExactly("main");
        ada.assertClosed(Reason.ROOM_CLOSED, "closed this room");
        kicked.assertClosed(Reason.KICKED, "Out");
        multiRoom.join("Ada", "red");
    }

    @Test
    void aRoomStartsThoughAPlayerCameBackToAQueueThatTheyHadFilled(@TempDir Path directory) {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS.with(Settings.MIN_PLAYERS, 2));
        ClientOptions keyed = ClientOptions.named("Ada")
                .withRoom("red")
                .withSettings(
                        ServerFixture.DEFAULTS.with(Settings.CLIENT_KEY_FILE, Optional.of(directory.resolve("key"))));
        ScenarioClient first = multiRoom.fixture.dial(keyed);
        multiRoom.fixture.run(1000);
        List<String> commands = ScenarioClient.numbered("c", 503);
        commands.forEach(first::send);
        multiRoom.fixture.run(1000);
        first.client.close();
        multiRoom.fixture.await(() -> multiRoom.room("red").members().isEmpty(), ofSeconds(1));

        ScenarioClient ada = multiRoom.fixture.dial(keyed);
        multiRoom.fixture.run(1000);
        assertThat(multiRoom.room("red").phase()).isEqualTo(Room.Phase.WAITING);
        multiRoom.join("Bob", "red");

        multiRoom.assertAgrees(multiRoom.fixture.awaitLive(ada), "red");
        assertThat(multiRoom.log("red").commands()).isEqualTo(commands);
        assertThat(multiRoom.log("red").held).containsOnlyKeys("Ada", "Bob");
    }

    @Test
    void aRoomThatOutrunsItsHistoryIsAFailureThoughItsGameIsStuck() {
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(ServerFixture.DEFAULTS.with(Settings.HISTORY_SIZE, 256 << 10));
        multiRoom.join("Ada", "red");
        Room red = multiRoom.room("red");
        multiRoom.fixture.network.server().setSimulationDelay(ofSeconds(60));
        for (int i = 0; i < 200; i++) {
            red.send(new byte[2000]);
            multiRoom.fixture.run(100);
        }

        assertThat(red.phase()).isEqualTo(Room.Phase.FAILED);
        assertThat(multiRoom.heard)
                .filteredOn(line -> line.startsWith("failure red"))
                .singleElement(STRING)
                .contains("history-size");
    }

    @Test
    void aBacklogOfPackingAndWritingHoldsUpNoHandshake() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);
        Executor slowWork = multiRoom
                .fixture
                .network
                .server()
                .platform(Threading.BACKGROUND)
                .slowWork();
        // Each task takes a simulated millisecond, so this blocks the executor for 5 seconds.
        IntStream.range(0, 5000).forEach(task -> slowWork.execute(() -> {}));
        ScenarioClient ada = multiRoom.dial("Ada", Room.MAIN);

        multiRoom.fixture.await(() -> multiRoom.server.room().members().size() == 1, ofSeconds(1));
        multiRoom.fixture.awaitLive(ada);
    }

    @Test
    void anOrderForARoomFailsWhenTheServerCloses() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);
        CompletableFuture<Room> early = open(multiRoom, "duel", "");
        multiRoom.server.close();

        assertThatThrownBy(() -> early.getNow(null)).hasMessageContaining("has closed");
        assertThatThrownBy(() -> open(multiRoom, "late", "").getNow(null)).hasMessageContaining("has closed");
        assertThat(multiRoom.heard).contains("close main");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main", "red"})
    void aRoomWhoseGameThrowsEndsAlone(String doomed) {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);
        multiRoom.fixture.rules.onStep = tick -> {
            for (Event event : tick.events()) {
                if (TextWorld.text(event.payload()).equals("boom")) {
                    throw new IllegalStateException("boom");
                }
            }
        };
        ScenarioClient ada = multiRoom.join("Ada", doomed);
        ScenarioClient bob = multiRoom.join("Bob", "blue");
        ada.send("boom");

        if (doomed.equals(Room.MAIN)) {
            assertThatThrownBy(() -> multiRoom.fixture.run(1000))
                    .as("Server.poll throws")
                    .hasMessage("boom");
        }
        multiRoom.fixture.awaitRefusal(ada).assertClosed(Reason.FAILED);
        assertThat(multiRoom.heard).contains("failure " + doomed + ": boom");
        assertThat(multiRoom.room(doomed).phase()).isEqualTo(Room.Phase.FAILED);
        multiRoom.assertAgrees(bob, "blue");
        multiRoom.room(doomed).start(NOTHING);
        multiRoom.assertAgrees(multiRoom.join("Cy", doomed), doomed);
        multiRoom.server.close();
    }

    @Test
    void aRoomThatIsBehindIsNamedNowAndThen() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);
        multiRoom.fixture.run(3000);
        assertThat(multiRoom.server.room().behindNs()).isZero();

        multiRoom.fixture.network.server().setSimulationDelay(ofSeconds(8));
        multiRoom.fixture.run(5000);
        assertThat(multiRoom.server.room().behindNs() / ServerFixture.MS).isBetween(4900L, 5000L);
        assertThat(multiRoom.heard).containsExactly("open main", "slow main");
    }

    @Test
    void ticksAreSpreadOverThePeriodAlsoAfterAPauseAndAtAnotherRate() {
        Map<String, Long> latestNs = new HashMap<>();
        MultiRoomFixture multiRoom =
                new MultiRoomFixture(ServerOptions.of(ServerFixture.DEFAULTS.with(Settings.TICK_RATE, 50))
                        .withProbe(new TickProbe() {
                            @Override
                            public void onFirstSend(Room room, long tick, long scheduledNs) {
                                latestNs.put(room.name(), scheduledNs);
                            }
                        }));
        for (int i = 1; i < 8; i++) {
            open(multiRoom, "room " + i, "");
            multiRoom.fixture.run(33);
        }
        multiRoom.server.room().pause();
        multiRoom.fixture.run(107);
        multiRoom.server.room().resume();
        multiRoom.fixture.run(100);
        assertEvenlySpaced(latestNs, 8, 20 * ServerFixture.MS);

        multiRoom.server.setTickRate(100);
        multiRoom.fixture.run(100);
        assertEvenlySpaced(latestNs, 8, 10 * ServerFixture.MS);
        assertThat(multiRoom.join("Ada", "later").client.tickRate()).isEqualTo(100);
    }

    @Test
    void aBanReachesEveryRoom() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(ServerFixture.DEFAULTS);
        ScenarioClient ada = multiRoom.join("Ada", "red");
        multiRoom.server.ban(multiRoom.room("red").members().get(0).fingerprint());

        multiRoom.fixture.awaitRefusal(ada).assertClosed(Reason.BANNED);
    }

    @Test
    void twoHundredAndFiftySixPlayersJoinOneRoomAtOnce() {
        MultiRoomFixture multiRoom = new MultiRoomFixture(
                ServerFixture.DEFAULTS.with(Settings.MAX_PLAYERS, 256).with(Settings.TICK_RATE, 20));
        List<ScenarioClient> players = IntStream.range(0, 256)
                .mapToObj(i -> multiRoom.dial("P" + i, "big"))
                .toList();
        players.forEach(multiRoom.fixture::awaitLive);
        players.forEach(player -> player.send("ring"));
        multiRoom.assertAgrees(players.get(255), "big");

        assertThat(players).allSatisfy(player -> assertThat(player.log.effects).hasSize(256));
        assertThat(multiRoom.server.count(Counter.DESYNCS)).isZero();
        multiRoom.awaitRefusal("big").assertClosed(Reason.FULL, "256 players");
    }

    private static CompletableFuture<Room> open(MultiRoomFixture multiRoom, String name, String parameters) {
        return multiRoom.server.openRoom(name, TextWorld.bytes(parameters)).toCompletableFuture();
    }

    private static void assertEvenlySpaced(Map<String, Long> latestNs, int rooms, long periodNs) {
        List<Long> times = latestNs.values().stream().sorted().toList();
        assertThat(times).hasSize(rooms);
        for (int i = 1; i < rooms; i++) {
            assertThat(times.get(i) - times.get(i - 1)).isEqualTo(periodNs / rooms);
        }
    }
}
