package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static dev.tactus.scenario.World.bytes;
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
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.wire.Origin;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.Log.Seen;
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
        Table table = new Table();
        ClientNode node = table.network.newClient(CLEAN);
        node.stall(ofSeconds(30));
        Player ann = table.dial(
                node, ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.THREADING, Threading.INLINE)));

        table.run(29_000);
        assertThat(node.cycles()).isZero();

        table.assertAgree(table.live(ann));
    }

    @Test
    void aJoinerAtEachOfFiftyTicksSeesTheKeyThatIsHeld() {
        Table table = new Table(DEFAULTS.with(Settings.MAX_PLAYERS, 64).with(Settings.HASH_INTERVAL, 7));
        Player ann = table.seat("Ann");
        ann.hold("north");
        table.run(200);

        Player[] joiners = new Player[50];
        for (int i = 0; i < joiners.length; i++) {
            joiners[i] = table.dial(ClientOptions.named("Joiner " + i));
            table.run(67);
        }
        Stream.of(joiners).forEach(table::live);

        table.assertAgree(joiners);
        assertThat(joiners).allSatisfy(joiner -> assertThat(joiner.log.held).containsEntry("Ann", "north"));
        assertThat(Stream.of(joiners)
                        .map(joiner -> joiner.log.steppedNs.keySet().iterator().next()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aPlayerKilledWhileAnotherLoadsLeavesOnceOnTheSameTickForAll() {
        Table table = new Table(DEFAULTS.with(Settings.TIMEOUT_SEAT, ofSeconds(1)), 500_000);
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");
        Player cy = table.dial(
                table.network.newClient(CLEAN.withRate(1_000_000, ofMillis(100))), ClientOptions.named("Cy"));
        table.await(() -> cy.client.statistics().progress() > 0.1, ofSeconds(5));

        bob.node.crash();
        table.await(() -> !table.log.of(Kind.LEFT).isEmpty(), ofSeconds(2));
        assertThat(cy.phase()).isEqualTo(Phase.DOWNLOADING);
        table.live(cy);

        table.assertAgree(ann, cy);
        assertThat(table.log.of(Kind.LEFT))
                .extracting(Seen::player, Seen::reason)
                .containsExactly(tuple(bob.client.player(), Reason.TIMEOUT));
        assertThat(ann.log.of(Kind.LEFT)).isEqualTo(table.log.of(Kind.LEFT));
        assertThat(cy.log.of(Kind.LEFT)).isEqualTo(table.log.of(Kind.LEFT));
    }

    @Test
    void theServersTickRateHoldsEverywhere() {
        Table table = new Table(DEFAULTS.with(Settings.TICK_RATE, 30));
        Player ann =
                table.live(table.dial(ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.TICK_RATE, 60))));
        table.run(1000);
        long before = ann.client.tick();

        table.run(10_000);

        assertThat(ann.client.tickRate()).isEqualTo(30);
        assertThat(ann.client.tick() - before).isEqualTo(300);
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 31, 32})
    void countersCrossAPowerOfTwoUnderLossWithAJoinAcrossIt(int bits) {
        long edge = 1L << bits;
        Origin origin = new Origin(edge - 240, edge - 40, edge - 2000, edge - 150);
        Table table = new Table(new Network(bits), ServerOptions.of(DEFAULTS), 64, origin);
        Conditions lossy = CLEAN.withLoss(0.1).withReordering(0.05, ofMillis(30));
        Player ann = table.seat("Ann", lossy);
        List<String> commands = Player.numbered("command ", 150);
        for (int i = 0; i < commands.size(); i++) {
            String command = commands.get(i);
            ann.node.after(ofMillis(40L * i), () -> ann.send(command));
        }

        table.await(() -> table.room.tick() == edge - 30, ofSeconds(4));
        Player bob = table.dial(table.network.newClient(lossy), ClientOptions.named("Bob"));
        table.run(4000);

        table.assertAgree(ann, bob);
        assertThat(ann.log.steppedNs).containsKeys(edge - 1, edge, edge + 1);
        assertThat(table.log.commands()).isEqualTo(commands);
        assertThat(ann.outcomes.values()).hasSize(150).containsOnly(Outcome.APPLIED);
        assertThat(table.server.count(Counter.RECONNECTS) + table.server.count(Counter.MALFORMED))
                .isZero();
    }

    @Test
    void everyPeerGetsTheParametersTheSeedAndTheJoinData() {
        Table table = new Table(
                ServerOptions.of(DEFAULTS.with(Settings.SEED, Optional.of(42L))).withParameters(bytes("desert")));
        Player ann = table.seat("Ann");
        Player bob = table.live(table.dial(ClientOptions.named("Bob").withJoinData(bytes("red team"))));

        table.assertAgree(ann, bob);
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
        Table table = new Table(ServerOptions.of(DEFAULTS).withParameters(bytes(parameters)));
        ClientOptions options = ClientOptions.named(name)
                .withJoinData(new byte[Limits.JOIN_DATA_BYTES])
                .withToken(new byte[Limits.TOKEN_BYTES]);

        Player ann = table.live(table.dial(table.network.newClient(CLEAN.withLoss(0.2)), options));

        table.assertAgree(ann);
        assertThat(ann.client.state().parameters).isEqualTo(parameters);
        assertThat(ann.log.held).containsOnlyKeys(name);
    }

    @Test
    void aGoodbyeDeliversWhatIsQueuedAndThenLeavesAtOnce() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob", CLEAN.withLoss(0.2));
        List<String> commands = Player.numbered("last word ", 40);

        commands.forEach(bob::send);
        bob.client.close();
        table.run(300);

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
        Table table = new Table(DEFAULTS.with(Settings.MAX_PLAYERS, 1).with(Settings.MAX_SPECTATORS, 1));
        table.seat("Ann");

        table.refused(table.dial(ClientOptions.named("Bob"))).assertClosed(Reason.FULL, "full");
        table.live(table.dial(ClientOptions.named("Cy").asSpectator()));
        table.refused(table.dial(ClientOptions.named("Di").asSpectator())).assertClosed(Reason.FULL);
        assertThat(table.server.count(Counter.REFUSALS)).isEqualTo(2);
    }

    @Test
    void aClientGivesUpOnASilentAddressAfterTenSeconds() {
        Table table = new Table();
        Player ann = table.dial(table.network.newClient(CLEAN.withCut(true)), ClientOptions.named("Ann"));

        assertThat(table.await(ann::isClosed, ofSeconds(11))).isGreaterThanOrEqualTo(10_000);
        ann.assertClosed(Reason.UNREACHABLE, "simulated:7777");
        assertThatIllegalStateException().isThrownBy(ann.client::state);
    }

    @Test
    void anUnknownRoomIsRefusedByName() {
        Table table = new Table(Table.DEFAULTS.with(Settings.ROOM_ON_DEMAND, false));

        table.refused(table.dial(ClientOptions.named("Ann").withRoom("attic")))
                .assertClosed(Reason.NO_SUCH_ROOM, "attic");
    }

    @Test
    void seatsAreBoundedAndTheLongestAbsentIsForgottenFirst() {
        Table table = new Table(DEFAULTS.with(Settings.MAX_PLAYERS, 2).with(Settings.MAX_SEATS, 3));
        Player ann = table.seat("Ann");

        List<Integer> seats = new ArrayList<>();
        for (String name : Player.numbered("Guest ", 5)) {
            Player guest = table.seat(name);
            seats.add(guest.client.player());
            guest.client.close();
            table.run(100);
        }

        table.assertAgree(ann);
        assertThat(seats).containsExactly(1, 2, 1, 2, 1);
        assertThat(ann.log.of(Kind.FORGOTTEN)).extracting(Seen::player).containsExactly(1, 2, 1);
    }

    @Test
    void twoHundredJoinsAndLeavesLeaveNoChannelBehind() {
        Table table = new Table(DEFAULTS.with(Settings.TICK_RATE, 10).with(Settings.HASH_INTERVAL, 10));
        Player ann = table.seat("Ann");

        for (int i = 0; i < 200; i++) {
            table.seat("Guest").client.close();
        }

        table.assertAgree(ann);
        assertThat(ann.log.of(Kind.LEFT)).hasSize(200);
        assertThat(table.network.server().channels()).isOne();
    }
}
