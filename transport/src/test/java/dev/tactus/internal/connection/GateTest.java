package dev.tactus.internal.connection;

import static dev.tactus.rig.Stranger.STREAM;
import static dev.tactus.rig.Stranger.bytes;
import static dev.tactus.rig.Toy.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.gate.FrameWriter;
import dev.tactus.internal.gate.Frames;
import dev.tactus.internal.gate.Streams;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Counter;
import dev.tactus.rig.Line;
import dev.tactus.rig.Relay;
import dev.tactus.rig.Scope;
import dev.tactus.rig.Stranger;
import dev.tactus.rig.Toy;
import dev.tactus.rig.Wait;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GateTest {
    private static final int SESSION = 42;

    @RegisterExtension
    final Scope scope = new Scope();

    @Test
    void anUnprovenAddressCostsNoLogAndGetsBackLessThanItSent() throws Exception {
        Toy server = scope.own(Toy.server(LOOPBACK, true));
        Stranger stranger = scope.own(new Stranger(server.port()));
        long idleBytes = Scope.bytes(scope.directory().toFile());

        int sent = 0;
        for (int session = 0; session < 20; session++) {
            byte[] setup = bytes(stranger.writer.upSetup(session, STREAM, 0, 0));
            byte[] request = bytes(stranger.writer.setupRequest(session, STREAM));
            stranger.toFirst(setup);
            stranger.toSecond(request);
            sent += setup.length + request.length;
        }
        List<UnsafeBuffer> replies = new ArrayList<>();
        Wait.until("each is answered", () -> {
            replies.addAll(stranger.replies());
            return replies.size() >= 40;
        });
        // Longer than any of the driver's timers, which would repeat an answer.
        TimeUnit.MILLISECONDS.sleep(500);
        replies.addAll(stranger.replies());

        assertThat(replies).hasSize(40);
        assertThat(replies.stream().mapToInt(UnsafeBuffer::capacity).sum()).isLessThan(sent);
        assertThat(Scope.bytes(scope.directory().toFile())).isEqualTo(idleBytes);
    }

    @Test
    void neitherProofIsGoodFromAnotherSocket() throws IOException {
        Toy server = scope.own(Toy.server(LOOPBACK, true));
        Stranger owner = scope.own(new Stranger(server.port()));
        Stranger other = scope.own(new Stranger(server.port()));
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
        Wait.until("the owner is accepted", () -> server.accepted.size() == 1);
    }

    @Test
    void anOpenChannelIgnoresOtherAddressesRedirectionsAndNaks() throws IOException {
        Toy server = scope.own(Toy.server(LOOPBACK, true));
        Stranger owner = scope.own(new Stranger(server.port()));
        Stranger other = scope.own(new Stranger(server.port()));
        int cookie = open(server, owner, SESSION);
        Line line = server.accepted.get(0);
        line.send("once");
        int firstTerm = Frames.termId(owner.await(HeaderFlyweight.HDR_TYPE_DATA));

        other.toFirst(Stranger.data(SESSION, 0, 0, 5));
        other.toFirst(
                bytes(other.writer.heartbeat(SESSION, STREAM, 0, 0, DataHeaderFlyweight.BEGIN_END_AND_EOS_FLAGS)));
        other.toSecond(bytes(other.writer.setupRequest(cookie, STREAM)));
        other.confirm(cookie, firstTerm);
        owner.toSecond(Stranger.nak(cookie, firstTerm));
        owner.confirm(cookie, firstTerm + 1);
        awaitDrops(server, 6);
        owner.toFirst(Stranger.data(SESSION, 0, 0, 3));
        line.awaitText("xxx");

        assertThat(line.send("twice")).isTrue();
        assertThat(line.received).containsExactly("xxx");
        assertThat(other.replies()).isEmpty();
    }

    @Test
    void framesAtAnyPositionReachTheReceiverWholeOrNotAtAll() throws IOException {
        Toy server = scope.own(Toy.server(LOOPBACK, true));
        Stranger peer = scope.own(new Stranger(server.port()));
        open(server, peer, SESSION);
        Line line = server.accepted.get(0);
        Random random = new Random(7);

        long position = 0;
        for (int sent = 1; sent <= 1500; sent++) {
            // Overlapping, repeated, skipping and beyond the window.
            long at = Math.max(0, position + 32L * random.nextInt(-60, 400));
            int length = random.nextInt(1153);
            line.received.clear();
            long drops = server.count(Counter.GATE_DROPS);
            peer.toFirst(Stranger.data(
                    SESSION, (int) (at / Streams.UP_TERM_BYTES), (int) (at % Streams.UP_TERM_BYTES), length));
            Wait.until(
                    "frame " + sent + " is dealt with",
                    () -> !line.received.isEmpty() || server.count(Counter.GATE_DROPS) > drops);
            if (!line.received.isEmpty()) {
                assertThat(line.received).containsExactly("x".repeat(length));
                position = Math.max(position, at);
            }
        }

        assertThat(position).isGreaterThan(10L * Streams.UP_TERM_BYTES);
        assertThat(server.failure()).isNull();
    }

    @Test
    void oneAddressHoldsThirtyTwoPlacesUntilOneIsAdmitted() throws IOException {
        Toy server = scope.own(Toy.server(LOOPBACK, false));
        Toy client = scope.own(Toy.client(server.address(), LOOPBACK));
        for (int i = 0; i < 32; i++) {
            client.connect(server, Lane.MAIN);
        }
        long shed = server.count(Counter.CONNECTIONS_SHED);

        Line waiting = client.dial(Lane.MAIN);
        Wait.until("it is turned away again and again", () -> server.count(Counter.CONNECTIONS_SHED) > shed + 3);
        assertThat(waiting.isOpen()).isFalse();

        server.call(() -> {
            server.accepted.get(0).channel.admit();
            return true;
        });
        Wait.until("it gets the place", waiting::isOpen);
    }

    @Test
    void aHalfOpenConnectionLivesTwoSecondsAnUnadmittedOneTenAndAnAdmittedOneOn() throws IOException {
        Toy server = scope.own(Toy.server(LOOPBACK, false));
        Toy client = scope.own(Toy.client(server.address(), LOOPBACK));
        Line admitted = client.connect(server, Lane.MAIN);
        server.call(() -> {
            server.accepted.get(0).channel.admit();
            return true;
        });
        Stranger stranger = scope.own(new Stranger(server.port()));
        long startNs = System.nanoTime();

        stranger.offer(SESSION, stranger.askForCookie(SESSION));
        Line unadmitted = client.connect(server, Lane.MAIN);

        Wait.until("the half-open one is shed", () -> server.count(Counter.CONNECTIONS_SHED) >= 1);
        assertThat(System.nanoTime() - startNs).isGreaterThan(TimeUnit.SECONDS.toNanos(2));
        assertThat(unadmitted.isGivenUp()).isFalse();
        Wait.until(
                "both ends hear of it",
                () -> unadmitted.isGivenUp() && server.accepted.get(1).isGivenUp());
        assertThat(System.nanoTime() - startNs).isGreaterThan(TimeUnit.SECONDS.toNanos(10));
        admitted.send("still here");
        server.accepted.get(0).awaitText("still here");
    }

    @Test
    void aFreezeOfTheServerIsNotHeldAgainstAHalfOpenConnection() throws IOException {
        Toy server = scope.own(Toy.server(LOOPBACK, true));
        Stranger stranger = scope.own(new Stranger(server.port()));
        int cookie = stranger.askForCookie(SESSION);
        int firstTerm = stranger.askForFirstTerm(cookie);
        stranger.offer(SESSION, cookie);
        stranger.await(HeaderFlyweight.HDR_TYPE_SM);

        long thawNs = System.nanoTime() + ServerChannel.HALF_OPEN_NS + TimeUnit.MILLISECONDS.toNanos(200);
        server.call(() -> {
            Wait.until("the freeze is over", () -> System.nanoTime() - thawNs > 0);
            return true;
        });
        // The gate has its turn before the agent's.
        CompletableFuture<Boolean> nextTurn = new CompletableFuture<>();
        server.everyTurn(() -> nextTurn.complete(true));
        nextTurn.join();
        assertThat(server.call(() -> server.count(Counter.CONNECTIONS_SHED))).isZero();

        stranger.confirm(cookie, firstTerm);
        Wait.until("it is accepted", () -> !server.accepted.isEmpty());
    }

    @Test
    void aClientDropsWhatNoServerShouldSend() throws IOException {
        Toy server = scope.own(Toy.server(LOOPBACK, true));
        Relay relay = scope.own(new Relay(server.port()));
        FrameWriter writer = new FrameWriter();
        relay.rule(packet -> {
            UnsafeBuffer frame = new UnsafeBuffer(packet.bytes());
            if (packet.isUp() || new HeaderFlyweight(frame).headerType() != HeaderFlyweight.HDR_TYPE_SETUP) {
                return List.of(packet.bytes());
            }
            int session = Frames.sessionId(frame);
            int term = Frames.termId(frame);
            return List.of(
                    bytes(writer.downSetup(session, STREAM, term, 1 << 30)),
                    bytes(writer.downSetup(session + 1, STREAM, term, Streams.downTermBytes(Lane.MAIN))),
                    packet.bytes(),
                    Stranger.data(session, term + 1, 0, 9),
                    Stranger.data(session, term, 0, 1153));
        });
        Toy client = scope.own(Toy.client(relay.address(), LOOPBACK));
        Line line = client.connect(server, Lane.MAIN);

        server.accepted.get(0).send("genuine");
        line.awaitText("genuine");

        assertThat(line.received).containsExactly("genuine");
        assertThat(client.count(Counter.GATE_DROPS)).isGreaterThanOrEqualTo(4);
        assertThat(scope.drivers()).allMatch(driver -> Scope.bytes(driver) < 19 << 20);
    }

    private static int open(Toy server, Stranger stranger, int session) {
        int cookie = stranger.askForCookie(session);
        int firstTerm = stranger.askForFirstTerm(cookie);
        stranger.offer(session, cookie);
        stranger.await(HeaderFlyweight.HDR_TYPE_SM);
        stranger.confirm(cookie, firstTerm);
        Wait.until("it is accepted", () -> !server.accepted.isEmpty());
        return cookie;
    }

    private static void awaitDrops(Toy server, int count) {
        Wait.until(count + " drops are counted", () -> server.count(Counter.GATE_DROPS) == count);
    }
}
