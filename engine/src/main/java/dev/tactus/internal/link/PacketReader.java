package dev.tactus.internal.link;

import dev.tactus.internal.codec.AcknowledgementDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.SealedDecoder;
import dev.tactus.internal.codec.SegmentDecoder;
import dev.tactus.internal.codec.SignalsDecoder;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Opens one packet at a time, and hands its frames to where they belong. */
final class PacketReader {
    private static final int SEALED_BYTES = PacketWriter.SEALED_BYTES;
    private static final int MIN_BYTES = SEALED_BYTES + AcknowledgementDecoder.ENCODED_LENGTH + PacketCipher.TAG_BYTES;

    private final byte[] bytes = new byte[Channel.MAX_BYTES];
    private final byte[] plain = new byte[Channel.MAX_BYTES];
    private final UnsafeBuffer datagram = new UnsafeBuffer(bytes);
    private final UnsafeBuffer packet = new UnsafeBuffer(plain);
    private final UnsafeBuffer segmentBytes = new UnsafeBuffer(plain);
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final SealedDecoder sealed = new SealedDecoder();
    private final AcknowledgementDecoder acknowledgement = new AcknowledgementDecoder();
    private final SegmentDecoder segment = new SegmentDecoder();
    private final Counters counters;
    private long number;
    private boolean hadControl;

    PacketReader(Counters counters) {
        this.counters = counters;
    }

    /** Decrypts a datagram, or counts why not. */
    boolean open(
            PacketCipher cipher,
            ReceivedPackets received,
            long position,
            DirectBuffer buffer,
            int offset,
            int length,
            long nowNs) {
        if (length < MIN_BYTES || length > Channel.MAX_BYTES) {
            return drop(Counter.MALFORMED);
        }
        buffer.getBytes(offset, bytes, 0, length);
        header.wrap(datagram, 0);
        if (header.templateId() != SealedDecoder.TEMPLATE_ID || header.blockLength() != SealedDecoder.BLOCK_LENGTH) {
            return drop(Counter.MALFORMED);
        }
        number = received.widen(sealed.wrapAndApplyHeader(datagram, 0, header).number());
        if (received.isReplay(number)) {
            return drop(Counter.REPLAYED);
        }
        int plainLength = cipher.open(number, position, bytes, SEALED_BYTES, length - SEALED_BYTES, plain);
        if (plainLength < 0) {
            return drop(Counter.FORGED);
        }
        received.onSeen(number, nowNs);
        packet.wrap(plain, 0, plainLength);
        return true;
    }

    /** Whether the packet that was opened is the newest so far. */
    boolean isNewest(ReceivedPackets received) {
        return received.isNewest(number);
    }

    /** Reads the packet that was opened, and returns whether it had a segment, which must be acknowledged. */
    boolean read(ReceivedPackets received, SentPackets sent, Sideband sideband, SignalFrames signalFrames, long nowNs) {
        boolean hasSegment = false;
        boolean stored = true;
        hadControl = false;
        try {
            long roundTripNs = sent.onAcknowledgement(acknowledgement.wrap(packet, 0), nowNs);
            int offset = AcknowledgementDecoder.ENCODED_LENGTH;
            while (offset < packet.capacity()) {
                if (header.wrap(packet, offset).templateId() == SegmentDecoder.TEMPLATE_ID) {
                    hasSegment = true;
                    stored &= store(segment.wrapAndApplyHeader(packet, offset, header), received);
                    offset = segment.limit();
                } else if (header.templateId() == SignalsDecoder.TEMPLATE_ID) {
                    offset = signalFrames.read(packet, offset, number);
                } else {
                    offset = sideband.read(packet, offset, roundTripNs, nowNs);
                }
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            stored = drop(Counter.MALFORMED);
        }
        if (stored) {
            received.onStored(number);
        }
        return hasSegment;
    }

    /** Whether the packet that was read had a control segment, whose sender may be waiting for the acknowledgement. */
    boolean hadControl() {
        return hadControl;
    }

    /** Shows an observer the packet that was opened. */
    void show(LinkObserver observer) {
        observer.onPacket(false, number, packet, packet.capacity());
    }

    private boolean store(SegmentDecoder in, ReceivedPackets received) {
        int id = in.stream();
        hadControl |= id == ControlStream.STREAM;
        long position = in.position();
        MalformedException.require(
                in.bytesLength() <= packet.capacity() - in.limit() - SegmentDecoder.bytesHeaderLength(),
                "a segment longer than its packet");
        in.wrapBytes(segmentBytes);
        return received.store(id, position, segmentBytes);
    }

    private boolean drop(Counter reason) {
        counters.increment(reason);
        return false;
    }
}
