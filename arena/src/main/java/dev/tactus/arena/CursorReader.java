package dev.tactus.arena;

import dev.tactus.arena.codec.MessageHeaderDecoder;
import dev.tactus.arena.codec.PointDecoder;
import org.agrona.DirectBuffer;

/** Reads a player's signal, which says where their cursor is. Not thread-safe. */
public final class CursorReader {
    static final int LIMIT = Arena.SIZE_TILES * Arena.TILE_UNITS;

    private final InputReader reader = new InputReader();
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final PointDecoder point = new PointDecoder();

    /**
     * Returns whether the signal is a position on the map. If so, {@link #x} and {@link #y} read it from the same
     * buffer.
     */
    public boolean read(DirectBuffer signal) {
        if (!reader.isExactly(signal, PointDecoder.TEMPLATE_ID, PointDecoder.BLOCK_LENGTH)) {
            return false;
        }
        point.wrapAndApplyHeader(signal, 0, header);
        return x() < LIMIT && y() < LIMIT;
    }

    /** In the units of {@link Arena#x}. */
    public int x() {
        return point.x();
    }

    /** In the units of {@link Arena#y}. */
    public int y() {
        return point.y();
    }
}
