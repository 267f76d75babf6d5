package dev.tactus.internal.secure;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.codec.HelloDecoder;
import dev.tactus.internal.codec.HelloEncoder;
import dev.tactus.internal.codec.KeyExchangeDecoder;
import dev.tactus.internal.codec.KeyExchangeEncoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.wire.Protocol;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A handshake datagram: a Hello and then, between peers of one version, a step of the key exchange. */
public final class HandshakeMessage {
    private static final int HELLO_BYTES = MessageHeaderEncoder.ENCODED_LENGTH + HelloEncoder.BLOCK_LENGTH;

    private final int protocol;
    private final int step;
    private final byte[] noise;

    private HandshakeMessage(int protocol, int step, byte[] noise) {
        this.protocol = protocol;
        this.step = step;
        this.noise = noise;
    }

    /** A Hello alone, which is the answer to a peer of another version. */
    public static byte[] hello(int protocol) {
        byte[] bytes = new byte[HELLO_BYTES];
        new HelloEncoder()
                .wrapAndApplyHeader(new UnsafeBuffer(bytes), 0, new MessageHeaderEncoder())
                .magic(Protocol.MAGIC)
                .protocol(protocol);
        return bytes;
    }

    /** The datagram for one step. */
    public static DirectBuffer encode(int step, byte[] noise) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[HELLO_BYTES + 16 + noise.length]);
        buffer.putBytes(0, hello(Protocol.VERSION));
        KeyExchangeEncoder out = new KeyExchangeEncoder()
                .wrapAndApplyHeader(buffer, HELLO_BYTES, new MessageHeaderEncoder())
                .step((short) step)
                .putNoise(noise, 0, noise.length);
        return new UnsafeBuffer(buffer, 0, out.limit());
    }

    /** Reads a whole datagram. Of another version's, only the Hello is read. */
    public static HandshakeMessage decode(DirectBuffer buffer, int offset, int length) {
        require(length >= HELLO_BYTES, "a short greeting");
        UnsafeBuffer datagram = new UnsafeBuffer(buffer, offset, length);
        MessageHeaderDecoder header = new MessageHeaderDecoder().wrap(datagram, 0);
        require(header.templateId() == HelloDecoder.TEMPLATE_ID, "no Hello");
        HelloDecoder hello = new HelloDecoder().wrapAndApplyHeader(datagram, 0, header);
        require(hello.limit() == HELLO_BYTES && hello.magic() == Protocol.MAGIC, "a foreign Hello");
        if (hello.protocol() != Protocol.VERSION) {
            return new HandshakeMessage(hello.protocol(), 0, new byte[0]);
        }
        require(header.wrap(datagram, HELLO_BYTES).templateId() == KeyExchangeDecoder.TEMPLATE_ID, "no key exchange");
        KeyExchangeDecoder in = new KeyExchangeDecoder().wrapAndApplyHeader(datagram, HELLO_BYTES, header);
        int step = in.step();
        require(KeyExchange.isMessage(step, in.noiseLength()), "a key exchange of the wrong size");
        byte[] noise = new byte[in.noiseLength()];
        in.getNoise(noise, 0, noise.length);
        require(in.limit() == length, "bytes after a key exchange");
        return new HandshakeMessage(Protocol.VERSION, step, noise);
    }

    /** The peer's protocol version. */
    public int protocol() {
        return protocol;
    }

    /** From 1 to 3, or 0 if the versions differ. */
    public int step() {
        return step;
    }

    /** The Noise message. */
    public byte[] noise() {
        return noise;
    }
}
