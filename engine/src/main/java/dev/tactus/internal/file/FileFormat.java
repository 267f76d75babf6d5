package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.ChunkEncoder;
import dev.tactus.internal.filecodec.PreambleEncoder;
import java.util.zip.CRC32C;

/** The constants of the file format that the schema cannot express. */
final class FileFormat {
    /** The byte 0x89, "TACTUS" and a line feed, which no text file starts with and a text transfer spoils. */
    static final long MAGIC = 0x0A53_5554_4341_5489L;

    /** What this release writes. It reads every version from 1 on. */
    static final int VERSION = 2;

    static final int PREAMBLE_BYTES = PreambleEncoder.BLOCK_LENGTH;
    static final int CHUNK_BYTES = ChunkEncoder.BLOCK_LENGTH;
    static final int MAX_STATE_BYTES = 1 << 30;
    static final int MAX_BUNDLES_BYTES = 1 << 20;
    static final int MAX_RECORD_BYTES = MAX_STATE_BYTES + (MAX_STATE_BYTES >> 3);

    private FileFormat() {}

    static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
