package dev.tactus.internal.link;

import dev.tactus.internal.codec.AcknowledgementEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SealedEncoder;
import dev.tactus.internal.codec.SegmentEncoder;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Builds, seals and sends one packet at a time. */
final class PacketWriter {
    static final int SEALED_BYTES = MessageHeaderEncoder.ENCODED_LENGTH + SealedEncoder.BLOCK_LENGTH;

    private static final int SEGMENT_BYTES =
            MessageHeaderEncoder.ENCODED_LENGTH + SegmentEncoder.BLOCK_LENGTH + SegmentEncoder.bytesHeaderLength();
    private static final int LIMIT = Channel.MAX_BYTES - SEALED_BYTES - PacketCipher.TAG_BYTES;

    private final UnsafeBuffer packet = new UnsafeBuffer(new byte[LIMIT]);
    private final UnsafeBuffer datagram = new UnsafeBuffer(new byte[Channel.MAX_BYTES]);
    private final UnsafeBuffer segmentBytes = new UnsafeBuffer(new byte[Channel.MAX_BYTES]);

    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final SealedEncoder sealed = new SealedEncoder();
    private final AcknowledgementEncoder acknowledgement = new AcknowledgementEncoder();
    private final SegmentEncoder segment = new SegmentEncoder();
    private long number;
    private int offset;

    void begin(long packetNumber, ReceivedPackets received, Sideband sideband, long nowNs) {
        number = packetNumber;
        sealed.wrapAndApplyHeader(datagram, 0, header).number((int) number & 0xFFFF);
        received.write(acknowledgement.wrap(packet, 0), nowNs);
        offset = sideband.write(packet, AcknowledgementEncoder.ENCODED_LENGTH, nowNs);
    }

    /** How many bytes one more segment can have. */
    int space() {
        return LIMIT - offset - SEGMENT_BYTES;
    }

    void add(Outbound stream, long from, int length) {
        // Copied straight from the ring, unless the bytes wrap around its end.
        StreamBuffer ring = stream.buffer();
        int index = ring.indexOf(from);
        boolean wraps = length > ring.array().length - index;
        if (wraps) {
            ring.read(from, segmentBytes, 0, length);
        }
        offset = segment.wrapAndApplyHeader(packet, offset, header).stream((short) stream.id())
                .position(from & 0xFFFF_FFFFL)
                .putBytes(wraps ? segmentBytes.byteArray() : ring.array(), wraps ? 0 : index, length)
                .limit();
    }

    void add(SignalFrames signalFrames, long nowNs) {
        offset = signalFrames.write(packet, offset, LIMIT, number, nowNs);
    }

    /** Returns the datagram's length, or 0 if the channel did not take it. */
    int send(PacketCipher cipher, Channel channel) {
        int length = SEALED_BYTES + offset + PacketCipher.TAG_BYTES;
        cipher.seal(
                number, channel.nextPosition(length), packet.byteArray(), offset, datagram.byteArray(), SEALED_BYTES);
        return channel.send(datagram, 0, length) ? length : 0;
    }

    /** Shows an observer the packet that was sent. */
    void show(LinkObserver observer) {
        observer.onPacket(true, number, packet, offset);
    }
}
