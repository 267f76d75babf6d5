package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.LossyProxy;
import dev.tactus.rig.RawFrameClient;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A connection with real keys follows its client, and nobody else. */
class AddressChangeTest {
    /** A busy machine must not cause a reconnection. */
    private static final Settings PATIENT = SETTINGS.with(Settings.TIMEOUT_RECONNECT, Duration.ofSeconds(8));

    @RegisterExtension
    final TestResources resources = new TestResources();

    private LoopbackMatch match;
    private LossyProxy proxy;

    @Test
    void aPlayerMovesAgainAndAgainWithoutAReconnection() throws IOException {
        Client<CommandDigestGame> ada = join();

        for (int move = 0; move < 3; move++) {
            proxy.rebind();
            match.send(ada, new byte[4000]);
            match.assertAllAgree();
        }

        assertThat(ada.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void aMoveIsTestedWithTheLargestDatagramAndClosesIfThatIsDropped() throws IOException {
        Client<CommandDigestGame> ada = join();
        proxy.rebind();
        match.playUntil(
                "a padded echo has gone up",
                () -> proxy.capture().stream()
                        .anyMatch(packet -> packet.isUp() && packet.bytes().length == 1152 && packet.bytes()[6] == 6));
        match.assertAllAgree();

        proxy.rule(packet -> packet.bytes().length < 1152 ? List.of(packet.bytes()) : List.of());
        proxy.rebind();

        match.playUntil("the channel closes", () -> ada.status().phase() == Status.Phase.RECONNECTING);
    }

    @Test
    void aLargeSnapshotGoesOnAfterAMove() throws IOException {
        start(ServerOptions.of(PATIENT).withParameters(CommandDigestGame.ballastOf(4 << 20)));
        Client<CommandDigestGame> ada = match.enter(proxy.address(), "Ada");
        match.playUntil("the download runs", () -> ada.statistics().progress() > 0);

        proxy.rebind();

        match.awaitLive();
        assertThat(ada.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void replayedAndAlteredPacketsFromElsewhereGetNoAnswer() throws IOException {
        Client<CommandDigestGame> ada = join();
        RawFrameClient stranger = resources.own(new RawFrameClient(match.server.port()));
        List<byte[]> seen = proxy.capture().stream()
                .filter(packet -> packet.isUp() && isMessage(packet))
                .map(LossyProxy.Packet::bytes)
                .toList();
        // The server has read all of them once it has a later command.
        match.send(ada, new byte[] {1});
        match.assertAllAgree();

        for (byte[] frame : seen.subList(seen.size() - 3, seen.size())) {
            stranger.send(frame);
            byte[] renumbered = frame.clone();
            renumbered[35] += 16;
            stranger.send(renumbered);
        }
        match.playUntil(
                "each is counted",
                () -> match.server.count(Counter.REPLAYED) + match.server.count(Counter.FORGED) >= 6);
        match.assertAllAgree();

        assertThat(stranger.replies()).isEmpty();
        assertThat(ada.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void copiesThatOvertakeEveryPacketTakeNothingFromThePlayer() throws IOException {
        Client<CommandDigestGame> ada = join();
        RawFrameClient stranger = resources.own(new RawFrameClient(match.server.port()));
        AtomicInteger copiedBytes = new AtomicInteger();
        proxy.rule(packet -> {
            if (packet.isUp() && isMessage(packet)) {
                copiedBytes.addAndGet(packet.bytes().length);
                stranger.send(packet.bytes());
            }
            return List.of(packet.bytes());
        });

        match.send(ada, new byte[4000]);
        match.assertAllAgree();

        assertThat(stranger.replies().stream().mapToInt(UnsafeBuffer::capacity).sum())
                .isBetween(1, 3 * copiedBytes.get());
        assertThat(ada.count(Counter.RECONNECTS)).isZero();
    }

    @Test
    void aPacketMovedToALaterPositionAdvancesNoImage() throws IOException {
        Client<CommandDigestGame> ada = playWithForgeries(packet -> {
            int termOffset = new UnsafeBuffer(packet.bytes()).getInt(8);
            return List.of(RawFrameClient.with(packet.bytes(), 8, termOffset + 16 * 1024));
        });

        assertThat(List.of(ada.count(Counter.FORGED), match.server.count(Counter.FORGED)))
                .allMatch(count -> count > 0);
        // An image that had jumped would have sent a status for more than its peer has sent.
        for (SocketRole sender : SocketRole.values()) {
            assertThat(furthest(AeronFrameType.STATUS, sender.peer(), sender))
                    .isLessThanOrEqualTo(furthest(AeronFrameType.DATA, sender, sender) + 1152);
        }
    }

    @Test
    void forgedEndsAndHeartbeatsFromThePeersOwnAddressAreDropped() throws IOException {
        AeronFrameWriter writer = new AeronFrameWriter();
        Client<CommandDigestGame> ada = playWithForgeries(packet -> {
            UnsafeBuffer frame = new UnsafeBuffer(packet.bytes());
            SocketRole from = sender(packet);
            int session = AeronFrameParser.sessionId(frame);
            long position = AeronFrameParser.position(frame);
            return List.of(
                    RawFrameClient.bytes(writer.tagged(AeronFrameType.END, from, session, Lane.MAIN, position, 0)),
                    RawFrameClient.bytes(
                            writer.tagged(AeronFrameType.HEARTBEAT, from, session, Lane.MAIN, position + 8192, 0)));
        });

        assertThat(List.of(ada.count(Counter.GATE_DROPS), match.server.count(Counter.GATE_DROPS)))
                .allMatch(count -> count >= 2);
    }

    /** Plays a while with forgeries in front of each message, in both directions. */
    private Client<CommandDigestGame> playWithForgeries(Function<LossyProxy.Packet, List<byte[]>> forge)
            throws IOException {
        Client<CommandDigestGame> ada = join();
        proxy.rule(packet -> {
            List<byte[]> frames = new ArrayList<>(isMessage(packet) ? forge.apply(packet) : List.of());
            frames.add(packet.bytes());
            return frames;
        });
        match.send(ada, new byte[] {1});
        match.assertAllAgree();
        assertThat(ada.count(Counter.RECONNECTS)).isZero();
        return ada;
    }

    /** The highest position in such frames from one end, in the stream that {@code owner} sends. */
    private long furthest(AeronFrameType type, SocketRole from, SocketRole owner) {
        return proxy.capture().stream()
                .filter(packet -> sender(packet) == from && type(packet) == type)
                .mapToLong(packet -> AeronFrameParser.position(new UnsafeBuffer(packet.bytes())))
                .max()
                .orElse(0);
    }

    private Client<CommandDigestGame> join() throws IOException {
        start(ServerOptions.of(PATIENT));
        Client<CommandDigestGame> client = match.join(proxy.address(), "Ada");
        match.assertAllAgree();
        return client;
    }

    private void start(ServerOptions options) throws IOException {
        match = resources.own(new LoopbackMatch(options));
        proxy = resources.own(new LossyProxy(match.server.port()));
    }

    private static SocketRole sender(LossyProxy.Packet packet) {
        return packet.isUp() ? SocketRole.CLIENT : SocketRole.SERVER;
    }

    private static AeronFrameType type(LossyProxy.Packet packet) {
        return AeronFrameParser.check(
                new UnsafeBuffer(packet.bytes()),
                packet.bytes().length,
                sender(packet).peer());
    }

    private static boolean isMessage(LossyProxy.Packet packet) {
        return type(packet) == AeronFrameType.DATA;
    }
}
