package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import dev.tactus.match.Outcome;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.PeerLog.Seen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LobbyTest {
    private static final Settings LOBBY = DEFAULTS.with(Settings.LOBBY_ENABLED, true);

    @Test
    void membersSeeEachOtherComeChangeAndGo() {
        ServerFixture fixture = new ServerFixture(LOBBY);
        ScenarioClient eve =
                fixture.enterLobby(ClientOptions.named("Eve").asSpectator().withJoinData(bytes("unchecked")));
        ScenarioClient ann = fixture.enterLobby(ClientOptions.named("Ann").withJoinData(bytes("red")));
        ScenarioClient bob = enter(fixture, "Bob");
        assertThat(bob.client.setJoinData(bytes("blue"))).isTrue();
        assertThat(bob.client.setJoinData(bytes("forbidden"))).isFalse();
        bob.client.setReady(true);
        fixture.run(500);

        assertThat(List.of(ann, bob, eve))
                .allSatisfy(member ->
                        assertThat(member.lobby()).containsExactly("0 Ann red", "1 Bob blue ready", "-2 Eve"));
        assertThat(fixture.room.members())
                .filteredOn(Member::isReady)
                .singleElement()
                .extracting(Member::joinData)
                .isEqualTo(bytes("blue"));
        assertThat(ann.phase()).isEqualTo(Phase.WAITING);
        assertThatThrownBy(() -> eve.client.setReady(true)).isInstanceOf(IllegalStateException.class);

        bob.send("never taken");
        bob.client.close();
        fixture.run(500);
        assertThat(ann.lobby()).containsExactly("0 Ann red", "-2 Eve");
        assertThat(ann.lobbies).last().isEqualTo(ann.client.lobby());
        assertThat(fixture.room.tick()).isZero();
    }

    @Test
    void theMatchBeginsWhenEnoughAreThereAndAllAreReadyWithEverybodyInItsFirstTick() {
        ServerFixture fixture = new ServerFixture(LOBBY.with(Settings.MIN_PLAYERS, 2), 300_000);
        ScenarioClient ann = enter(fixture, "Ann");
        ann.client.setReady(true);
        ann.client.setJoinData(bytes("red"));
        long early = ann.send("early");
        fixture.run(1000);
        assertThat(fixture.room.phase()).isEqualTo(Room.Phase.WAITING);

        ScenarioClient bob = fixture.dial(
                fixture.network.newClient(Conditions.roundTrip(ofMillis(300))), ClientOptions.named("Bob"));
        bob.client.setReady(true);
        fixture.await(() -> fixture.room.tick() > 0, ofSeconds(20));
        assertThat(bob.client.hasState())
                .as("the match waited for Bob's download")
                .isTrue();
        fixture.assertAgree(ann, bob);

        assertThat(fixture.log.of(Kind.JOINED))
                .extracting(Seen::tick, Seen::text)
                .containsExactly(tuple(1L, "red"), tuple(1L, ""));
        assertThat(ann.outcomes).containsEntry(early, Outcome.APPLIED);
        assertThat(ann.lobbies).last().isEqualTo(List.of());
        assertThat(fixture.room.members()).noneMatch(Member::isReady);
    }

    @Test
    void aPlayerWhoIsNoLongerReadyHoldsTheMatchUp() {
        ServerFixture fixture = new ServerFixture(LOBBY);
        ScenarioClient ann = enter(fixture, "Ann");
        ScenarioClient bob = enter(fixture, "Bob");
        ann.client.setReady(true);
        fixture.run(500);
        ann.client.setReady(false);
        fixture.run(500);
        bob.client.setReady(true);
        fixture.run(2000);
        assertThat(fixture.room.tick()).isZero();

        ann.client.close();
        fixture.awaitLive(bob);
        assertThat(fixture.log.of(Kind.JOINED)).extracting(Seen::player).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theHostBeginsWithFewerThanMinPlayers(boolean lobby) {
        ServerFixture fixture =
                new ServerFixture(LOBBY.with(Settings.LOBBY_ENABLED, lobby).with(Settings.MIN_PLAYERS, 4));
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        fixture.run(2000);
        assertThat(ann.phase()).isEqualTo(Phase.WAITING);
        assertThat(ann.lobby()).hasSize(lobby ? 1 : 0);

        fixture.room.begin();
        fixture.awaitLive(ann);

        assertThat(fixture.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(1L);
    }

    @Test
    void withoutAutoStartOnlyTheHostBeginsAndAMemberWhoseLinkIsDownIsInTheFirstTickToo() {
        ServerFixture fixture = new ServerFixture(LOBBY.with(Settings.LOBBY_AUTO_START, false));
        List<Boolean> bobConnected = new ArrayList<>();
        fixture.rules.onStep = tick -> bobConnected.add(tick.isConnected(1));
        ScenarioClient ann = enter(fixture, "Ann");
        ScenarioClient bob =
                fixture.enterLobby(ClientOptions.named("Bob").withJoinData(new byte[Limits.JOIN_DATA_BYTES]));
        List.of(ann, bob).forEach(member -> member.client.setReady(true));
        fixture.run(500);
        bob.node.setCut(true);
        fixture.run(1500);
        assertThat(ann.lobby().get(1)).endsWith("ready away");
        assertThat(fixture.room.tick()).isZero();

        fixture.room.begin();
        fixture.awaitLive(ann);
        bob.node.setCut(false);
        fixture.assertAgree(ann, bob);

        assertThat(fixture.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(1L, 1L);
        assertThat(bobConnected).startsWith(false).endsWith(true);
    }

    @Test
    void aMemberWhoNeverLoadsHoldsTheMatchUpForTheSeatTimeoutAtMost() {
        ServerFixture fixture = new ServerFixture(LOBBY.with(Settings.TIMEOUT_SEAT, ofSeconds(3)));
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"));
        bob.node.stall(ofSeconds(20));
        fixture.run(1000);
        fixture.room.begin();

        assertThat(fixture.await(() -> fixture.room.tick() > 1, ofSeconds(4))).isGreaterThan(2900);
        assertThat(fixture.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(1L);
    }

    @Test
    void afterAMatchTheLobbyOpensAgainAndAllBeingReadyStartsARematch() {
        ServerFixture fixture = new ServerFixture(ServerOptions.of(LOBBY).withParameters(bytes("hills")));
        ScenarioClient ann = enter(fixture, "Ann");
        ScenarioClient bob = enter(fixture, "Bob");
        playOneMatch(fixture, ann, bob);
        assertThat(ann.phase()).isEqualTo(Phase.ENDED);
        assertThat(ann.lobby()).containsExactly("0 Ann", "1 Bob");

        bob.client.setJoinData(bytes("blue"));
        playOneMatch(fixture, ann, bob);

        assertThat(fixture.log.results).containsExactly("win", "win");
        assertThat(ann.loaded).extracting(world -> world.parameters).containsExactly("hills", "hills");
        assertThat(fixture.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(1L, 1L, 1L, 1L);
        assertThat(fixture.log.texts(Kind.JOINED)).last().isEqualTo("blue");
    }

    @Test
    void theHostGoesOnWithNewParametersAndTheNextMatchWaitsInTheLobby() {
        ServerFixture fixture = new ServerFixture(LOBBY);
        fixture.onEnd = () -> fixture.room.start(bytes("desert"));
        ScenarioClient ann = enter(fixture, "Ann");
        playOneMatch(fixture, ann);

        assertThat(ann.phase()).isEqualTo(Phase.WAITING);
        assertThat(ann.client.state().parameters).isEqualTo("desert");
        assertThat(ann.lobby()).containsExactly("0 Ann");
        ann.client.setReady(true);
        fixture.assertAgree(ann);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void beginningRightAfterAnEndStartsARematch(boolean lobby) {
        ServerFixture fixture = new ServerFixture(LOBBY.with(Settings.LOBBY_ENABLED, lobby));
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        fixture.room.begin();
        fixture.awaitLive(ann);
        fixture.room.begin();
        fixture.run(500);
        assertThat(fixture.log.results).isEmpty();

        fixture.room.end(bytes("draw"));
        fixture.room.begin();
        fixture.assertAgree(ann);

        assertThat(ann.loaded).hasSize(2);
        assertThat(fixture.log.results).containsExactly("draw");
    }

    @Test
    void whatAPlayerSetsDuringAnOutageArrivesAndOutlastsTheLossOfTheirSeat() {
        ServerFixture fixture = new ServerFixture(LOBBY.with(Settings.TIMEOUT_SEAT, ofSeconds(3)));
        ScenarioClient ann = enter(fixture, "Ann");
        ScenarioClient bob = enter(fixture, "Bob");
        bob.node.setCut(true);
        bob.client.setJoinData(bytes("blue"));
        bob.client.setReady(true);
        fixture.run(2000);
        bob.node.setCut(false);
        fixture.run(1500);
        assertThat(ann.lobby()).containsExactly("0 Ann", "1 Bob blue ready");

        ann.client.setReady(true);
        fixture.awaitLive(bob);
        bob.node.setCut(true);
        fixture.run(3200);
        bob.node.setCut(false);
        fixture.assertAgree(ann, bob);
        assertThat(fixture.log.texts(Kind.JOINED)).containsExactly("", "blue", "blue");
    }

    @Test
    void otherParametersForAWaitingMatchLeaveThoseWhoWereReadySo() {
        ServerFixture fixture = new ServerFixture(LOBBY);
        ScenarioClient ann = enter(fixture, "Ann");
        ScenarioClient bob = enter(fixture, "Bob");
        ann.client.setReady(true);
        fixture.room.start(bytes("desert"));
        fixture.run(2000);
        assertThat(bob.lobby()).containsExactly("0 Ann ready", "1 Bob");

        bob.client.setReady(true);
        fixture.assertAgree(ann, bob);

        assertThat(ann.client.state().parameters).isEqualTo("desert");
        assertThat(fixture.log.results).isEmpty();
        assertThat(fixture.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(1L, 1L);
    }

    @Test
    void aRestartedServerWaitsInItsLobbyAndThenGoesOnWithEverybodyAtOnce(@TempDir Path directory) {
        ServerOptions options = ServerOptions.of(LOBBY.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world")))
                .with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("key")))
                .with(Settings.INPUT_MAX_PER_TICK, 1));
        ServerFixture first = new ServerFixture(options);
        ScenarioClient ann = enter(first, "Ann");
        ScenarioClient bob = enter(first, "Bob");
        first.room.begin();
        first.assertAgree(ann, bob);

        ServerFixture second = first.restart(options);
        long loadedTick = second.room.tick();
        second.run(4000);
        assertThat(ann.lobby()).containsExactly("0 Ann", "1 Bob");
        List.of(ann, bob).forEach(member -> member.client.setReady(true));
        second.awaitLive(ann);

        assertThat(second.log.of(Kind.JOINED)).extracting(Seen::tick).containsExactly(loadedTick + 1, loadedTick + 1);
        second.server.close();
        first.server.close();
    }

    @Test
    void theServerKeepsTheOldJoinDataIfItsGameRefusesTheNew() {
        ServerFixture fixture = new ServerFixture(LOBBY);
        ScenarioClient ann = fixture.dial(
                fixture.network.newClient(CLEAN),
                ClientOptions.named("Ann").withJoinData(bytes("red")),
                rules -> rules.checksJoins = false);
        fixture.run(1000);

        assertThat(ann.client.setJoinData(bytes("unreadable"))).isTrue();
        fixture.run(500);

        assertThat(ann.lobby()).containsExactly("0 Ann red");
    }

    @Test
    void aCrowdWithLongJoinDataIsListedInFull() {
        ServerFixture fixture = new ServerFixture(LOBBY.with(Settings.MAX_PLAYERS, 40));
        List<ScenarioClient> crowd = ScenarioClient.numbered("Player ", 40).stream()
                .map(name -> fixture.dial(ClientOptions.named(name).withJoinData(new byte[Limits.JOIN_DATA_BYTES])))
                .toList();
        fixture.run(4000);

        assertThat(crowd).allSatisfy(member -> assertThat(member.client.lobby()).hasSize(40));
        assertThat(fixture.server.count(Counter.RECONNECTS)).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void commandsForAMatchThatNeverBeginsAreReportedWhenTheRoomCloses(boolean lobby) {
        ServerFixture fixture =
                new ServerFixture(LOBBY.with(Settings.LOBBY_ENABLED, lobby).with(Settings.MIN_PLAYERS, 2));
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        fixture.run(1000);
        long id = ann.send("early");
        // More than the sequencer takes, so that some wait in the room's queue of calls.
        List<String> commands = ScenarioClient.numbered("storm ", 600);
        commands.forEach(command -> fixture.room.send(bytes(command)));
        fixture.run(500);

        fixture.server.close();
        fixture.awaitRefusal(ann).assertClosed(Reason.SERVER_CLOSED);

        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.REFUSED));
        assertThat(fixture.droppedCommands).isEqualTo(commands);
    }

    @Test
    void theHostsCommandAfterTheEndIsReportedAsDropped() {
        ServerFixture fixture = new ServerFixture();
        fixture.room.send(bytes("win"));
        fixture.run(500);
        fixture.room.send(bytes("late"));
        fixture.run(100);

        assertThat(fixture.droppedCommands).containsExactly("late");
    }

    private static ScenarioClient enter(ServerFixture fixture, String name) {
        return fixture.enterLobby(ClientOptions.named(name));
    }

    private static void playOneMatch(ServerFixture fixture, ScenarioClient... players) {
        List.of(players).forEach(player -> player.client.setReady(true));
        List.of(players).forEach(fixture::awaitLive);
        fixture.assertAgree(players);
        players[0].send("win");
        fixture.run(2000);
    }
}
