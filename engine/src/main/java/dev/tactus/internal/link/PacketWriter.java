package dev.tactus.internal.link;

import dev.tactus.internal.codec.AcknowledgementEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SealedEncoder;
import dev.tactus.internal.codec.SegmentEncoder;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Outbound;
import org.agrona.concurrent.UnsafeBuffer;

/** Builds, seals and sends one packet at a time. */
final class PacketWriter implements Outbound.Packet {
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
    private final PacketCipher cipher;
    private final SentPackets sent;
    private long number;
    private int offset;

    PacketWriter(PacketCipher cipher, SentPackets sent) {
        this.cipher = cipher;
        this.sent = sent;
    }

    void begin(ReceivedPackets received, Sideband sideband, long nowNs) {
        number = sent.begin(nowNs);
        sealed.wrapAndApplyHeader(buffer, 0, header).number((int) number & 0xFFFF);
        received.write(acknowledgement.wrap(buffer, SEALED_BYTES), nowNs);
        offset = sideband.write(buffer, SEALED_BYTES + AcknowledgementEncoder.ENCODED_LENGTH, nowNs);
    }

    @Override
    public long number() {
        return number;
    }

    @Override
    public int room() {
        return sent.segmentCount() == SentPackets.SEGMENTS ? 0 : LIMIT - offset - SEGMENT_BYTES;
    }

    @Override
    public void add(Outbound stream, long from, long to) {
        int length = (int) (to - from);
        stream.buffer().read(from, segmentBytes, 0, length);
        offset = segment.wrapAndApplyHeader(buffer, offset, header).stream((short) stream.id())
                .position(from & 0xFFFF_FFFFL)
                .putBytes(segmentBytes, 0, length)
                .limit();
        sent.addSegment(stream, from, length);
    }

    void add(Rider rider, long nowNs) {
        offset = rider.write(buffer, offset, LIMIT, number, nowNs);
    }

    /** Returns the datagram's length, or 0 if the channel did not take it. */
    int send(Channel channel) {
        int length = SEALED_BYTES + cipher.seal(number, bytes, SEALED_BYTES, offset - SEALED_BYTES);
        if (!channel.send(buffer, 0, length)) {
            sent.onNotSent();
            return 0;
        }
        sent.onSent(length);
        return length;
    }

    /** As {@link #send(Channel)}, and shows a tap what went. Sealing works in place, so that takes a copy. */
    int send(Channel channel, Wiretap tap) {
        int plainLength = offset - SEALED_BYTES;
        segmentBytes.putBytes(0, bytes, SEALED_BYTES, plainLength);
        int length = send(channel);
        if (length > 0) {
            tap.onPacket(true, number, segmentBytes, plainLength);
        }
        return length;
    }
}
