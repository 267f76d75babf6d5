package dev.tactus.internal.query;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.querycodec.MessageHeaderDecoder;
import dev.tactus.internal.querycodec.MessageHeaderEncoder;
import dev.tactus.internal.querycodec.StatusAnswerDecoder;
import dev.tactus.internal.querycodec.StatusAnswerEncoder;
import dev.tactus.internal.querycodec.StatusRequestDecoder;
import dev.tactus.internal.querycodec.StatusRequestEncoder;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Texts;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes and reads the datagrams of query.xml. A result is valid until the next call. Not thread-safe. */
public final class QueryMessages {
    /** The least length of a request. The longest answer is shorter, so a forged request amplifies nothing. */
    public static final int REQUEST_BYTES = 512;

    private static final int NAME_CHARACTERS = 64;
    private static final int BODY = ExtensionFrame.HEADER_BYTES + MessageHeaderDecoder.ENCODED_LENGTH;

    private final UnsafeBuffer out = new UnsafeBuffer(new byte[REQUEST_BYTES]);
    private final UnsafeBuffer written = new UnsafeBuffer();
    private final UnsafeBuffer in = new UnsafeBuffer();
    private final MessageHeaderEncoder headerEncoder = new MessageHeaderEncoder();
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final StatusRequestDecoder request = new StatusRequestDecoder();

    /** A server's status, with the nonce of the request that it answers. */
    public record Answer(long nonce, ServerStatus status) {}

    /** A whole request. */
    public DirectBuffer request(long nonce) {
        out.setMemory(0, REQUEST_BYTES, (byte) 0);
        new StatusRequestEncoder()
                .wrapAndApplyHeader(out, ExtensionFrame.HEADER_BYTES, headerEncoder)
                .nonce(nonce);
        return finish(REQUEST_BYTES);
    }

    /** A whole answer. */
    public DirectBuffer answer(long nonce, ServerStatus status) {
        return finish(new StatusAnswerEncoder()
                .wrapAndApplyHeader(out, ExtensionFrame.HEADER_BYTES, headerEncoder)
                .nonce(nonce)
                .instance(status.instance())
                .gameVersion(status.version())
                .players(status.players())
                .maxPlayers(status.maxPlayers())
                .password((short) (status.needsPassword() ? 1 : 0))
                .game(status.game())
                .name(Texts.cut(status.name(), NAME_CHARACTERS))
                .limit());
    }

    /** Whether a datagram is a request of full length. If so, {@link #requestNonce} reads it. */
    public boolean isRequest(DirectBuffer datagram, int offset, int length) {
        return length >= REQUEST_BYTES
                && opens(datagram, offset, length, StatusRequestDecoder.TEMPLATE_ID, StatusRequestDecoder.BLOCK_LENGTH);
    }

    /** The nonce of the request that {@link #isRequest} has just accepted. */
    public long requestNonce() {
        return request.wrap(in, BODY, header.blockLength(), StatusRequestDecoder.SCHEMA_VERSION)
                .nonce();
    }

    /** The answer in a datagram, with its texts made safe to show, or empty for anything else. */
    public Optional<Answer> readAnswer(DirectBuffer datagram, int offset, int length) {
        if (!opens(datagram, offset, length, StatusAnswerDecoder.TEMPLATE_ID, StatusAnswerDecoder.BLOCK_LENGTH)) {
            return Optional.empty();
        }
        StatusAnswerDecoder answer =
                new StatusAnswerDecoder().wrap(in, BODY, header.blockLength(), StatusAnswerDecoder.SCHEMA_VERSION);
        try {
            requireText(answer.limit());
            require(answer.gameLength() <= Limits.NAME_BYTES, "a game's id that is too long");
            String game = Texts.message(answer.game());
            requireText(answer.limit());
            String name = Texts.cut(Texts.message(answer.name()).strip(), NAME_CHARACTERS);
            ServerStatus status = new ServerStatus(
                    answer.instance(),
                    name.isEmpty() ? Texts.cut(game, NAME_CHARACTERS) : name,
                    game,
                    answer.gameVersion(),
                    answer.players(),
                    answer.maxPlayers(),
                    answer.password() != 0);
            return Optional.of(new Answer(answer.nonce(), status));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    /** Checks the bounds itself, since a game may have switched Agrona's checks off. */
    private void requireText(int at) {
        int start = at + Short.BYTES;
        require(
                start <= in.capacity()
                        && start + Short.toUnsignedInt(in.getShort(at, StatusAnswerDecoder.BYTE_ORDER))
                                <= in.capacity(),
                "a text that is cut short");
    }

    private boolean opens(DirectBuffer datagram, int offset, int length, int templateId, int blockLength) {
        if (length < BODY || ExtensionFrame.of(datagram, offset, length) != ExtensionFrame.QUERY) {
            return false;
        }
        in.wrap(datagram, offset, length);
        header.wrap(in, ExtensionFrame.HEADER_BYTES);
        return header.templateId() == templateId && header.blockLength() >= blockLength;
    }

    private DirectBuffer finish(int length) {
        written.wrap(out, 0, ExtensionFrame.QUERY.writeHeader(out, 0, length));
        return written;
    }
}
