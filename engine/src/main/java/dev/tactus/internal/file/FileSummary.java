package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.GenerationDecoder;
import dev.tactus.internal.filecodec.KeyframeDecoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.filecodec.PreambleDecoder;
import dev.tactus.internal.wire.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * What the first two records of a file say, which is enough to put a room's files in order without reading them.
 *
 * @param generation the first generation that wrote to it
 * @param firstTick the tick from which that generation went on
 */
public record FileSummary(FileKind kind, long world, Generation generation, long firstTick) {
    /** Reads the head of a file. It is empty if the writer stopped before that, and throws if the file is damaged. */
    public static Optional<FileSummary> of(Path file) throws IOException {
        if (isStub(file)) {
            return Optional.empty();
        }
        try (RecordScanner scanner = new RecordScanner(file)) {
            DirectBuffer first = scanner.next();
            DirectBuffer second = first == null ? null : scanner.next();
            if (first == null || second == null) {
                return Optional.empty();
            }
            long world = MatchHeader.decode(first).world();
            MessageHeaderDecoder message = new MessageHeaderDecoder().wrap(second, 0);
            if (message.templateId() != GenerationDecoder.TEMPLATE_ID) {
                return Optional.of(new FileSummary(scanner.kind(), world, Generation.NONE, 0));
            }
            GenerationDecoder generation = new GenerationDecoder().wrapAndApplyHeader(second, 0, message);
            return Optional.of(
                    new FileSummary(scanner.kind(), world, Generation.decode(generation), generation.tick()));
        } catch (MalformedException | IndexOutOfBoundsException e) {
            throw BadFileException.damaged(MalformedException.describe(e));
        }
    }

    /**
     * The kind of a Tactus file, however damaged the rest is. It is empty for any other file, and for a missing one.
     */
    public static Optional<FileKind> kindOf(Path file) {
        try (RecordScanner scanner = new RecordScanner(file)) {
            return Optional.of(scanner.kind());
        } catch (IOException notATactusFile) {
            return Optional.empty();
        }
    }

    /** Whether a file exists, and is a Tactus file of another kind or no Tactus file at all. */
    public static boolean isOtherThan(FileKind kind, Path file) throws IOException {
        if (!Files.isRegularFile(file) || isStub(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            UnsafeBuffer start = new UnsafeBuffer(Arrays.copyOf(in.readNBytes(Long.BYTES), Long.BYTES));
            return start.getLong(0, PreambleDecoder.BYTE_ORDER) != FileFormat.MAGIC
                    || kindOf(file).filter(found -> found != kind).isPresent();
        }
    }

    /** Whether its writer stopped before the first keyframe was whole. That is false of a damaged or foreign file. */
    public static boolean lacksState(Path file) throws IOException {
        if (isStub(file)) {
            return true;
        }
        MessageHeaderDecoder message = new MessageHeaderDecoder();
        try (RecordScanner scanner = new RecordScanner(file)) {
            for (DirectBuffer record = scanner.next(); record != null; record = scanner.next()) {
                if (message.wrap(record, 0).templateId() == KeyframeDecoder.TEMPLATE_ID) {
                    return false;
                }
            }
            return true;
        } catch (BadFileException | IndexOutOfBoundsException e) {
            return false;
        }
    }

    private static boolean hasOnlyZeros(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            for (byte[] part = in.readNBytes(8192); part.length > 0; part = in.readNBytes(8192)) {
                if (!Arrays.equals(part, new byte[part.length])) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Whether a file has only zeros, or only a part of its preamble. A crash leaves such files. */
    private static boolean isStub(Path file) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(FileFormat.PREAMBLE_BYTES);
        }
        return (Arrays.equals(start, new byte[start.length]) && hasOnlyZeros(file))
                || (start.length < FileFormat.PREAMBLE_BYTES && start[0] == (byte) FileFormat.MAGIC);
    }
}
