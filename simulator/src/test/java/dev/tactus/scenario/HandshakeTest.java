package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static dev.tactus.scenario.World.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Reason;
import dev.tactus.internal.secure.Greeting;
import dev.tactus.internal.simnet.Captured;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.scenario.Log.Seen;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HandshakeTest {
    /** More than a join has in either direction, so that every one of its packets is hit. */
    private static final int PACKETS = 14;

    private enum Mishap {
        LOST,
        DOUBLED,
        LATE,
        ALTERED
    }

    @ParameterizedTest
    @EnumSource(Mishap.class)
    void survivesAMishapToAnyOneOfItsPackets(Mishap mishap) {
        Table table = new Table(DEFAULTS.with(Settings.MAX_PLAYERS, PACKETS));
        Player[] players = new Player[PACKETS];
        for (int victim = 0; victim < PACKETS; victim++) {
            ClientNode node = table.network.newClient(CLEAN);
            AtomicInteger untilVictim = new AtomicInteger(victim);
            node.setTap(datagram -> untilVictim.getAndDecrement() != 0 || strike(mishap, datagram));
            Player player = table.dial(node, ClientOptions.named("Player " + victim));
            players[victim] = player;

            table.await(player::isLive, ofSeconds(mishap == Mishap.ALTERED ? 8 : 1));
        }

        table.assertAgree(players);
        assertThat(table.log.of(Kind.JOINED)).hasSize(PACKETS);
    }

    @ParameterizedTest
    @ValueSource(ints = {Protocol.VERSION - 1, Protocol.VERSION + 1})
    void anotherProtocolIsRefusedWithBothVersionsThoughTheFirstRefusalIsLost(int other) {
        Table table = new Table();
        ClientNode node = table.network.newClient(CLEAN);
        List<byte[]> answers = new ArrayList<>();
        // Each side hears that the other speaks the other version.
        node.setTap(datagram -> {
            if (datagram.isUp() || (answers.add(datagram.bytes()) && answers.size() > 1)) {
                byte[] hello = Greeting.hello(other);
                byte[] bytes = datagram.bytes();
                System.arraycopy(hello, 0, bytes, 0, hello.length);
                datagram.withBytes(bytes).deliverAfter(ofMillis(25));
            }
            return false;
        });

        Player ann = table.refused(table.dial(node, ClientOptions.named("Ann")));

        ann.assertClosed(Reason.WRONG_PROTOCOL, String.valueOf(other), String.valueOf(Protocol.VERSION));
        assertThat(answers).hasSizeGreaterThan(1).containsOnly(Greeting.hello(Protocol.VERSION));
    }

    @Test
    void anotherGameIsRefusedWithBothValuesThoughTheFirstRefusalIsLost() {
        Table table = new Table();

        refusedGame(table, rules -> rules.version = 77).assertClosed(Reason.WRONG_GAME, "77", "1");
        refusedGame(table, rules -> rules.id = "chess").assertClosed(Reason.WRONG_GAME, "chess", "world");
        refusedGame(table, rules -> rules.contentHash = 0xC0FFEE).assertClosed(Reason.WRONG_GAME, "c0ffee");
        assertThat(table.server.count(Counter.SNAPSHOTS)).isZero();
    }

    @Test
    void aCaptureShowsNoNamePasswordInputOrState() {
        Settings settings = DEFAULTS.with(Settings.PASSWORD, Optional.of("secret password"));
        Table table = new Table(ServerOptions.of(settings).withParameters(bytes("secret map")));
        ClientNode node = table.network.newClient(CLEAN);
        StringBuilder capture = new StringBuilder();
        node.setTap(datagram -> {
            capture.append(new String(datagram.bytes(), StandardCharsets.ISO_8859_1));
            return true;
        });
        ClientOptions options = ClientOptions.named("secret name")
                .withSettings(settings)
                .withToken(bytes("secret token"))
                .withJoinData(bytes("secret team"));
        Player ann = table.live(table.dial(node, options));

        ann.send("secret command");
        ann.hold("secret key");

        table.assertAgree(ann);
        assertThat(capture.toString()).contains("TCTS").doesNotContain("secret", "world");
    }

    @Test
    void replayedAndAlteredPacketsAreDroppedAndCountedInBothDirections() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        table.run(500);
        long[] seen = new long[2];
        ann.node.setTap(datagram -> {
            seen[datagram.isUp() ? 0 : 1]++;
            strike(Mishap.ALTERED, datagram);
            datagram.deliverAfter(ofMillis(60));
            return true;
        });

        List<String> commands = Player.numbered("command ", 20);
        for (String command : commands) {
            ann.send(command);
            table.run(30);
        }
        ann.node.setTap(null);

        table.assertAgree(ann);
        assertThat(table.log.commands()).isEqualTo(commands);
        assertThat(List.of(table.server.count(Counter.FORGED), table.server.count(Counter.REPLAYED)))
                .containsOnly(seen[0]);
        assertThat(List.of(ann.client.count(Counter.FORGED), ann.client.count(Counter.REPLAYED)))
                .containsOnly(seen[1]);
    }

    @Test
    void onePlayersPacketIsWorthNothingOnAnothersChannel() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        Player bob = table.seat("Bob");
        List<Captured> fromAnn = new ArrayList<>();
        List<Captured> fromBob = new ArrayList<>();
        bob.node.setTap(datagram -> !datagram.isUp() || fromBob.add(datagram));
        table.run(100);
        ann.node.setTap(datagram -> !datagram.isUp() || fromAnn.add(datagram));

        ann.send("mine");
        table.run(1);
        fromAnn.get(0).onChannelOf(fromBob.get(0)).deliverAfter(Duration.ZERO);

        table.assertAgree(ann, bob);
        assertThat(table.log.of(Kind.COMMAND)).extracting(Seen::player).containsExactly(ann.client.player());
        assertThat(table.server.count(Counter.FORGED)).isOne();
    }

    @Test
    void aHandshakeThatIsSlowAtEveryStepIsNotStartedAfresh() {
        Table table = new Table();
        ClientNode node = table.network.newClient(CLEAN);
        node.setSlowWorkDelay(ofMillis(1600));
        table.network.server().setSlowWorkDelay(ofMillis(1600));

        table.live(table.dial(node, ClientOptions.named("Ann")));
    }

    @Test
    void aCrowdOfKeyExchangesIsSpreadOutAndDelaysNoTick() {
        Table table = new Table(DEFAULTS.with(Settings.MAX_PLAYERS, 128).with(Settings.TICK_RATE, 10));
        Player ann = table.seat("Ann");
        table.network.server().setSlowWorkDelay(ofMillis(10));

        List<Player> crowd = Player.numbered("Player ", 100).stream()
                .map(name -> table.dial(ClientOptions.named(name)))
                .toList();

        assertThat(Latencies.measure(table, ofSeconds(2), List.of(ann))).isLessThan(155);
        crowd.forEach(table::live);
        assertThat(table.server.count(Counter.HANDSHAKES_DEFERRED)).isPositive();
    }

    /** Loses the first two datagrams that the server sends after its part of the key exchange. */
    private static Player refusedGame(Table table, Consumer<World.Rules> change) {
        ClientNode node = table.network.newClient(CLEAN);
        AtomicInteger answers = new AtomicInteger();
        node.setTap(datagram -> datagram.isUp() || !List.of(2, 3).contains(answers.incrementAndGet()));
        return table.refused(table.dial(node, ClientOptions.named("Ann"), change));
    }

    private static boolean strike(Mishap mishap, Captured datagram) {
        switch (mishap) {
            case LOST -> {}
            case DOUBLED -> List.of(25, 26, 120).forEach(delayMs -> datagram.deliverAfter(ofMillis(delayMs)));
            case LATE -> datagram.deliverAfter(ofMillis(250));
            case ALTERED -> {
                byte[] bytes = datagram.bytes();
                bytes[bytes.length - 5] ^= 1;
                datagram.withBytes(bytes).deliverAfter(ofMillis(20));
            }
        }
        return false;
    }
}
