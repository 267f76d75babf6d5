package dev.tactus.internal.path;

import dev.tactus.internal.pathcodec.AddressOfferDecoder;
import dev.tactus.internal.pathcodec.AddressOfferEncoder;
import dev.tactus.internal.pathcodec.MessageHeaderDecoder;
import dev.tactus.internal.pathcodec.MessageHeaderEncoder;
import dev.tactus.internal.pathcodec.PathEchoDecoder;
import dev.tactus.internal.pathcodec.PathEchoEncoder;
import dev.tactus.internal.pathcodec.PathEnvelopeDecoder;
import dev.tactus.internal.pathcodec.PathEnvelopeEncoder;
import dev.tactus.internal.pathcodec.PathProbeDecoder;
import dev.tactus.internal.pathcodec.PathProbeEncoder;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.relay.IpAddress;
import dev.tactus.internal.secure.PacketCipher;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes and reads the sealed messages of path.xml. One instance serves all channels of a socket. Not thread-safe. */
final class PathMessages {
    /** What a datagram turned out to be. */
    enum Kind {
        INVALID,
        OFFER,
        PROBE,
        ECHO
    }

    /** The most addresses in an offer. */
    static final int MAX_ADDRESSES = 8;

    private static final int SEALED_OFFSET = ExtensionFrame.HEADER_BYTES + PathEnvelopeDecoder.BLOCK_LENGTH;
    private static final int OVERHEAD = SEALED_OFFSET + PacketCipher.TAG_BYTES;
    private static final int BODY = MessageHeaderDecoder.ENCODED_LENGTH;

    /** The length of a probe without padding. */
    static final int SMALL_BYTES = OVERHEAD + BODY + PathProbeDecoder.BLOCK_LENGTH;

    /** The length of a channel's largest datagram. */
    static final int LARGE_BYTES = Channel.MAX_FRAME_BYTES;

    /** The datagram that was written last. */
    final UnsafeBuffer out = new UnsafeBuffer(new byte[LARGE_BYTES]);

    private final UnsafeBuffer plain = new UnsafeBuffer(new byte[LARGE_BYTES]);
    private final byte[] sealed = new byte[LARGE_BYTES];
    private final PathEnvelopeEncoder envelopeOut = new PathEnvelopeEncoder();
    private final PathEnvelopeDecoder envelopeIn = new PathEnvelopeDecoder();
    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final PathProbeEncoder probeOut = new PathProbeEncoder();
    private final PathProbeDecoder probeIn = new PathProbeDecoder();
    private final PathEchoEncoder echoOut = new PathEchoEncoder();
    private final PathEchoDecoder echoIn = new PathEchoDecoder();
    private List<InetSocketAddress> addresses = List.of();
    private long token;

    /** Whether a datagram of this kind is long enough to be asked for its {@link #channelId}, and not too long. */
    static boolean hasValidLength(int length) {
        return length >= OVERHEAD + BODY && length <= LARGE_BYTES;
    }

    int channelId(DirectBuffer datagram, int offset) {
        return envelope(datagram, offset).channelId();
    }

    /** Opens a datagram of valid length. Anything forged, repeated or malformed is invalid. */
    Kind read(PathKey key, DirectBuffer datagram, int offset, int length) {
        long number = envelope(datagram, offset).number();
        datagram.getBytes(offset + SEALED_OFFSET, sealed, 0, length - SEALED_OFFSET);
        if (!key.open(number, sealed, length - SEALED_OFFSET, plain.byteArray())) {
            return Kind.INVALID;
        }
        int template = headerIn.wrap(plain, 0).templateId();
        if (template == AddressOfferDecoder.TEMPLATE_ID) {
            return readOffer(length - OVERHEAD);
        }
        if (length < SMALL_BYTES) {
            return Kind.INVALID;
        }
        if (template == PathProbeDecoder.TEMPLATE_ID) {
            token = probeIn.wrapAndApplyHeader(plain, 0, headerIn).token();
            return Kind.PROBE;
        }
        if (template == PathEchoDecoder.TEMPLATE_ID) {
            token = echoIn.wrapAndApplyHeader(plain, 0, headerIn).token();
            return Kind.ECHO;
        }
        return Kind.INVALID;
    }

    /** Of the probe or echo that was read last. */
    long token() {
        return token;
    }

    /** Of the offer that was read last. */
    List<InetSocketAddress> addresses() {
        return addresses;
    }

    /** Writes an offer of the first {@link #MAX_ADDRESSES}, and returns its length. */
    int writeOffer(PathKey key, List<InetSocketAddress> offered) {
        AddressOfferEncoder offer = new AddressOfferEncoder().wrapAndApplyHeader(plain, 0, headerOut);
        int count = Math.min(offered.size(), MAX_ADDRESSES);
        AddressOfferEncoder.AddressesEncoder group = offer.addressesCount(count);
        for (InetSocketAddress address : offered.subList(0, count)) {
            IpAddress ip = IpAddress.of(address.getAddress());
            group.next().high(ip.high()).low(ip.low()).port(address.getPort());
        }
        return seal(key, OVERHEAD + offer.limit());
    }

    int writeProbe(PathKey key, long value, int length) {
        plain.setMemory(0, length - OVERHEAD, (byte) 0);
        probeOut.wrapAndApplyHeader(plain, 0, headerOut).token(value);
        return seal(key, length);
    }

    int writeEcho(PathKey key, long value, int length) {
        plain.setMemory(0, length - OVERHEAD, (byte) 0);
        echoOut.wrapAndApplyHeader(plain, 0, headerOut).token(value);
        return seal(key, length);
    }

    private PathEnvelopeDecoder envelope(DirectBuffer datagram, int offset) {
        return envelopeIn.wrap(
                datagram,
                offset + ExtensionFrame.HEADER_BYTES,
                PathEnvelopeDecoder.BLOCK_LENGTH,
                PathEnvelopeDecoder.SCHEMA_VERSION);
    }

    private Kind readOffer(int plainLength) {
        UnsafeBuffer message = new UnsafeBuffer(plain, 0, plainLength);
        List<InetSocketAddress> read = new ArrayList<>();
        try {
            for (AddressOfferDecoder.AddressesDecoder entry : new AddressOfferDecoder()
                    .wrapAndApplyHeader(message, 0, headerIn)
                    .addresses()) {
                read.add(new InetSocketAddress(new IpAddress(entry.high(), entry.low()).toInetAddress(), entry.port()));
            }
        } catch (IndexOutOfBoundsException e) {
            return Kind.INVALID;
        }
        if (read.size() > MAX_ADDRESSES) {
            return Kind.INVALID;
        }
        addresses = read;
        return Kind.OFFER;
    }

    private int seal(PathKey key, int length) {
        long number = key.seal(plain.byteArray(), length - OVERHEAD, out.byteArray(), SEALED_OFFSET);
        envelopeOut
                .wrap(out, ExtensionFrame.HEADER_BYTES)
                .channelId(key.channelId)
                .number(number);
        return ExtensionFrame.PATH.writeHeader(out, 0, length);
    }
}
