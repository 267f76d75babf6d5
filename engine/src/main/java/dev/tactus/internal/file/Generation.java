package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.GenerationDecoder;
import dev.tactus.internal.wire.MalformedException;

/**
 * One run of a match in a room, from its start or from the room's opening. Of a room's files, the newest has the
 * highest number, and then the highest tick.
 *
 * @param room is random, and tells a room's files from others that lie beside them
 * @param origin stands for the state that the host asked to load for this run, or is 0
 */
public record Generation(long room, long number, long origin) {
    /** The generation of a file that has none: one of format 1, or a client's. */
    public static final Generation NONE = new Generation(0, 0, 0);

    private static final long MAX_NUMBER = 1L << 62;

    static Generation decode(GenerationDecoder in) {
        MalformedException.require(in.number() >= 0 && in.number() < MAX_NUMBER, "a generation out of range");
        return new Generation(in.room(), in.number(), in.origin());
    }

    /** The generation of the room's next match. */
    public Generation next() {
        return new Generation(room, number + 1, origin);
    }
}
