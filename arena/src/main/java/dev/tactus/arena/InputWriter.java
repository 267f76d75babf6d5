package dev.tactus.arena;

import dev.tactus.arena.codec.ChopEncoder;
import dev.tactus.arena.codec.MessageHeaderEncoder;
import dev.tactus.arena.codec.PointEncoder;
import dev.tactus.arena.codec.SayEncoder;
import dev.tactus.arena.codec.WalkEncoder;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Encodes Arena's inputs. Each call returns the payload in a buffer that the next call reuses. Not thread-safe. */
public final class InputWriter {
    /** The longest line of chat, in bytes of UTF-8. */
    public static final int LINE_BYTES = 240;

    private static final int HEADER_BYTES = MessageHeaderEncoder.ENCODED_LENGTH;

    private final UnsafeBuffer buffer =
            new UnsafeBuffer(new byte[HEADER_BYTES + SayEncoder.textHeaderLength() + LINE_BYTES]);
    private final UnsafeBuffer payload = new UnsafeBuffer();
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final WalkEncoder walk = new WalkEncoder();
    private final ChopEncoder chop = new ChopEncoder();
    private final SayEncoder say = new SayEncoder();
    private final PointEncoder point = new PointEncoder();

    /** A held input that steers by the signs of its arguments. North is negative y. */
    public DirectBuffer walk(int dx, int dy) {
        walk.wrapAndApplyHeader(buffer, 0, header).dx((byte) Integer.signum(dx)).dy((byte) Integer.signum(dy));
        return payload(walk.encodedLength());
    }

    /** A command that chops at a tile of the map. */
    public DirectBuffer chop(int column, int row) {
        chop.wrapAndApplyHeader(buffer, 0, header)
                .column((short) Objects.checkIndex(column, Arena.SIZE_TILES))
                .row((short) Objects.checkIndex(row, Arena.SIZE_TILES));
        return payload(chop.encodedLength());
    }

    /**
     * A command that says a line.
     *
     * @throws IllegalArgumentException if the line is empty, too long, or not plain text
     */
    public DirectBuffer say(String line) {
        if (!ChatValidator.isLine(line)) {
            throw new IllegalArgumentException(
                    "A line of chat has 1 to " + LINE_BYTES + " bytes of UTF-8, and no control characters");
        }
        say.wrapAndApplyHeader(buffer, 0, header).text(line);
        return payload(say.encodedLength());
    }

    /** A signal that puts the player's cursor at a position, clamped to the map. {@link CursorReader} decodes it. */
    public DirectBuffer point(int x, int y) {
        point.wrapAndApplyHeader(buffer, 0, header).x(onMap(x)).y(onMap(y));
        return payload(point.encodedLength());
    }

    private static int onMap(int units) {
        return Math.max(0, Math.min(units, CursorReader.LIMIT - 1));
    }

    private DirectBuffer payload(int bodyBytes) {
        payload.wrap(buffer, 0, HEADER_BYTES + bodyBytes);
        return payload;
    }
}
