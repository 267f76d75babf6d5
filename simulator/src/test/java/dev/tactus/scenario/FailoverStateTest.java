package dev.tactus.scenario;

import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.util.List;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a room keeps through a takeover, beside its ticks. */
class FailoverStateTest {
    private static final Settings DEFAULTS = ServerFixture.DEFAULTS;

    @Test
    void aLobbyKeepsItsChoicesAndBeginsOnTheSuccessor() {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS.with(Settings.LOBBY_ENABLED, true));
        ScenarioClient ann = fixture.enterLobby("Ann");
        ScenarioClient bob = fixture.enterLobby("Bob");
        ann.client.setJoinData(bytes("red"));
        ann.client.setReady(true);
        ann.client.chat("before");
        fixture.room().send(bytes("from the host"));
        fixture.run(500);

        fixture.killPrimary();
        assertThat(bob.lobby()).containsExactly("0 Ann red ready", "1 Bob");
        ann.client.chat("after");
        fixture.run(200);
        bob.client.setReady(true);
        fixture.run(1000);

        assertThat(bob.chat).containsExactly("0 Ann: before", "0 Ann: after");
        assertThat(bob.log.of(Event.Kind.JOINED))
                .extracting(PeerLog.Seen::tick, PeerLog.Seen::text)
                .containsExactlyInAnyOrder(Tuple.tuple(1L, "red"), Tuple.tuple(1L, ""));
        assertThat(bob.log.commands()).containsExactly("from the host");
    }

    @Test
    void aPauseAndATickRateHoldUntilTheSuccessorsHostChangesThem() {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS);
        ScenarioClient ann = fixture.play("Ann");
        fixture.room().setTickRate(20);
        fixture.run(500);
        fixture.room().pause();
        fixture.run(500);
        fixture.room().send(bytes("while paused"));
        fixture.run(100);
        long tick = ann.client.confirmedTick();

        fixture.killPrimary();
        assertThat(fixture.room().phase()).isEqualTo(Room.Phase.PAUSED);
        assertThat(ann.client.confirmedTick()).isEqualTo(tick);
        fixture.room().resume();
        fixture.run(1000);
        assertThat(ann.client.confirmedTick() - tick).isBetween(17L, 21L);
        fixture.killPrimary();

        assertThat(ann.log.commands()).containsOnlyOnce("while paused");
        fixture.assertNothingLost();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 35, 50, 65, 80, 95, 110, 1000})
    void aResultIsReportedWheneverThePrimaryDies(int afterMs) {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS);
        ScenarioClient ann = fixture.play("Ann");
        ann.send("win");
        fixture.run(afterMs);

        fixture.killPrimary();
        fixture.killPrimary();

        assertThat(ann.log.results).containsExactly("win");
        assertThat(ann.log.desyncs).isEmpty();
        assertThat(fixture.results).containsOnly("win").hasSizeBetween(1, afterMs < 1000 ? 2 : 1);
        assertThat(fixture.room().phase()).isEqualTo(Room.Phase.ENDED);
        fixture.room().start(bytes("next"));
        fixture.await(
                () -> ann.isLive() && ann.client.confirmedState().parameters.equals("next"), 2);
    }

    @Test
    void theStandbyFollowsARoomFromMatchToMatch() {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS);
        ScenarioClient ann = fixture.play("Ann");
        ClusterMember<TextWorld> standby = fixture.standby();
        for (String map : List.of("second", "third")) {
            fixture.room().start(bytes(map));
            fixture.await(
                    () -> ann.isLive() && ann.client.confirmedState().parameters.equals(map), 1);
        }
        fixture.run(200);

        fixture.killPrimary();

        assertThat(fixture.primary()).isEqualTo(standby);
        assertThat(ann.loaded).extracting(world -> world.parameters).containsExactly("", "second", "third");
        assertThat(ann.isLive()).isTrue();
        assertThat(fixture.forks).isEmpty();
    }

    @Test
    void seatsAndBansAreTheSameOnTheSuccessor() {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS);
        ScenarioClient away = fixture.dial(ClientOptions.named("Away"), ServerFixture.CLEAN);
        fixture.await(away::isLive, 5);
        ScenarioClient couch = fixture.dial(ClientOptions.named("Ann").withLocalPlayer("Bob"), ServerFixture.CLEAN);
        ScenarioClient watcher = fixture.dial(ClientOptions.named("Eye").asSpectator(), ServerFixture.CLEAN);
        ScenarioClient banned = fixture.dial(ClientOptions.named("Mal"), ServerFixture.CLEAN);
        fixture.run(1500);
        away.client.close();
        fixture.primary().server().ban(banned.client.fingerprint());
        fixture.run(1500);
        List<String> before = seats(fixture.room().members());

        fixture.killPrimary();
        assertThat(seats(fixture.room().members())).hasSize(3).containsExactlyInAnyOrderElementsOf(before);
        assertThat(fixture.room().absentPlayers()).extracting(Member::name).containsExactlyInAnyOrder("Away", "Mal");
        ScenarioClient back = fixture.dial(ClientOptions.named("Away"), ServerFixture.CLEAN);
        ScenarioClient refused = fixture.dial(ClientOptions.named("Mal"), ServerFixture.CLEAN);
        couch.client.localPlayers().get(1).send(bytes("from Bob"));
        fixture.run(1500);

        assertThat(back.client.player()).isZero();
        refused.assertClosed(Reason.BANNED);
        assertThat(watcher.log.command("from Bob").player())
                .isEqualTo(couch.client.localPlayers().get(1).player());
        assertThat(watcher.loaded).hasSize(1);
    }

    @Test
    void aSeatThatChangedHandsDuringAPauseDoesNotPassOnItsCharacter() {
        FailoverFixture fixture =
                new FailoverFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 2).with(Settings.MAX_SEATS, 2));
        ScenarioClient ann = fixture.play("Ann");
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"), ServerFixture.CLEAN);
        fixture.run(1000);
        fixture.room().pause();
        fixture.run(200);
        bob.send("never sequenced");
        bob.client.close();
        fixture.run(200);
        ScenarioClient cy = fixture.dial(ClientOptions.named("Cy"), ServerFixture.CLEAN);
        fixture.run(1000);
        cy.send("from Cy");

        fixture.killPrimary();
        fixture.room().resume();
        fixture.run(1000);

        assertThat(ann.log.events.stream().filter(event -> event.player() == 1).map(PeerLog.Seen::kind))
                .containsExactly(
                        Event.Kind.JOINED,
                        Event.Kind.LEFT,
                        Event.Kind.FORGOTTEN,
                        Event.Kind.JOINED,
                        Event.Kind.COMMAND);
        assertThat(ann.log.commands()).containsOnlyOnce("from Cy");
        fixture.assertNothingLost();
    }

    @Test
    void aNewcomerIsNotWelcomedUntilTheStandbyKnowsOfIt() {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS);
        fixture.cluster.store().setDown(true);
        fixture.standby().machine().freeze(ofSeconds(2));

        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"), ServerFixture.CLEAN);
        fixture.run(1500);
        assertThat(fixture.room().members()).hasSize(1);
        assertThat(ann.client.hasState()).isFalse();

        fixture.await(ann::isLive, 3);
    }

    @Test
    void aRoomThatClosesCommitsItsLastCommandsThroughItsStandby() {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS);
        ScenarioClient ann = fixture.play("Ann", "side", ServerFixture.CLEAN);
        fixture.await(() -> fixture.cluster.standbyOf("side").isPresent(), 2);
        Room side = fixture.cluster
                .primaryOf("side")
                .orElseThrow()
                .server()
                .room("side")
                .orElseThrow();

        side.send(bytes("last words"));
        side.close();
        fixture.run(2000);

        ann.assertClosed(Reason.ROOM_CLOSED);
        assertThat(ann.log.commands()).contains("last words");
        assertThat(fixture.takeovers).isEmpty();
        assertThat(fixture.cluster.store().read().room("side")).isNull();
    }

    @Test
    void manyRoomsShareOneLinkAndAskNothingOfTheStoreInSteadyPlay() {
        FailoverFixture fixture = new FailoverFixture(DEFAULTS.with(Settings.MAX_ROOMS, 32));
        long idleRequests = requestsInFiveSeconds(fixture);
        for (int i = 0; i < 12; i++) {
            fixture.play("Player" + i, "room" + i, ServerFixture.CLEAN);
        }
        fixture.run(6000);

        assertThat(requestsInFiveSeconds(fixture)).isLessThanOrEqualTo(idleRequests + 3);
        int channels = fixture.cluster.members().stream()
                .mapToInt(member -> member.machine().channels())
                .sum();
        assertThat(channels).as("one for each client, and two for each link").isLessThanOrEqualTo(12 + 2 * 6);
        fixture.killPrimary();
        assertThat(fixture.takeovers).hasSizeGreaterThan(2);
        fixture.assertNothingLost();
    }

    @Test
    void aRoomWithMoreClientsThanMayShakeHandsAtOnceMovesWithoutAGap() {
        FailoverFixture fixture =
                new FailoverFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 100).with(Settings.TICK_RATE, 20));
        for (int i = 0; i < 100; i++) {
            fixture.dial(ClientOptions.named("Player" + i), ServerFixture.CLEAN);
        }
        fixture.await(() -> fixture.players.stream().allMatch(ScenarioClient::isLive), 10);
        long sinceNs = fixture.network.elapsedNs();

        fixture.cluster.move(Room.MAIN, fixture.standby());
        fixture.run(1500);

        assertThat(fixture.takeovers).hasSize(1);
        assertThat(fixture.players).allMatch(player -> fixture.longestGapMs(player, sinceNs) < 120);
    }

    @Test
    void aLargeWorldAndALongLogReachTheStandbyWithoutHoldingUpATick() {
        FailoverFixture fixture = new FailoverFixture(1, DEFAULTS, 1_000_000, List.of());
        ScenarioClient ann = fixture.play("Ann");
        long sinceNs = fixture.network.elapsedNs();
        for (int i = 0; i < 600; i++) {
            fixture.room().send(new byte[Limits.COMMAND_BYTES]);
            fixture.run(20);
        }
        assertThat(fixture.longestGapMs(ann, sinceNs)).isLessThan(100);
        assertThat(fixture.takeovers).isEmpty();

        fixture.killPrimary();

        fixture.assertNothingLost();
    }

    private static long requestsInFiveSeconds(FailoverFixture fixture) {
        long before = fixture.cluster.store().requests();
        fixture.run(5000);
        return fixture.cluster.store().requests() - before;
    }

    private static List<String> seats(List<Member> members) {
        return members.stream()
                .map(member -> member.player() + " " + member.name() + " " + member.fingerprint())
                .toList();
    }
}
