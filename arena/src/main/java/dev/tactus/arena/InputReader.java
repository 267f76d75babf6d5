package dev.tactus.arena;

import dev.tactus.arena.codec.ChopDecoder;
import dev.tactus.arena.codec.MessageHeaderDecoder;
import dev.tactus.arena.codec.SayDecoder;
import dev.tactus.arena.codec.WalkDecoder;
import java.nio.charset.StandardCharsets;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Validates and decodes inputs from untrusted bytes. Not thread-safe. */
final class InputReader {
    private static final int HEADER_BYTES = MessageHeaderDecoder.ENCODED_LENGTH;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final WalkDecoder walk = new WalkDecoder();
    private final ChopDecoder chop = new ChopDecoder();
    private final SayDecoder say = new SayDecoder();

    /** Whether the payload is a walk, which {@link #dx} and {@link #dy} then read. */
    boolean isWalk(DirectBuffer payload) {
        if (!isExactly(payload, WalkDecoder.TEMPLATE_ID, WalkDecoder.BLOCK_LENGTH)) {
            return false;
        }
        walk.wrapAndApplyHeader(payload, 0, header);
        return Math.abs(dx()) <= 1 && Math.abs(dy()) <= 1;
    }

    int dx() {
        return walk.dx();
    }

    int dy() {
        return walk.dy();
    }

    /** Whether the payload is a chop, which {@link #column} and {@link #row} then read. */
    boolean isChop(DirectBuffer payload) {
        if (!isExactly(payload, ChopDecoder.TEMPLATE_ID, ChopDecoder.BLOCK_LENGTH)) {
            return false;
        }
        chop.wrapAndApplyHeader(payload, 0, header);
        return column() < Arena.SIZE_TILES && row() < Arena.SIZE_TILES;
    }

    int column() {
        return chop.column();
    }

    int row() {
        return chop.row();
    }

    /** The line of chat in the payload, or null if it is anything else. */
    @Nullable
    String line(DirectBuffer payload) {
        int textBytes = payload.capacity() - HEADER_BYTES - SayDecoder.BLOCK_LENGTH - SayDecoder.textHeaderLength();
        if (textBytes < 1 || !hasHeader(payload, SayDecoder.TEMPLATE_ID, SayDecoder.BLOCK_LENGTH)) {
            return null;
        }
        if (say.wrapAndApplyHeader(payload, 0, header).textLength() != textBytes) {
            return null;
        }
        byte[] bytes = new byte[textBytes];
        say.getText(bytes, 0, textBytes);
        String line = new String(bytes, StandardCharsets.UTF_8);
        return ChatValidator.isLine(line) ? line : null;
    }

    /** Whether the payload is one message of fixed size, and nothing more. */
    boolean isExactly(DirectBuffer payload, int templateId, int blockLength) {
        return payload.capacity() == HEADER_BYTES + blockLength && hasHeader(payload, templateId, blockLength);
    }

    private boolean hasHeader(DirectBuffer payload, int templateId, int blockLength) {
        header.wrap(payload, 0);
        return header.templateId() == templateId && header.blockLength() == blockLength;
    }
}
