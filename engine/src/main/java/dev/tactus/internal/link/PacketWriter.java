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
    private static final int LIMIT = Channel.MAX_BYTES - PacketCipher.TAG_BYTES;

    private final byte[] bytes = new byte[Channel.MAX_BYTES];
    private final UnsafeBuffer buffer = new UnsafeBuffer(bytes);
    private final UnsafeBuffer segmentBytes = new UnsafeBuffer(new byte[Channel.MAX_BYTES]);

    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final SealedEncoder sealed = new SealedEncoder();
    private final AcknowledgementEncoder acknowledgement = new AcknowledgementEncoder();
    private final SegmentEncoder segment = new SegmentEncoder();
    private long number;
    private int offset;

    void begin(long packetNumber, ReceivedPackets received, Sideband sideband, long nowNs) {
        number = packetNumber;
        sealed.wrapAndApplyHeader(buffer, 0, header).number((int) number & 0xFFFF);
        received.write(acknowledgement.wrap(buffer, SEALED_BYTES), nowNs);
        offset = sideband.write(buffer, SEALED_BYTES + AcknowledgementEncoder.ENCODED_LENGTH, nowNs);
    }

    /** How many bytes one more segment can have. */
    int space() {
        return LIMIT - offset - SEGMENT_BYTES;
    }

    void add(Outbound stream, long from, int length) {
        // Copied straight from the ring, unless the bytes wrap around its end.
        StreamBuffer ring = stream.buffer();
        int index = ring.indexOf(from);
        boolean wraps = length > ring.capacity() - index;
        if (wraps) {
            ring.read(from, segmentBytes, 0, length);
        }
        offset = segment.wrapAndApplyHeader(buffer, offset, header).stream((short) stream.id())
                .position(from & 0xFFFF_FFFFL)
                .putBytes(wraps ? segmentBytes.byteArray() : ring.array(), wraps ? 0 : index, length)
                .limit();
    }

    void add(SignalFrames signalFrames, long nowNs) {
        offset = signalFrames.write(buffer, offset, LIMIT, number, nowNs);
    }

    /** Returns the datagram's length, or 0 if the channel did not take it. */
    int send(PacketCipher cipher, Channel channel) {
        int length = offset + PacketCipher.TAG_BYTES;
        cipher.seal(number, channel.nextPosition(length), bytes, SEALED_BYTES, offset - SEALED_BYTES);
        return channel.send(buffer, 0, length) ? length : 0;
    }

    /** As {@link #send(PacketCipher, Channel)}, for an observer too. It gets a copy, since sealing works in place. */
    int send(PacketCipher cipher, Channel channel, LinkObserver observer) {
        int plainLength = offset - SEALED_BYTES;
        segmentBytes.putBytes(0, bytes, SEALED_BYTES, plainLength);
        int length = send(cipher, channel);
        if (length > 0) {
            observer.onPacket(true, number, segmentBytes, plainLength);
        }
        return length;
    }
}
