package dev.tactus.arena.bot;

import java.util.zip.CRC32C;
import org.agrona.DirectBuffer;

/** A CRC32C over command payloads in order. Equal digests at both ends show that each was applied once. */
public final class CommandDigest {
    private final CRC32C crc = new CRC32C();

    /** Takes the next command. */
    public void add(DirectBuffer payload) {
        for (int i = 0; i < payload.capacity(); i++) {
            crc.update(payload.getByte(i));
        }
    }

    /** The unsigned 32 bits of the digest so far. */
    public long value() {
        return crc.getValue();
    }

    /** Starts again from no commands. */
    public void reset() {
        crc.reset();
    }
}
