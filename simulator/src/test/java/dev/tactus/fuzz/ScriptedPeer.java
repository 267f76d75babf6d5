package dev.tactus.fuzz;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Threading;
import dev.tactus.internal.codec.AcknowledgementEncoder;
import dev.tactus.internal.codec.SealedEncoder;
import dev.tactus.internal.codec.SegmentEncoder;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A peer on the simulated network that completes a valid key exchange, and then sends whatever a {@link PeerScript}
 * says. That gets bad bytes through the encryption to the parsers behind it. It ignores all that it receives after the
 * exchange.
 */
final class ScriptedPeer implements Agent, Receiver {
    /** The id of a session's first bundle stream, and of its input stream in the other direction. */
    static final short DATA_STREAM = 1;

    static final short SNAPSHOT_STREAM = 128;

    private static final Identity IDENTITY = new Identity(new byte[32]);

    private final SimulatedNetwork network;
    private final ArrayDeque<byte[]> received = new ArrayDeque<>();
    private final Map<Short, Long> positions = new HashMap<>();
    private @Nullable Channel channel;
    private @Nullable Channel bulk;
    private @Nullable PacketCipher cipher;
    private int packets;

    private ScriptedPeer(SimulatedNetwork network) {
        this.network = network;
    }

    /** Dials the network's server. */
    static ScriptedPeer client(SimulatedNetwork network) throws GeneralSecurityException {
        ScriptedPeer peer = new ScriptedPeer(network);
        ClientPlatform platform = network.newClient(Conditions.PERFECT).platform(Threading.BACKGROUND);
        platform.start(peer);
        peer.channel = platform.server().dial(Lane.MAIN, peer);
        peer.bulk = platform.server().dial(Lane.BULK, peer);
        network.run(ofMillis(1));
        KeyExchange exchange = new KeyExchange(IDENTITY, true);
        peer.sendHandshake(1, exchange);
        peer.readHandshake(exchange);
        peer.sendHandshake(3, exchange);
        peer.cipher = exchange.finish();
        return peer;
    }

    /** Takes the place of the network's server, for a client that is about to dial. */
    static ScriptedPeer server(SimulatedNetwork network) throws GeneralSecurityException {
        ScriptedPeer peer = new ScriptedPeer(network);
        network.server().platform(Threading.BACKGROUND).start(peer, (accepted, lane, nowNs) -> {
            peer.channel = peer.channel == null ? accepted : peer.channel;
            return peer;
        });
        KeyExchange exchange = new KeyExchange(IDENTITY, false);
        peer.readHandshake(exchange);
        peer.sendHandshake(2, exchange);
        peer.readHandshake(exchange);
        peer.cipher = exchange.finish();
        return peer;
    }

    /** Plays a script, with time after each step for the other side to act on it. */
    void play(byte[] script) {
        PeerScript.read(script, this::play);
    }

    /** Plays one step, which may be longer than a script's. */
    void play(PeerScript.Kind kind, byte[] bytes) {
        switch (kind) {
            case DATAGRAM -> send(channel, bytes);
            case PACKET -> seal(bytes);
            case FRAMES -> frames(bytes);
            case CONTROL -> segment((short) 0, record(bytes));
            case RECORD -> segment(DATA_STREAM, record(bytes));
            case STREAM -> segment(DATA_STREAM, bytes);
            case SNAPSHOT -> {
                if (bulk == null) {
                    segment(SNAPSHOT_STREAM, bytes);
                } else {
                    send(bulk, bytes);
                }
            }
        }
        network.run(ofMillis(10));
    }

    private void sendHandshake(int step, KeyExchange exchange) throws GeneralSecurityException {
        DirectBuffer greeting = HandshakeMessage.encode(step, exchange.write());
        assertThat(requireNonNull(channel).send(greeting, 0, greeting.capacity()))
                .isTrue();
    }

    private void readHandshake(KeyExchange exchange) throws GeneralSecurityException {
        assertThat(network.runUntil(() -> !received.isEmpty(), ofSeconds(5))).isTrue();
        byte[] datagram = received.remove();
        exchange.read(HandshakeMessage.decode(new UnsafeBuffer(datagram), 0, datagram.length)
                .noise());
    }

    private void segment(short stream, byte[] bytes) {
        long position = positions.merge(stream, (long) bytes.length, Long::sum) - bytes.length;
        frames(PeerScript.encode((buffer, header) -> new SegmentEncoder()
                .wrapAndApplyHeader(buffer, 0, header).stream(stream)
                        .position(position)
                        .putBytes(bytes, 0, bytes.length)
                        .limit()));
    }

    private void frames(byte[] frames) {
        byte[] nothing = new byte[AcknowledgementEncoder.ENCODED_LENGTH];
        new AcknowledgementEncoder().wrap(new UnsafeBuffer(nothing), 0).newest(0xFFFF);
        seal(join(nothing, frames));
    }

    private void seal(byte[] packet) {
        int number = packets++;
        byte[] start = PeerScript.encode((buffer, header) -> new SealedEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .number(number)
                .limit());
        byte[] datagram = Arrays.copyOf(start, start.length + packet.length + PacketCipher.TAG_BYTES);
        requireNonNull(cipher).seal(number, 0, packet, packet.length, datagram, start.length);
        send(channel, datagram);
    }

    private static void send(@Nullable Channel to, byte[] datagram) {
        if (datagram.length >= Channel.MIN_BYTES) {
            requireNonNull(to).send(new UnsafeBuffer(datagram), 0, datagram.length);
        }
    }

    private static byte[] record(byte[] message) {
        return join(new byte[] {(byte) message.length, (byte) (message.length >> 8)}, message);
    }

    private static byte[] join(byte[] first, byte[] second) {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.writeBytes(first);
        both.writeBytes(second);
        return both.toByteArray();
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (cipher == null) {
            byte[] datagram = new byte[length];
            buffer.getBytes(offset, datagram);
            received.add(datagram);
        }
    }

    @Override
    public void onClosed(long nowNs) {}

    @Override
    public void work(long nowNs) {}

    @Override
    public long deadlineNs() {
        return NEVER;
    }

    @Override
    public long tickDeadlineNs() {
        return NEVER;
    }

    @Override
    public boolean isDone() {
        return false;
    }

    @Override
    public void abort(Throwable cause) {
        throw new AssertionError(cause);
    }
}
