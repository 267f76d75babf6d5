package dev.tactus.internal.relay;

import dev.tactus.internal.invite.InviteProof;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.relaycodec.AllocateDecoder;
import dev.tactus.internal.relaycodec.AllocatedDecoder;
import dev.tactus.internal.relaycodec.ChallengeDecoder;
import dev.tactus.internal.relaycodec.ForwardDecoder;
import dev.tactus.internal.relaycodec.GrantedDecoder;
import dev.tactus.internal.relaycodec.MessageHeaderDecoder;
import dev.tactus.internal.relaycodec.ProbeDecoder;
import dev.tactus.internal.relaycodec.RefreshDecoder;
import dev.tactus.internal.relaycodec.RefusedDecoder;
import dev.tactus.internal.relaycodec.RegisterDecoder;
import dev.tactus.internal.relaycodec.ReleaseDecoder;
import dev.tactus.internal.secure.Digests;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** The framing of the relay's datagrams: the header of an {@link ExtensionFrame}, then one message of relay.xml. */
public final class RelayDatagram {
    /** The version of the relay's protocol, which does not depend on that of the games that it carries. */
    public static final short VERSION = 1;

    /** What {@link #check} returns for anything but a well-formed datagram. */
    public static final int MALFORMED = -1;

    /** The largest datagram. */
    public static final int MAX_BYTES = ExtensionFrame.MAX_BYTES;

    /** Where a message's fields start. */
    public static final int BODY_OFFSET = ExtensionFrame.HEADER_BYTES + MessageHeaderDecoder.ENCODED_LENGTH;

    /** The length of every {@code Allocate}: that of the longest answer, so that the relay amplifies nothing. */
    public static final int ALLOCATE_BYTES =
            BODY_OFFSET + AllocatedDecoder.BLOCK_LENGTH + Short.BYTES + InviteProof.MAX_BYTES;

    private RelayDatagram() {}

    /** The template id of a datagram's message, or {@link #MALFORMED}. No decoder reads beyond one that passes. */
    public static int check(DirectBuffer buffer, int offset, int length) {
        if (length < BODY_OFFSET || ExtensionFrame.of(buffer, offset, length) != ExtensionFrame.RELAY) {
            return MALFORMED;
        }
        int block = Byte.toUnsignedInt(buffer.getByte(offset + ExtensionFrame.HEADER_BYTES));
        int template = Byte.toUnsignedInt(buffer.getByte(offset + ExtensionFrame.HEADER_BYTES + 1));
        int rest = length - BODY_OFFSET - block;
        if (block != blockLength(template) || rest < 0) {
            return MALFORMED;
        }
        boolean fits = switch (template) {
            case ForwardDecoder.TEMPLATE_ID -> rest > 0;
            case AllocateDecoder.TEMPLATE_ID -> length == ALLOCATE_BYTES;
            case RegisterDecoder.TEMPLATE_ID, AllocatedDecoder.TEMPLATE_ID ->
                rest >= Short.BYTES
                        && buffer.getShort(offset + BODY_OFFSET + block, ByteOrder.LITTLE_ENDIAN) == rest - Short.BYTES;
            default -> rest == 0;
        };
        return fits ? template : MALFORMED;
    }

    /** The token with which every message starts. */
    public static long token(DirectBuffer buffer, int offset) {
        return buffer.getLong(offset + BODY_OFFSET, ByteOrder.LITTLE_ENDIAN);
    }

    /** Writes what precedes a message's fields, for a datagram of this length. */
    public static void frame(MutableDirectBuffer buffer, int offset, int template, int length) {
        ExtensionFrame.RELAY.writeHeader(buffer, offset, length);
        buffer.putByte(offset + ExtensionFrame.HEADER_BYTES, (byte) blockLength(template));
        buffer.putByte(offset + ExtensionFrame.HEADER_BYTES + 1, (byte) template);
    }

    /** What a host signs of its {@code Register}. The cookie makes it useless later, and from any other address. */
    public static byte[] claimDigest(
            long token, long cookie, int flags, byte[] releaseDigest, int revision, NamedSuccessors successors) {
        byte[] digest = Digests.ofValues(
                "claim",
                token,
                cookie,
                flags,
                HexFormat.of().formatHex(releaseDigest),
                revision,
                successors.grantIds());
        return Arrays.copyOf(digest, InviteProof.CLAIM_DIGEST_BYTES);
    }

    /** What a host registers of the secret that it will show to release its invite. */
    public static byte[] releaseDigest(byte[] secret) {
        byte[] digest = Digests.ofValues("release", HexFormat.of().formatHex(secret));
        return Arrays.copyOf(digest, RegisterDecoder.releaseDigestLength());
    }

    /** A guest's token, which follows from the secret that it will show to release its place. */
    public static long guestToken(byte[] secret) {
        return ByteBuffer.wrap(releaseDigest(secret)).getLong();
    }

    private static int blockLength(int template) {
        return switch (template) {
            case ForwardDecoder.TEMPLATE_ID -> ForwardDecoder.BLOCK_LENGTH;
            case RefreshDecoder.TEMPLATE_ID -> RefreshDecoder.BLOCK_LENGTH;
            case RefusedDecoder.TEMPLATE_ID -> RefusedDecoder.BLOCK_LENGTH;
            case ChallengeDecoder.TEMPLATE_ID -> ChallengeDecoder.BLOCK_LENGTH;
            case RegisterDecoder.TEMPLATE_ID -> RegisterDecoder.BLOCK_LENGTH;
            case AllocateDecoder.TEMPLATE_ID -> AllocateDecoder.BLOCK_LENGTH;
            case GrantedDecoder.TEMPLATE_ID -> GrantedDecoder.BLOCK_LENGTH;
            case AllocatedDecoder.TEMPLATE_ID -> AllocatedDecoder.BLOCK_LENGTH;
            case ProbeDecoder.TEMPLATE_ID -> ProbeDecoder.BLOCK_LENGTH;
            case ReleaseDecoder.TEMPLATE_ID -> ReleaseDecoder.BLOCK_LENGTH;
            default -> MALFORMED;
        };
    }
}
