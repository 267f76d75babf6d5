package dev.tactus.internal.connection;

import static dev.tactus.rig.ScriptedAgent.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Counter;
import dev.tactus.rig.Await;
import dev.tactus.rig.LossyProxy;
import dev.tactus.rig.RawFrameClient;
import dev.tactus.rig.ScriptedAgent;
import dev.tactus.rig.TestResources;
import dev.tactus.rig.TextChannel;
import io.aeron.protocol.SetupFlyweight;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ServerGateTest {
    private static final int SESSION = 42;

    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void anUnprovenAddressCostsNoLogAndGetsBackNoMoreThanItSent() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient rawClient = resources.own(new RawFrameClient(server.port()));
        long idleBytes = TestResources.bytes(resources.directory().toFile());

        for (int session = 0; session < 20; session++) {
            byte[] setup = rawClient.setup(session, session % 3, session % 2 == 0);
            rawClient.send(setup);
            assertThat(rawClient.await(AeronFrameType.SETUP).capacity()).isEqualTo(setup.length);
        }
        // Opening a channel runs the driver's duty cycle, in which Aeron would act on any frame that had reached it.
        long unprovenBytes = TestResources.bytes(resources.directory().toFile());
        open(server, resources.own(new RawFrameClient(server.port())), SESSION);

        assertThat(rawClient.replies()).isEmpty();
        assertThat(unprovenBytes).isEqualTo(idleBytes);
    }

    @Test
    void aCookieIsNoGoodFromAnotherSocketAndAnIdInUseIsNotGivenAway() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient owner = resources.own(new RawFrameClient(server.port()));
        RawFrameClient other = resources.own(new RawFrameClient(server.port()));

        other.send(other.setup(SESSION, owner.askForCookie(SESSION), false));
        int othersCookie = AeronFrameParser.cookie(other.await(AeronFrameType.SETUP));
        assertThat(server.accepted).isEmpty();
        open(server, owner, SESSION);
        other.send(other.setup(SESSION, othersCookie, false));
        awaitDrops(server, 2);

        assertThat(server.accepted).hasSize(1);
        assertThat(other.replies()).isEmpty();
    }

    @Test
    void aClientOfAnotherVersionIsToldThisOne() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient later = resources.own(new RawFrameClient(server.port()));

        later.send(RawFrameClient.with(later.setup(SESSION, 0, false), 20, 0x5443_0003));

        SetupFlyweight answer = new SetupFlyweight(later.await(AeronFrameType.SETUP));
        assertThat(List.of(answer.sessionId(), answer.initialTermId(), answer.ttl()))
                .containsExactly(SESSION, 0x5443_0002, 0);
    }

    @Test
    void anOpenChannelIgnoresFramesWithoutTheirTagsAndNaks() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient owner = resources.own(new RawFrameClient(server.port()));
        TextChannel textChannel = open(server, owner, SESSION);
        textChannel.send("once");
        owner.await(AeronFrameType.DATA);

        for (AeronFrameType type :
                List.of(AeronFrameType.END, AeronFrameType.HEARTBEAT, AeronFrameType.STATUS, AeronFrameType.ECHO)) {
            byte[] frame = owner.tagged(type, SESSION, 64);
            owner.send(RawFrameClient.with(frame, frame.length - 4, 0));
        }
        owner.send(RawFrameClient.nak(SESSION));
        owner.send(owner.tagged(AeronFrameType.STATUS, SESSION, 96));
        awaitDrops(server, 6);

        assertThat(textChannel.isOpen()).isTrue();
        assertThat(owner.replies()).isEmpty();
        owner.send(owner.tagged(AeronFrameType.END, SESSION, 64));
        Await.until("a tagged end closes it", textChannel::wasClosedByTransport);
    }

    @Test
    void aNewAddressGetsThreeTimesWhatItSentUntilItEchoesTheChallenge() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient before = resources.own(new RawFrameClient(server.port()));
        RawFrameClient after = resources.own(new RawFrameClient(server.port()));
        TextChannel textChannel = open(server, before, SESSION);

        after.send(RawFrameClient.data(SESSION, 0, 0, 32));
        long challenge = AeronFrameParser.challenge(after.await(AeronFrameType.CHALLENGE));
        after.send(after.tagged(AeronFrameType.ECHO, SESSION, challenge ^ 1));
        after.send(RawFrameClient.nak(SESSION));
        awaitDrops(server, 1);
        for (int i = 0; i < 5; i++) {
            textChannel.send("x".repeat(64 - StreamLayout.MESSAGE_OFFSET));
            before.await(AeronFrameType.DATA);
        }
        assertThat(after.replies()).as("40 + 2 * 64 of 3 * 64 bytes").hasSize(2);

        after.send(after.tagged(AeronFrameType.ECHO, SESSION, challenge));
        after.send(RawFrameClient.nak(SESSION));
        awaitDrops(server, 2);
        textChannel.send("x".repeat(1000));
        after.await(AeronFrameType.DATA);
        assertThat(before.replies()).isEmpty();
    }

    @Test
    void framesAtAnyPositionReachTheReceiverWholeOrNotAtAll() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient peer = resources.own(new RawFrameClient(server.port()));
        open(server, peer, SESSION);
        TextChannel textChannel = server.accepted.get(0);
        Random random = new Random(7);

        long position = 0;
        for (int sent = 1; sent <= 1500; sent++) {
            // Overlapping, repeated, skipping and beyond the window.
            long at = Math.max(0, position + 32L * random.nextInt(-60, 400));
            int length = random.nextInt(1121);
            textChannel.received.clear();
            long drops = server.count(Counter.GATE_DROPS);
            peer.send(RawFrameClient.data(
                    SESSION, (int) (at / StreamLayout.TERM_BYTES), (int) (at % StreamLayout.TERM_BYTES), length));
            Await.until(
                    "frame " + sent + " is dealt with",
                    () -> !textChannel.received.isEmpty() || server.count(Counter.GATE_DROPS) > drops);
            if (!textChannel.received.isEmpty()) {
                assertThat(textChannel.received).containsExactly("x".repeat(length));
                position = Math.max(position, at);
            }
        }

        assertThat(position).isGreaterThan(10L * StreamLayout.TERM_BYTES);
        assertThat(server.failure()).isNull();
    }

    @Test
    void aClientDropsWhatNoServerShouldSend() throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        LossyProxy proxy = resources.own(new LossyProxy(server.port()));
        proxy.rule(packet -> {
            UnsafeBuffer frame = new UnsafeBuffer(packet.bytes());
            int session = AeronFrameParser.sessionId(frame);
            return switch (packet.isUp()
                    ? AeronFrameType.INVALID
                    : AeronFrameParser.check(frame, frame.capacity(), SocketRole.CLIENT)) {
                case SETUP ->
                    List.of(
                            RawFrameClient.with(packet.bytes(), 28, 1 << 30),
                            RawFrameClient.with(packet.bytes(), 12, session + 1),
                            packet.bytes());
                case STATUS ->
                    List.of(
                            packet.bytes(),
                            RawFrameClient.data(session, 32, 0, 9),
                            RawFrameClient.data(session, 0, 0, 1121));
                default -> List.of(packet.bytes());
            };
        });
        ScriptedAgent client = resources.own(ScriptedAgent.client(proxy.address(), LOOPBACK));
        TextChannel textChannel = client.connect(server, Lane.MAIN);

        server.accepted.get(0).send("genuine");
        textChannel.awaitText("genuine");

        assertThat(textChannel.received).containsExactly("genuine");
        assertThat(client.count(Counter.GATE_DROPS)).isGreaterThanOrEqualTo(6);
        assertThat(resources.drivers()).allMatch(driver -> TestResources.bytes(driver) < 19 << 20);
    }

    private static TextChannel open(ScriptedAgent server, RawFrameClient rawClient, int session) {
        rawClient.open(session);
        Await.until("it is accepted", () -> !server.accepted.isEmpty());
        return server.accepted.get(0);
    }

    private static void awaitDrops(ScriptedAgent server, int count) {
        Await.until(count + " drops are counted", () -> server.count(Counter.GATE_DROPS) == count);
    }
}
