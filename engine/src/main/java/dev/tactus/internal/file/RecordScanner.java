package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.ChunkDecoder;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.PreambleDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the records that a file had when it was opened, and checks each. It never writes. */
public final class RecordScanner implements Closeable {
    private static final int SCHEMA = PreambleDecoder.SCHEMA_VERSION;

    private static final int SECTOR_BYTES = 512;

    private final UnsafeBuffer framing = new UnsafeBuffer(new byte[FileFormat.PREAMBLE_BYTES]);
    private final RandomAccessFile in;
    private final long length;
    private final FileKind kind;
    private boolean current;
    private long position = FileFormat.PREAMBLE_BYTES;

    /** Opens a file, or throws {@link BadFileException} if it is foreign or newer. */
    public RecordScanner(Path file) throws IOException {
        if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
            throw new BadFileException("it is not a regular file");
        }
        in = new RandomAccessFile(file.toFile(), "r");
        try {
            length = in.length();
            kind = readPreamble();
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** What the file holds. */
    public FileKind kind() {
        return kind;
    }

    /** Whether the file has the format that this release writes. */
    boolean hasCurrentFormat() {
        return current;
    }

    /** Where the next record starts. */
    public long position() {
        return position;
    }

    /** Whether bytes remain, which after the last whole record means that the file is cut. */
    public boolean hasMore() {
        return position < length;
    }

    /** Goes to a position that {@link #position} gave. */
    public void seek(long value) {
        position = value;
    }

    /** The next message with its header, or null if no whole one is left. */
    public @Nullable DirectBuffer next() throws IOException {
        long remaining = length - position - FileFormat.CHUNK_BYTES;
        if (remaining < 0) {
            return null;
        }
        in.seek(position);
        in.readFully(framing.byteArray(), 0, FileFormat.CHUNK_BYTES);
        ChunkDecoder chunk = new ChunkDecoder().wrap(framing, 0, ChunkDecoder.BLOCK_LENGTH, SCHEMA);
        if (chunk.checksum() != FileFormat.checksum(framing.byteArray(), 0, ChunkDecoder.checksumEncodingOffset())
                || chunk.length() <= 0
                || chunk.length() > FileFormat.MAX_RECORD_BYTES) {
            return damagedUnlessBlank(FileFormat.CHUNK_BYTES);
        }
        if (chunk.length() > remaining) {
            return null;
        }
        byte[] record = new byte[chunk.length()];
        in.readFully(record);
        if (chunk.recordChecksum() != FileFormat.checksum(record, 0, record.length)) {
            return damagedUnlessBlank(FileFormat.CHUNK_BYTES + record.length);
        }
        position += FileFormat.CHUNK_BYTES + record.length;
        return new UnsafeBuffer(record);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private FileKind readPreamble() throws IOException {
        int available = (int) Math.min(length, FileFormat.PREAMBLE_BYTES);
        in.readFully(framing.byteArray(), 0, available);
        PreambleDecoder preamble = new PreambleDecoder().wrap(framing, 0, PreambleDecoder.BLOCK_LENGTH, SCHEMA);
        long mask = available >= Long.BYTES ? -1 : (1L << (Byte.SIZE * available)) - 1;
        if (preamble.magic() != (FileFormat.MAGIC & mask)) {
            throw new BadFileException("it is not a Tactus file");
        }
        if (available < FileFormat.PREAMBLE_BYTES) {
            throw new BadFileException(available == 0 ? "it is empty" : "it is cut short");
        }
        if (preamble.checksum()
                != FileFormat.checksum(framing.byteArray(), 0, PreambleDecoder.checksumEncodingOffset())) {
            throw new BadFileException("it is damaged: its first bytes have the wrong checksum");
        }
        if (preamble.formatVersion() < 1 || preamble.formatVersion() > FileFormat.VERSION) {
            throw new BadFileException("it has format version " + preamble.formatVersion()
                    + ", and this release reads up to version " + FileFormat.VERSION);
        }
        if (preamble.kind() == FileKind.SBE_UNKNOWN || preamble.kind() == FileKind.NULL_VAL) {
            throw new BadFileException("it is a kind of Tactus file that this release does not know");
        }
        current = preamble.formatVersion() == FileFormat.VERSION;
        return preamble.kind();
    }

    /**
     * After a power cut, a file system can leave zeros from the start of a write, or of a sector within it, to the end.
     */
    private @Nullable DirectBuffer damagedUnlessBlank(int badBytes) throws IOException {
        long start = Math.max(position, (position + badBytes - 1) / SECTOR_BYTES * SECTOR_BYTES);
        byte[] zeros = new byte[8192];
        byte[] bytes = new byte[zeros.length];
        in.seek(start);
        for (long left = length - start; left > 0; left -= bytes.length) {
            int count = (int) Math.min(left, bytes.length);
            in.readFully(bytes, 0, count);
            if (!Arrays.equals(bytes, 0, count, zeros, 0, count)) {
                throw damaged();
            }
        }
        return null;
    }

    private BadFileException damaged() {
        return new BadFileException("it is damaged: the record at byte " + position + " has the wrong checksum");
    }
}
