package dev.tactus.internal.trace;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AcknowledgementDecoder;
import dev.tactus.internal.codec.LoginDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.ProgressDecoder;
import dev.tactus.internal.codec.SegmentDecoder;
import dev.tactus.internal.codec.SignalsDecoder;
import dev.tactus.internal.codec.VolunteerDecoder;
import dev.tactus.internal.filecodec.ControlDecoder;
import dev.tactus.internal.filecodec.Direction;
import dev.tactus.internal.filecodec.PacketDecoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.wire.MalformedException;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Keeps the token and a volunteer's grant key out of a trace. A segment can hold any part of either, so every byte of the
 * client's control stream is erased from packets. Its messages have records of their own, in which the fields are known.
 * Whatever cannot be parsed is erased too. Password messages stay: SRP gives an onlooker nothing to test a guess against.
 */
final class SecretEraser {
    private final dev.tactus.internal.filecodec.MessageHeaderDecoder recordHeader =
            new dev.tactus.internal.filecodec.MessageHeaderDecoder();
    private final PacketDecoder packet = new PacketDecoder();
    private final ControlDecoder control = new ControlDecoder();
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final SegmentDecoder segment = new SegmentDecoder();
    private final SignalsDecoder signals = new SignalsDecoder();
    private final LoginDecoder login = new LoginDecoder();
    private final VolunteerDecoder volunteer = new VolunteerDecoder();
    private final UnsafeBuffer content = new UnsafeBuffer(new byte[0]);

    /** Overwrites the secrets in a record with zeros. */
    void erase(UnsafeBuffer record) {
        int type = recordHeader.wrap(record, 0).templateId();
        if (type == PacketDecoder.TEMPLATE_ID
                && packet.wrapAndApplyHeader(record, 0, recordHeader).direction() == Direction.UP) {
            packet.wrapPlain(content);
            eraseControlSegments();
        } else if (type == ControlDecoder.TEMPLATE_ID) {
            control.wrapAndApplyHeader(record, 0, recordHeader).wrapMessage(content);
            if (content.capacity() >= MessageHeaderDecoder.ENCODED_LENGTH) {
                eraseInMessage();
            }
        }
    }

    private void eraseControlSegments() {
        int offset = AcknowledgementDecoder.ENCODED_LENGTH;
        try {
            while (offset < content.capacity()) {
                offset = eraseInFrame(offset);
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            zero(offset, content.capacity());
        }
    }

    private int eraseInFrame(int offset) {
        if (header.wrap(content, offset).templateId() == ProgressDecoder.TEMPLATE_ID) {
            MalformedException.require(header.blockLength() == ProgressDecoder.BLOCK_LENGTH, "an odd frame");
            return offset + MessageHeaderDecoder.ENCODED_LENGTH + ProgressDecoder.BLOCK_LENGTH;
        }
        if (header.templateId() == SignalsDecoder.TEMPLATE_ID) {
            return skipSignals(offset);
        }
        MalformedException.require(
                header.templateId() == SegmentDecoder.TEMPLATE_ID
                        && header.blockLength() == SegmentDecoder.BLOCK_LENGTH,
                "an odd frame");
        int stream = segment.wrapAndApplyHeader(content, offset, header).stream();
        int length = segment.skipBytes();
        content.boundsCheck(segment.limit() - length, length);
        if (stream == ControlStream.STREAM) {
            zero(segment.limit() - length, segment.limit());
        }
        return segment.limit();
    }

    /** Tactus writes this frame last, but a link reads on after it, so another client's Login can follow. */
    private int skipSignals(int offset) {
        MalformedException.require(header.blockLength() == SignalsDecoder.BLOCK_LENGTH, "an odd frame");
        SignalsDecoder.PlayersDecoder players =
                signals.wrapAndApplyHeader(content, offset, header).players();
        MalformedException.require(
                players.actingBlockLength() == SignalsDecoder.PlayersDecoder.sbeBlockLength(), "an odd frame");
        while (players.hasNext()) {
            MalformedException.require(players.next().skipValue() <= Limits.SIGNAL_BYTES, "an odd signal");
        }
        MalformedException.require(signals.limit() <= content.capacity(), "an odd frame");
        return signals.limit();
    }

    /** In both messages the secret is the last field. */
    private void eraseInMessage() {
        try {
            if (header.wrap(content, 0).templateId() == LoginDecoder.TEMPLATE_ID) {
                login.wrapAndApplyHeader(content, 0, header).skipGameId();
                login.skipRoom();
                login.skipName();
                login.skipJoinData();
                zeroEnd(login.skipToken(), login.limit());
            } else if (header.templateId() == VolunteerDecoder.TEMPLATE_ID) {
                volunteer.wrapAndApplyHeader(content, 0, header).skipServerKey();
                zeroEnd(volunteer.skipGrantKey(), volunteer.limit());
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            zero(MessageHeaderDecoder.ENCODED_LENGTH, content.capacity());
        }
    }

    private void zeroEnd(int length, int end) {
        MalformedException.require(end == content.capacity(), "an odd message");
        zero(end - length, end);
    }

    private void zero(int from, int to) {
        content.setMemory(from, to - from, (byte) 0);
    }
}
