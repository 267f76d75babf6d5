package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Message;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Admission;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.Member;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import dev.tactus.scenario.PeerLog.Seen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalPlayersTest {
    private static final ClientOptions COUCH = ClientOptions.named("Ann").withLocalPlayer("Bob", bytes("blue"));

    @Test
    void eachHasASeatAndInputsOfTheirOwnOnOneLinkAndOneWorld() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient couch = fixture.awaitLive(fixture.dial(COUCH));
        ScenarioClient cy = fixture.join("Cy");
        LocalPlayer bob = couch.client.localPlayers().get(1);

        couch.hold("north");
        bob.hold(bytes("south"));
        long refused = bob.send(bytes("forbidden"));
        long applied = bob.send(bytes("jump"));
        bob.signal(bytes("here"));
        cy.signal("there");
        fixture.assertAgree(couch, cy);

        assertThat(couch.client.localPlayers())
                .startsWith(couch.client)
                .extracting(LocalPlayer::player)
                .containsExactly(0, 1);
        assertThat(fixture.log.of(Kind.JOINED).get(1).tick())
                .isEqualTo(fixture.log.of(Kind.JOINED).get(0).tick());
        assertThat(fixture.log.texts(Kind.JOINED)).containsExactly("", "blue", "");
        assertThat(cy.log.held).isEqualTo(Map.of("Ann", "north", "Bob", "south", "Cy", ""));
        assertThat(cy.log.command("jump").player()).isOne();
        assertThat(couch.outcomes)
                .hasSize(4)
                .containsEntry(refused, Outcome.REFUSED)
                .containsEntry(applied, Outcome.APPLIED);
        assertThat(cy.signals).containsExactly("enter 1", "1: here");
        assertThat(couch.signals).containsExactly("enter 2", "2: there");
        assertThat(couch.node.channels()).isOne();
        assertThat(couch.loaded).hasSize(1);
        assertThat(fixture.room.members())
                .filteredOn(member -> member.fingerprint().equals(couch.client.fingerprint()))
                .extracting(Member::name)
                .containsExactly("Ann", "Bob");
    }

    @Test
    void theInputsOfAllArePredictedInTheOrderThatTheServerGivesThem() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient couch = fixture.awaitLive(fixture.dial(
                fixture.network.newClient(Conditions.roundTrip(ofMillis(150))),
                COUCH.withSettings(DEFAULTS.with(Settings.PREDICTION_ENABLED, true))));
        LocalPlayer bob = couch.client.localPlayers().get(1);
        fixture.run(3000);

        for (int i = 0; i < 20; i++) {
            bob.send(bytes("b" + i));
            couch.send("a" + i);
            bob.hold(bytes("h" + i));
            fixture.run(70);
        }
        fixture.assertAgree(couch);

        assertThat(couch.predictedTicks).hasSize(60).isEqualTo(couch.settledTicks);
        assertThat(couch.client.count(Counter.ROLLBACKS)).isZero();
    }

    @Test
    void aPredictedEffectComesOnceThoughAnothersLaterCommandIsQueuedBeforeIt() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient couch =
                fixture.awaitLive(fixture.dial(COUCH.withSettings(DEFAULTS.with(Settings.PREDICTION_ENABLED, true))));
        couch.rules.onStep = tick -> {
            for (Event event : tick.events()) {
                if (event.kind() == Event.Kind.COMMAND && event.player() == 1) {
                    tick.emitAtOnce("shot");
                }
            }
        };
        fixture.run(3000);
        Conditions up = couch.node.up().conditions();

        // Confirmed ticks keep coming, and Bob's command is not in them.
        couch.node.up().set(up.withLoss(1));
        couch.client.sendAt(couch.client.tick() + 600, bytes("late"));
        couch.client.localPlayers().get(1).send(bytes("fire"));
        fixture.run(50);
        assertThat(couch.log.effects).contains("shot");
        couch.client.setPredictionEnabled(false);
        fixture.run(850);
        couch.node.up().set(up);
        fixture.run(2000);

        assertThat(couch.log.effects).containsOnlyOnce("shot");
    }

    @Test
    void aCommandThatOvertookAnothersIsNotAppliedAgainAfterAReconnection() {
        ServerFixture fixture = new ServerFixture();
        List<Boolean> connected = new ArrayList<>();
        ScenarioClient couch = fixture.awaitLive(fixture.dial(COUCH));
        fixture.rules.onStep = tick -> connected.add(tick.isConnected(1));
        LocalPlayer bob = couch.client.localPlayers().get(1);
        bob.hold(bytes("south"));
        couch.client.sendAt(couch.client.tick() + 50, bytes("late"));
        long overtaking = bob.send(bytes("early"));
        fixture.await(() -> couch.outcomes.containsKey(overtaking), ofMillis(200));
        assertThat(couch.client.statistics().queuedInputs()).isOne();

        couch.node.setCut(true);
        bob.send(bytes("in the dark"));
        fixture.run(2000);
        assertThat(fixture.log.held).containsEntry("Bob", "");
        couch.node.setCut(false);
        fixture.assertAgree(couch);

        assertThat(fixture.log.commands()).containsExactly("early", "late", "in the dark");
        assertThat(couch.outcomes.values()).hasSize(4).containsOnly(Outcome.APPLIED);
        assertThat(fixture.log.held).containsEntry("Bob", "south");
        assertThat(connected).contains(false).endsWith(true);
    }

    @Test
    void aSavedWorldKeepsEachSeatForItsNameOnThatKey(@TempDir Path directory) {
        ServerOptions options =
                ServerOptions.of(DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world"))));
        ServerFixture first = new ServerFixture(options);
        ScenarioClient couch =
                first.awaitLive(first.dial(COUCH.withLocalPlayer("Cy").withLocalPlayer("Cy")));
        couch.client.close();
        first.server.close();

        ServerFixture second = first.restart(options);
        ScenarioClient stranger =
                second.awaitLive(second.dial(ClientOptions.named("Dee").withLocalPlayer("Bob")));
        ScenarioClient back = second.awaitLive(second.dial(
                couch.node.sameKeyNode(CLEAN),
                ClientOptions.named("Ann")
                        .withLocalPlayer("Cy")
                        .withLocalPlayer("Cy")
                        .withLocalPlayer("Bob")));

        assertThat(stranger.client.localPlayers())
                .extracting(LocalPlayer::player)
                .containsExactly(4, 5);
        assertThat(back.client.localPlayers()).extracting(LocalPlayer::player).containsExactly(0, 2, 3, 1);
        second.server.close();
    }

    @Test
    void aNewClientWithTheKeyTakesOverEvenInAFullRoomAndThoseItDoesNotBringLeave() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 2));
        ScenarioClient couch = fixture.awaitLive(fixture.dial(COUCH));
        couch.node.crash();

        ScenarioClient again = fixture.awaitLive(fixture.dial(
                couch.node.sameKeyNode(CLEAN), ClientOptions.named("Ann").withLocalPlayer("Cy")));
        fixture.assertAgree(again);

        assertThat(fixture.log.of(Kind.LEFT))
                .extracting(Seen::player, Seen::reason)
                .containsExactly(tuple(1, Reason.REPLACED));
        assertThat(fixture.log.held).containsOnlyKeys("Ann", "Cy");
    }

    @Test
    void allAreAdmittedOrNone() {
        List<String> asked = new ArrayList<>();
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS.with(Settings.MAX_PLAYERS, 2))
                .withAdmission(request -> {
                    asked.addAll(request.localNames());
                    return CompletableFuture.completedFuture(
                            request.localNames().contains("Eve")
                                    ? Admission.Verdict.refuse("Not you")
                                    : Admission.Verdict.admit());
                }));
        ClientOptions ann = ClientOptions.named("Ann");

        fixture.awaitRefusal(fixture.dial(COUCH.withLocalPlayer("Cy"))).assertClosed(Reason.FULL);
        fixture.awaitRefusal(fixture.dial(ann.withLocalPlayer(" "))).assertClosed(Reason.BAD_NAME);
        fixture.awaitRefusal(fixture.dial(ann.withLocalPlayer("Bob", bytes("forbidden"))))
                .assertClosed(Reason.NOT_ADMITTED);
        fixture.awaitRefusal(fixture.dial(ann.withLocalPlayer("Eve"))).assertClosed(Reason.NOT_ADMITTED, "Not you");

        assertThat(asked).containsExactly("Ann", "Eve");
        assertThat(fixture.log.events).isEmpty();
    }

    @Test
    void aNewcomerIsNotGivenTheSeatOfSomebodyOnTheSameClient() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 3).with(Settings.MAX_SEATS, 3));
        ScenarioClient couch = fixture.awaitLive(fixture.dial(COUCH));
        couch.client.close();
        fixture.run(200);
        fixture.join("Dee").client.close();

        ScenarioClient back = fixture.awaitLive(fixture.dial(
                couch.node.sameKeyNode(CLEAN),
                ClientOptions.named("Ann").withLocalPlayer("Cy").withLocalPlayer("Bob")));

        assertThat(back.client.localPlayers()).extracting(LocalPlayer::player).containsExactly(0, 2, 1);
    }

    @Test
    void kickingOneRemovesTheClientAndABanOfAnAbsentOneKeepsItsKeyOut() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient couch = fixture.awaitLive(fixture.dial(COUCH));
        fixture.room.kick(1, "Bye");
        fixture.awaitRefusal(couch).assertClosed(Reason.KICKED);
        fixture.run(100);
        assertThat(fixture.log.of(Kind.LEFT)).extracting(Seen::player).containsExactly(0, 1);

        assertThat(fixture.room.absentPlayers())
                .extracting(Member::fingerprint)
                .containsOnly(couch.client.fingerprint());
        fixture.server.ban(fixture.room.absentPlayers().get(1).fingerprint());
        fixture.awaitRefusal(fixture.dial(couch.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")))
                .assertClosed(Reason.BANNED);
    }

    @Test
    void inALobbyEachChatsChoosesAndIsReadyAlone() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.LOBBY_ENABLED, true).with(Settings.MIN_PLAYERS, 2));
        ScenarioClient couch = fixture.enterLobby(COUCH);
        LocalPlayer bob = couch.client.localPlayers().get(1);
        bob.setJoinData(bytes("green"));
        bob.setReady(true);
        bob.chat("hurry up");
        fixture.run(1000);
        assertThat(couch.lobby()).containsExactly("0 Ann", "1 Bob green ready");
        assertThat(couch.chat).containsExactly("1 Bob: hurry up");

        couch.client.setReady(true);
        fixture.awaitLive(couch);

        assertThat(fixture.log.of(Kind.JOINED))
                .extracting(Seen::tick, Seen::text)
                .containsExactly(tuple(1L, ""), tuple(1L, "green"));
    }

    @Test
    void eightFitWithTheLongestJoinDataAndASpectatorHasNone() {
        byte[] data = new byte[Limits.JOIN_DATA_BYTES];
        ClientOptions eight = ScenarioClient.numbered("Player ", 7).stream()
                .reduce(
                        ClientOptions.named("Ann").withJoinData(data),
                        (options, name) -> options.withLocalPlayer(name, data),
                        (a, b) -> b);
        ServerFixture fixture = new ServerFixture();

        assertThat(fixture.awaitLive(fixture.dial(eight)).log.held).hasSize(8);
        assertThatThrownBy(() -> eight.withLocalPlayer("Ninth")).hasMessageContaining("at most 8");
        assertThatThrownBy(COUCH::asSpectator).hasMessageContaining("no local players");
    }

    @Test
    void aGameTakesOnePlayerAClientUnlessItDeclaresMore() {
        Game<TextWorld> plain = Game.of("plain", 1, TextWorld.Rules.withTerrain(0)::create);
        assertThat(plain.maxLocalPlayers()).isOne();
        assertThat(plain.withLocalPlayers(2).withCommands(Wave.class).maxLocalPlayers())
                .isEqualTo(2);
        assertThatThrownBy(() -> plain.withLocalPlayers(9)).hasMessageContaining("1 to 8");
        ServerFixture fixture = limitedTo(1, DEFAULTS, new SimulatedNetwork(1));

        fixture.awaitRefusal(fixture.dial(COUCH))
                .assertClosed(
                        Reason.NOT_ADMITTED,
                        "This client has 2 players, and the game takes 1 on one client (Game.maxLocalPlayers).");
    }

    @Test
    void aNewNameTakesOverASeatOfItsOwnKeyInAWorldThatIsNotSaved() {
        ServerFixture fixture = limitedTo(2, DEFAULTS, new SimulatedNetwork(1));
        ScenarioClient couch = fixture.awaitLive(fixture.dial(COUCH));

        for (String name : List.of("Cy", "Dee", "Eve")) {
            couch = fixture.awaitLive(fixture.dial(
                    couch.node.sameKeyNode(CLEAN), ClientOptions.named("Ann").withLocalPlayer(name)));
        }
        fixture.assertAgree(couch);

        assertThat(fixture.log.held).containsOnlyKeys("Ann", "Eve");
        assertThat(fixture.room.absentPlayers()).isEmpty();
    }

    @Test
    void aSavedWorldRefusesMoreNamesOfOneKeyAlsoAfterARestart(@TempDir Path directory) {
        Settings saving = DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world")));
        ClientOptions other = ClientOptions.named("Ann").withLocalPlayer("Cy");
        ServerFixture first = limitedTo(2, saving, new SimulatedNetwork(1));
        ScenarioClient couch = first.awaitLive(first.dial(COUCH));
        first.awaitRefusal(first.dial(couch.node.sameKeyNode(CLEAN), other)).assertClosed(Reason.FULL);
        couch.client.close();
        first.server.close();
        first.network.replaceServer();

        ServerFixture second = limitedTo(2, saving, first.network);
        ScenarioClient refused = second.awaitRefusal(second.dial(couch.node.sameKeyNode(CLEAN), other));
        assertThat(refused.client.status().message()).endsWith("forget it: Bob.");
        second.room.forget(1);
        second.awaitLive(second.dial(couch.node.sameKeyNode(CLEAN), other));
        second.server.close();
    }

    @Test
    void theHookIsAskedOnceForAClientWithAllItsPlayers() {
        List<Admission.Request> requests = new ArrayList<>();
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withAdmission(request -> {
            requests.add(request);
            return CompletableFuture.completedFuture(Admission.Verdict.admit());
        }));

        fixture.awaitLive(fixture.dial(COUCH));

        assertThat(requests).singleElement().satisfies(request -> {
            assertThat(request.localNames()).containsExactly("Ann", "Bob");
            assertThat(request.joinData()).isEmpty();
            assertThat(request.joinData(1)).isEqualTo(bytes("blue"));
            assertThat(request.isChange()).isFalse();
        });
    }

    record Wave() implements Message {}

    private static ServerFixture limitedTo(int players, Settings settings, SimulatedNetwork network) {
        TextWorld.Rules rules = TextWorld.Rules.withTerrain(64);
        rules.maxLocalPlayers = players;
        return new ServerFixture(network, ServerOptions.of(settings), rules, CounterOrigin.ZERO);
    }
}
