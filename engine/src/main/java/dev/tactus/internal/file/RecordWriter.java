package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.ChunkEncoder;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.PreambleEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.agrona.concurrent.UnsafeBuffer;

/** Appends checksummed records to a file. It writes without a channel, which an interrupt would close halfway. */
public final class RecordWriter implements Closeable {
    private final UnsafeBuffer framing = new UnsafeBuffer(new byte[FileFormat.PREAMBLE_BYTES]);
    private final Path file;
    private RandomAccessFile out;

    private RecordWriter(Path file, RandomAccessFile out) {
        this.file = file;
        this.out = out;
    }

    /** Starts a file afresh. */
    public static RecordWriter create(Path file, FileKind kind) throws IOException {
        RecordWriter writer = append(file, 0);
        try {
            PreambleEncoder preamble = new PreambleEncoder().wrap(writer.framing, 0);
            preamble.magic(FileFormat.MAGIC).formatVersion(FileFormat.VERSION).kind(kind);
            preamble.checksum(
                    FileFormat.checksum(writer.framing.byteArray(), 0, PreambleEncoder.checksumEncodingOffset()));
            writer.out.write(writer.framing.byteArray(), 0, FileFormat.PREAMBLE_BYTES);
            return writer;
        } catch (IOException e) {
            writer.close();
            throw e;
        }
    }

    /** Goes on after the first bytes of a file, and drops the rest. */
    public static RecordWriter append(Path file, long length) throws IOException {
        return new RecordWriter(file, openAt(file, length));
    }

    private static RandomAccessFile openAt(Path file, long length) throws IOException {
        RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw");
        try {
            if (out.length() < length) {
                throw new BadFileException("it has been removed or cut while it was being written");
            }
            if (out.length() > length) {
                out.setLength(length);
            }
            out.seek(length);
            return out;
        } catch (IOException e) {
            out.close();
            throw e;
        }
    }

    /** Hands the first bytes of an array, one SBE message with its header, to the operating system. */
    public void write(byte[] record, int length) throws IOException {
        ChunkEncoder chunk = new ChunkEncoder().wrap(framing, 0);
        chunk.length(length).recordChecksum(FileFormat.checksum(record, 0, length));
        chunk.checksum(FileFormat.checksum(framing.byteArray(), 0, ChunkEncoder.checksumEncodingOffset()));
        out.write(framing.byteArray(), 0, FileFormat.CHUNK_BYTES);
        out.write(record, 0, length);
    }

    /** The bytes in the file so far. */
    public long length() throws IOException {
        return out.getFilePointer();
    }

    /** Waits until what was written is on the disk. */
    public void sync() throws IOException {
        long length = length();
        DiskSync.despiteInterrupts(() -> {
            if (!out.getChannel().isOpen()) {
                // An interrupt has closed the file with its channel.
                out = openAt(file, length);
            }
            out.getChannel().force(true);
        });
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
