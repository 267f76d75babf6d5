package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Reason;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.simnet.CapturedDatagram;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.scenario.PeerLog.Seen;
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

    private enum PacketFault {
        LOST,
        DOUBLED,
        LATE,
        ALTERED
    }

    @ParameterizedTest
    @EnumSource(PacketFault.class)
    void survivesAMishapToAnyOneOfItsPackets(PacketFault fault) {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, PACKETS));
        ScenarioClient[] players = new ScenarioClient[PACKETS];
        for (int victim = 0; victim < PACKETS; victim++) {
            ClientNode node = fixture.network.newClient(CLEAN);
            AtomicInteger untilVictim = new AtomicInteger(victim);
            node.setObserver(datagram -> untilVictim.getAndDecrement() != 0 || inject(fault, datagram));
            ScenarioClient player = fixture.dial(node, ClientOptions.named("Player " + victim));
            players[victim] = player;

            fixture.await(player::isLive, ofSeconds(fault == PacketFault.ALTERED ? 8 : 1));
        }

        fixture.assertAgree(players);
        assertThat(fixture.log.of(Kind.JOINED)).hasSize(PACKETS);
    }

    @ParameterizedTest
    @ValueSource(ints = {Protocol.VERSION - 1, Protocol.VERSION + 1})
    void anotherProtocolIsRefusedWithBothVersionsThoughTheFirstRefusalIsLost(int other) {
        ServerFixture fixture = new ServerFixture();
        ClientNode node = fixture.network.newClient(CLEAN);
        List<byte[]> answers = new ArrayList<>();
        // Each side hears that the other speaks the other version.
        node.setObserver(datagram -> {
            if (datagram.isUp() || (answers.add(datagram.bytes()) && answers.size() > 1)) {
                byte[] hello = HandshakeMessage.hello(other);
                byte[] bytes = datagram.bytes();
                System.arraycopy(hello, 0, bytes, 0, hello.length);
                datagram.withBytes(bytes).deliverAfter(ofMillis(25));
            }
            return false;
        });

        ScenarioClient ann = fixture.awaitRefusal(fixture.dial(node, ClientOptions.named("Ann")));

        ann.assertClosed(Reason.WRONG_PROTOCOL, String.valueOf(other), String.valueOf(Protocol.VERSION));
        assertThat(answers).hasSizeGreaterThan(1).containsOnly(HandshakeMessage.hello(Protocol.VERSION));
    }

    @Test
    void anotherGameIsRefusedWithBothValuesThoughTheFirstRefusalIsLost() {
        ServerFixture fixture = new ServerFixture();

        refusedGame(fixture, rules -> rules.version = 77).assertClosed(Reason.WRONG_GAME, "77", "1");
        refusedGame(fixture, rules -> rules.id = "chess").assertClosed(Reason.WRONG_GAME, "chess", "world");
        refusedGame(fixture, rules -> rules.contentHash = 0xC0FFEE).assertClosed(Reason.WRONG_GAME, "c0ffee");
        assertThat(fixture.server.count(Counter.SNAPSHOTS)).isZero();
    }

    @Test
    void aCaptureShowsNoNamePasswordInputOrState() {
        Settings settings = DEFAULTS.with(Settings.PASSWORD, Optional.of("secret password"));
        ServerFixture fixture = new ServerFixture(ServerOptions.of(settings).withParameters(bytes("secret map")));
        ClientNode node = fixture.network.newClient(CLEAN);
        StringBuilder capture = new StringBuilder();
        node.setObserver(datagram -> {
            capture.append(new String(datagram.bytes(), StandardCharsets.ISO_8859_1));
            return true;
        });
        ClientOptions options = ClientOptions.named("secret name")
                .withSettings(settings)
                .withToken(bytes("secret token"))
                .withJoinData(bytes("secret team"));
        ScenarioClient ann = fixture.awaitLive(fixture.dial(node, options));

        ann.send("secret command");
        ann.hold("secret key");

        fixture.assertAgree(ann);
        assertThat(capture.toString()).contains("TCTS").doesNotContain("secret", "world");
    }

    @Test
    void replayedAndAlteredPacketsAreDroppedAndCountedInBothDirections() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        fixture.run(500);
        long[] seen = new long[2];
        ann.node.setObserver(datagram -> {
            seen[datagram.isUp() ? 0 : 1]++;
            inject(PacketFault.ALTERED, datagram);
            datagram.deliverAfter(ofMillis(60));
            return true;
        });

        List<String> commands = ScenarioClient.numbered("command ", 20);
        for (String command : commands) {
            ann.send(command);
            fixture.run(30);
        }
        ann.node.setObserver(null);

        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).isEqualTo(commands);
        assertThat(List.of(fixture.server.count(Counter.FORGED), fixture.server.count(Counter.REPLAYED)))
                .containsOnly(seen[0]);
        assertThat(List.of(ann.client.count(Counter.FORGED), ann.client.count(Counter.REPLAYED)))
                .containsOnly(seen[1]);
    }

    @Test
    void onePlayersPacketIsWorthNothingOnAnothersChannel() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ScenarioClient bob = fixture.join("Bob");
        List<CapturedDatagram> fromAnn = new ArrayList<>();
        List<CapturedDatagram> fromBob = new ArrayList<>();
        bob.node.setObserver(datagram -> !datagram.isUp() || fromBob.add(datagram));
        fixture.run(100);
        ann.node.setObserver(datagram -> !datagram.isUp() || fromAnn.add(datagram));

        ann.send("mine");
        fixture.run(1);
        fromAnn.get(0).onChannelOf(fromBob.get(0)).deliverAfter(Duration.ZERO);

        fixture.assertAgree(ann, bob);
        assertThat(fixture.log.of(Kind.COMMAND)).extracting(Seen::player).containsExactly(ann.client.player());
        assertThat(fixture.server.count(Counter.FORGED)).isOne();
    }

    @Test
    void aHandshakeThatIsSlowAtEveryStepIsNotStartedAfresh() {
        ServerFixture fixture = new ServerFixture();
        ClientNode node = fixture.network.newClient(CLEAN);
        node.setSlowWorkDelay(ofMillis(1600));
        fixture.network.server().setSlowWorkDelay(ofMillis(1600));

        fixture.awaitLive(fixture.dial(node, ClientOptions.named("Ann")));
    }

    @Test
    void aCrowdOfKeyExchangesIsSpreadOutAndDelaysNoTick() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.MAX_PLAYERS, 128).with(Settings.TICK_RATE, 10));
        ScenarioClient ann = fixture.join("Ann");
        fixture.network.server().setSlowWorkDelay(ofMillis(10));

        List<ScenarioClient> crowd = ScenarioClient.numbered("Player ", 100).stream()
                .map(name -> fixture.dial(ClientOptions.named(name)))
                .toList();

        assertThat(CommandLatencies.measure(fixture, ofSeconds(2), List.of(ann)))
                .isLessThan(155);
        crowd.forEach(fixture::awaitLive);
        assertThat(fixture.server.count(Counter.HANDSHAKES_DEFERRED)).isPositive();
    }

    /** Loses the first two datagrams that the server sends after its part of the key exchange. */
    private static ScenarioClient refusedGame(ServerFixture fixture, Consumer<TextWorld.Rules> change) {
        ClientNode node = fixture.network.newClient(CLEAN);
        AtomicInteger answers = new AtomicInteger();
        node.setObserver(datagram -> datagram.isUp() || !List.of(2, 3).contains(answers.incrementAndGet()));
        return fixture.awaitRefusal(fixture.dial(node, ClientOptions.named("Ann"), change));
    }

    private static boolean inject(PacketFault fault, CapturedDatagram datagram) {
        switch (fault) {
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
