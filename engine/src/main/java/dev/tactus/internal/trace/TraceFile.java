package dev.tactus.internal.trace;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.RecordWriter;
import dev.tactus.internal.filecodec.ChunkEncoder;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.MessageHeaderEncoder;
import dev.tactus.internal.filecodec.PreambleEncoder;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.filecodec.TraceEncoder;
import dev.tactus.internal.filecodec.TraceEndEncoder;
import dev.tactus.internal.wire.Protocol;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a trace, as slow work. A failure is reported once and ends it. */
final class TraceFile {
    static final int MAX_RECORD_BYTES = Protocol.CONTROL_MESSAGE_BYTES + 64;

    private static final int END_BYTES =
            ChunkEncoder.BLOCK_LENGTH + MessageHeaderEncoder.ENCODED_LENGTH + TraceEndEncoder.BLOCK_LENGTH;

    private final byte[] bytes = new byte[MAX_RECORD_BYTES];
    private final UnsafeBuffer draft = new UnsafeBuffer(bytes);
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final SecretEraser eraser = new SecretEraser();
    private final Consumer<UncheckedIOException> onError;
    private Path file;
    private @Nullable RecordWriter out;
    private long freeBytes;
    private long beyondLimit;

    TraceFile(Path file, long maxBytes, Consumer<UncheckedIOException> onError) {
        this.file = file;
        this.onError = onError;
        freeBytes = maxBytes - PreambleEncoder.BLOCK_LENGTH - END_BYTES;
    }

    /** Makes the file, under a numbered name if its own is taken. */
    void begin(Side side, String gameId) {
        try {
            file = Disk.createFree(file);
            out = RecordWriter.create(file, FileKind.TRACE);
        } catch (IOException e) {
            fail(e);
        }
        write(new TraceEncoder()
                .wrapAndApplyHeader(draft, 0, header)
                .side(side)
                .protocol(Protocol.VERSION)
                .gameId(gameId)
                .limit());
    }

    /** Writes a record, without its secrets, if the file has space. */
    void add(DirectBuffer record, int offset, int length) {
        if (beyondLimit > 0 || ChunkEncoder.BLOCK_LENGTH + length > freeBytes) {
            beyondLimit++;
            return;
        }
        record.getBytes(offset, bytes, 0, length);
        eraser.erase(draft);
        write(length);
    }

    void end(long dropped) {
        write(new TraceEndEncoder()
                .wrapAndApplyHeader(draft, 0, header)
                .dropped(dropped)
                .beyondLimit(beyondLimit)
                .limit());
        close();
    }

    private void write(int length) {
        freeBytes -= ChunkEncoder.BLOCK_LENGTH + length;
        try {
            if (out != null) {
                out.write(bytes, length);
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    private void fail(IOException cause) {
        close();
        onError.accept(Disk.failure("trace to", file, cause));
    }

    private void close() {
        CloseHelper.quietClose(out);
        out = null;
    }
}
