package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.PeerLog.Seen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoiningTest {
    @Test
    void anInlineClientsTimeToConnectStartsWithItsFirstPoll() {
        ServerFixture fixture = new ServerFixture();
        ClientNode node = fixture.network.newClient(CLEAN);
        node.stall(ofSeconds(30));
        ScenarioClient ann = fixture.dial(
                node, ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.THREADING, Threading.INLINE)));

        fixture.run(29_000);
        assertThat(node.cycles()).isZero();

        fixture.assertAgree(fixture.awaitLive(ann));
    }

    @Test
    void aJoinerAtEachOfFiftyTicksSeesTheKeyThatIsHeld() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 64).with(Settings.HASH_INTERVAL, 7));
        ScenarioClient ann = fixture.join("Ann");
        ann.hold("north");
        fixture.run(200);

        ScenarioClient[] joiners = new ScenarioClient[50];
        for (int i = 0; i < joiners.length; i++) {
            joiners[i] = fixture.dial(ClientOptions.named("Joiner " + i));
            fixture.run(67);
        }
        Stream.of(joiners).forEach(fixture::awaitLive);

        fixture.assertAgree(joiners);
        assertThat(joiners).allSatisfy(joiner -> assertThat(joiner.log.held).containsEntry("Ann", "north"));
        assertThat(Stream.of(joiners)
                        .map(joiner -> joiner.log.steppedNs.keySet().iterator().next()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aPlayerKilledWhileAnotherLoadsLeavesOnceOnTheSameTickForAll() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.TIMEOUT_SEAT, ofSeconds(1)), 500_000);
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        ScenarioClient cy = fixture.dial(
                fixture.network.newClient(CLEAN.withRate(1_000_000, ofMillis(100))), ClientOptions.named("Cy"));
        fixture.await(() -> cy.client.statistics().progress() > 0.1, ofSeconds(5));

        bob.node.crash();
        fixture.await(() -> !fixture.log.of(Kind.LEFT).isEmpty(), ofSeconds(2));
        assertThat(cy.phase()).isEqualTo(Phase.DOWNLOADING);
        fixture.awaitLive(cy);

        fixture.assertAgree(ann, cy);
        assertThat(fixture.log.of(Kind.LEFT))
                .extracting(Seen::player, Seen::reason)
                .containsExactly(tuple(bob.client.player(), Reason.TIMEOUT));
        assertThat(ann.log.of(Kind.LEFT)).isEqualTo(fixture.log.of(Kind.LEFT));
        assertThat(cy.log.of(Kind.LEFT)).isEqualTo(fixture.log.of(Kind.LEFT));
    }

    @Test
    void theServersTickRateHoldsEverywhere() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 30));
        ScenarioClient ann = fixture.awaitLive(
                fixture.dial(ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.TICK_RATE, 60))));
        fixture.run(1000);
        long before = ann.client.tick();

        fixture.run(10_000);

        assertThat(ann.client.tickRate()).isEqualTo(30);
        assertThat(ann.client.tick() - before).isEqualTo(300);
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 31, 32})
    void countersCrossAPowerOfTwoUnderLossWithAJoinAcrossIt(int bits) {
        long edge = 1L << bits;
        CounterOrigin origin = new CounterOrigin(edge - 240, edge - 40, edge - 2000, edge - 150);
        ServerFixture fixture = new ServerFixture(new SimulatedNetwork(bits), ServerOptions.of(DEFAULTS), 64, origin);
        Conditions lossy = CLEAN.withLoss(0.1).withReordering(0.05, ofMillis(30));
        ScenarioClient ann = fixture.join("Ann", lossy);
        List<String> commands = ScenarioClient.numbered("command ", 150);
        for (int i = 0; i < commands.size(); i++) {
            String command = commands.get(i);
            ann.node.after(ofMillis(40L * i), () -> ann.send(command));
        }

        fixture.await(() -> fixture.room.tick() == edge - 30, ofSeconds(4));
        ScenarioClient bob = fixture.dial(fixture.network.newClient(lossy), ClientOptions.named("Bob"));
        fixture.run(4000);

        fixture.assertAgree(ann, bob);
        assertThat(ann.log.steppedNs).containsKeys(edge - 1, edge, edge + 1);
        assertThat(fixture.log.commands()).isEqualTo(commands);
        assertThat(ann.outcomes.values()).hasSize(150).containsOnly(Outcome.APPLIED);
        assertThat(fixture.server.count(Counter.RECONNECTS) + fixture.server.count(Counter.MALFORMED))
                .isZero();
    }

    @Test
    void everyPeerGetsTheParametersTheSeedAndTheJoinData() {
        ServerFixture fixture = new ServerFixture(
                ServerOptions.of(DEFAULTS.with(Settings.SEED, Optional.of(42L))).withParameters(bytes("desert")));
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Bob").withJoinData(bytes("red team"))));

        fixture.assertAgree(ann, bob);
        assertThat(bob.client.state().parameters).isEqualTo("desert");
        assertThat(bob.client.state().seed).isEqualTo(42);
        assertThat(ann.log.of(Kind.JOINED))
                .extracting(Seen::player, Seen::text)
                .containsExactly(tuple(0, ""), tuple(1, "red team"));
    }

    @Test
    void theLargestJoinDataTokenParametersAndNameFitTogether() {
        String parameters = "p".repeat(Limits.PARAMETER_BYTES);
        String name = "n".repeat(Limits.NAME_BYTES);
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withParameters(bytes(parameters)));
        ClientOptions options = ClientOptions.named(name)
                .withJoinData(new byte[Limits.JOIN_DATA_BYTES])
                .withToken(new byte[Limits.TOKEN_BYTES]);

        ScenarioClient ann = fixture.awaitLive(fixture.dial(fixture.network.newClient(CLEAN.withLoss(0.2)), options));

        fixture.assertAgree(ann);
        assertThat(ann.client.state().parameters).isEqualTo(parameters);
        assertThat(ann.log.held).containsOnlyKeys(name);
    }

    @Test
    void aGoodbyeDeliversWhatIsQueuedAndThenLeavesAtOnce() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob", CLEAN.withLoss(0.2));
        List<String> commands = ScenarioClient.numbered("last word ", 40);

        commands.forEach(bob::send);
        bob.client.close();
        fixture.run(300);

        assertThat(ann.log.commands()).isEqualTo(commands);
        assertThat(ann.log.events)
                .last()
                .extracting(Seen::kind, Seen::reason)
                .containsExactly(Kind.LEFT, Reason.GOODBYE);
        assertThat(bob.outcomes).hasSize(40);
        assertThat(bob.send("too late")).isEqualTo(Client.NOT_QUEUED);
        assertThat(bob.node.channels()).isZero();
        bob.assertClosed(Reason.GOODBYE);
    }

    @Test
    void aFullRoomRefusesAPlayerButTakesASpectator() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 1).with(Settings.MAX_SPECTATORS, 1));
        fixture.join("Ann");

        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Bob"))).assertClosed(Reason.FULL, "full");
        fixture.awaitLive(fixture.dial(ClientOptions.named("Cy").asSpectator()));
        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Di").asSpectator()))
                .assertClosed(Reason.FULL);
        assertThat(fixture.server.count(Counter.REFUSALS)).isEqualTo(2);
    }

    @Test
    void aClientGivesUpOnASilentAddressAfterTenSeconds() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.dial(fixture.network.newClient(CLEAN.withCut(true)), ClientOptions.named("Ann"));

        assertThat(fixture.await(ann::isClosed, ofSeconds(11))).isGreaterThanOrEqualTo(10_000);
        ann.assertClosed(Reason.UNREACHABLE, "simulated:7777");
        assertThatIllegalStateException().isThrownBy(ann.client::state);
    }

    @Test
    void anUnknownRoomIsRefusedByName() {
        ServerFixture fixture = new ServerFixture(ServerFixture.DEFAULTS.with(Settings.ROOM_ON_DEMAND, false));

        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Ann").withRoom("attic")))
                .assertClosed(Reason.NO_SUCH_ROOM, "attic");
    }

    @Test
    void seatsAreBoundedAndTheLongestAbsentIsForgottenFirst() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 2).with(Settings.MAX_SEATS, 3));
        ScenarioClient ann = fixture.join("Ann");

        List<Integer> seats = new ArrayList<>();
        for (String name : ScenarioClient.numbered("Guest ", 5)) {
            ScenarioClient guest = fixture.join(name);
            seats.add(guest.client.player());
            guest.client.close();
            fixture.run(100);
        }

        fixture.assertAgree(ann);
        assertThat(seats).containsExactly(1, 2, 1, 2, 1);
        assertThat(ann.log.of(Kind.FORGOTTEN)).extracting(Seen::player).containsExactly(1, 2, 1);
    }

    @Test
    void twoHundredJoinsAndLeavesLeaveNoChannelBehind() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 10).with(Settings.HASH_INTERVAL, 10));
        ScenarioClient ann = fixture.join("Ann");

        for (int i = 0; i < 200; i++) {
            fixture.join("Guest").client.close();
        }

        fixture.assertAgree(ann);
        assertThat(ann.log.of(Kind.LEFT)).hasSize(200);
        assertThat(fixture.network.server().channels()).isOne();
    }
}
