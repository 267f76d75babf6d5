package dev.tactus.internal.connection;

import static dev.tactus.rig.RawFrameClient.STREAM;
import static dev.tactus.rig.RawFrameClient.bytes;
import static dev.tactus.rig.ScriptedAgent.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Counter;
import dev.tactus.rig.Await;
import dev.tactus.rig.LossyProxy;
import dev.tactus.rig.RawFrameClient;
import dev.tactus.rig.ScriptedAgent;
import dev.tactus.rig.TestResources;
import dev.tactus.rig.TextChannel;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import java.io.IOException;
import java.util.ArrayList;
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
    void anUnprovenAddressCostsNoLogAndGetsBackLessThanItSent() throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient rawClient = resources.own(new RawFrameClient(server.port()));
        long idleBytes = TestResources.bytes(resources.directory().toFile());

        int sent = 0;
        for (int session = 0; session < 20; session++) {
            byte[] setup = bytes(rawClient.writer.upSetup(session, STREAM, 0, 0));
            byte[] request = bytes(rawClient.writer.setupRequest(session, STREAM));
            rawClient.toFirst(setup);
            rawClient.toSecond(request);
            sent += setup.length + request.length;
        }
        List<UnsafeBuffer> replies = new ArrayList<>();
        Await.until("each is answered", () -> {
            replies.addAll(rawClient.replies());
            return replies.size() >= 40;
        });
        // Opening a channel runs the driver's duty cycle, in which Aeron would act on any frame that had reached it.
        long unprovenBytes = TestResources.bytes(resources.directory().toFile());
        open(server, resources.own(new RawFrameClient(server.port())), SESSION);
        replies.addAll(rawClient.replies());

        assertThat(replies).hasSize(40);
        assertThat(replies.stream().mapToInt(UnsafeBuffer::capacity).sum()).isLessThan(sent);
        assertThat(unprovenBytes).isEqualTo(idleBytes);
    }

    @Test
    void neitherProofIsGoodFromAnotherSocket() throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient owner = resources.own(new RawFrameClient(server.port()));
        RawFrameClient other = resources.own(new RawFrameClient(server.port()));
        int cookie = owner.askForCookie(SESSION);
        int firstTerm = owner.askForFirstTerm(cookie);

        other.offer(SESSION, cookie);
        awaitDrops(server, 1);
        owner.offer(SESSION, cookie);
        owner.await(HeaderFlyweight.HDR_TYPE_SM);
        other.confirm(cookie, firstTerm);
        awaitDrops(server, 2);
        assertThat(server.accepted).isEmpty();

        owner.confirm(cookie, firstTerm);
        Await.until("the owner is accepted", () -> server.accepted.size() == 1);
    }

    @Test
    void anOpenChannelIgnoresOtherAddressesRedirectionsAndNaks() throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient owner = resources.own(new RawFrameClient(server.port()));
        RawFrameClient other = resources.own(new RawFrameClient(server.port()));
        int cookie = open(server, owner, SESSION);
        TextChannel textChannel = server.accepted.get(0);
        textChannel.send("once");
        int firstTerm = AeronFrameParser.termId(owner.await(HeaderFlyweight.HDR_TYPE_DATA));

        other.toFirst(RawFrameClient.data(SESSION, 0, 0, 5));
        other.toFirst(
                bytes(other.writer.heartbeat(SESSION, STREAM, 0, 0, DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS)));
        other.toSecond(bytes(other.writer.setupRequest(cookie, STREAM)));
        other.confirm(cookie, firstTerm);
        owner.toSecond(RawFrameClient.nak(cookie, firstTerm));
        owner.confirm(cookie, firstTerm + 1);
        awaitDrops(server, 6);
        owner.toFirst(RawFrameClient.data(SESSION, 0, 0, 3));
        textChannel.awaitText("xxx");

        assertThat(textChannel.send("twice")).isTrue();
        assertThat(textChannel.received).containsExactly("xxx");
        assertThat(other.replies()).isEmpty();
    }

    @Test
    void framesAtAnyPositionReachTheReceiverWholeOrNotAtAll() throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        RawFrameClient peer = resources.own(new RawFrameClient(server.port()));
        open(server, peer, SESSION);
        TextChannel textChannel = server.accepted.get(0);
        Random random = new Random(7);

        long position = 0;
        for (int sent = 1; sent <= 1500; sent++) {
            // Overlapping, repeated, skipping and beyond the window.
            long at = Math.max(0, position + 32L * random.nextInt(-60, 400));
            int length = random.nextInt(1153);
            textChannel.received.clear();
            long drops = server.count(Counter.GATE_DROPS);
            peer.toFirst(RawFrameClient.data(
                    SESSION, (int) (at / StreamLayout.UP_TERM_BYTES), (int) (at % StreamLayout.UP_TERM_BYTES), length));
            Await.until(
                    "frame " + sent + " is dealt with",
                    () -> !textChannel.received.isEmpty() || server.count(Counter.GATE_DROPS) > drops);
            if (!textChannel.received.isEmpty()) {
                assertThat(textChannel.received).containsExactly("x".repeat(length));
                position = Math.max(position, at);
            }
        }

        assertThat(position).isGreaterThan(10L * StreamLayout.UP_TERM_BYTES);
        assertThat(server.failure()).isNull();
    }

    @Test
    void aClientDropsWhatNoServerShouldSend() throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        LossyProxy proxy = resources.own(new LossyProxy(server.port()));
        AeronFrameWriter writer = new AeronFrameWriter();
        proxy.rule(packet -> {
            UnsafeBuffer frame = new UnsafeBuffer(packet.bytes());
            if (packet.isUp() || new HeaderFlyweight(frame).headerType() != HeaderFlyweight.HDR_TYPE_SETUP) {
                return List.of(packet.bytes());
            }
            int session = AeronFrameParser.sessionId(frame);
            int term = AeronFrameParser.termId(frame);
            return List.of(
                    bytes(writer.downSetup(session, STREAM, term, 1 << 30)),
                    bytes(writer.downSetup(session + 1, STREAM, term, StreamLayout.downTermBytes(Lane.MAIN))),
                    packet.bytes(),
                    RawFrameClient.data(session, term + 1, 0, 9),
                    RawFrameClient.data(session, term, 0, 1153));
        });
        ScriptedAgent client = resources.own(ScriptedAgent.client(proxy.address(), LOOPBACK));
        TextChannel textChannel = client.connect(server, Lane.MAIN);

        server.accepted.get(0).send("genuine");
        textChannel.awaitText("genuine");

        assertThat(textChannel.received).containsExactly("genuine");
        assertThat(client.count(Counter.GATE_DROPS)).isGreaterThanOrEqualTo(4);
        assertThat(resources.drivers()).allMatch(driver -> TestResources.bytes(driver) < 19 << 20);
    }

    private static int open(ScriptedAgent server, RawFrameClient rawClient, int session) {
        int cookie = rawClient.askForCookie(session);
        int firstTerm = rawClient.askForFirstTerm(cookie);
        rawClient.offer(session, cookie);
        rawClient.await(HeaderFlyweight.HDR_TYPE_SM);
        rawClient.confirm(cookie, firstTerm);
        Await.until("it is accepted", () -> !server.accepted.isEmpty());
        return cookie;
    }

    private static void awaitDrops(ScriptedAgent server, int count) {
        Await.until(count + " drops are counted", () -> server.count(Counter.GATE_DROPS) == count);
    }
}
