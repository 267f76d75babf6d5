package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.BundlesEncoder;
import dev.tactus.internal.filecodec.DesyncEncoder;
import dev.tactus.internal.filecodec.EndEncoder;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.KeyframeEncoder;
import dev.tactus.internal.filecodec.MatchEncoder;
import dev.tactus.internal.filecodec.MessageHeaderEncoder;
import dev.tactus.internal.filecodec.SeatEncoder;
import dev.tactus.internal.snapshot.Packed;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.DesyncReport;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes the records of a save, a replay or a report. It packs and writes, so it is slow work. */
public final class MatchWriter implements Closeable {
    /** Some records of a file. */
    public interface Content {
        void writeTo(MatchWriter out) throws IOException;
    }

    /** Enough for any record, apart from its block or its list. */
    private static final int SMALL_BYTES = 8 * 1024;

    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final RecordWriter out;

    private MatchWriter(RecordWriter out) {
        this.out = out;
    }

    /** Starts a file afresh. */
    public static MatchWriter create(Path file, FileKind kind, MatchHeader match) throws IOException {
        MatchWriter writer = new MatchWriter(RecordWriter.create(file, kind));
        try {
            UnsafeBuffer record = record(0);
            writer.write(
                    record,
                    match.encode(new MatchEncoder().wrapAndApplyHeader(record, 0, writer.header))
                            .limit());
            return writer;
        } catch (IOException e) {
            writer.close();
            throw e;
        }
    }

    /** Goes on with a replay after its last whole record. */
    public static MatchWriter append(Path file, long wholeBytes) throws IOException {
        return new MatchWriter(RecordWriter.append(file, wholeBytes));
    }

    /** Writes a save beside its place, and only once it is on the disk moves it there, keeping the one before. */
    public static void save(Path name, MatchHeader match, boolean setAside, Content content) throws IOException {
        Path file = Disk.replaceable(name);
        Disk.makeParent(file);
        Path temporary = Disk.sibling(file, ".tmp");
        try {
            try (MatchWriter out = create(temporary, FileKind.SAVE, match)) {
                content.writeTo(out);
            }
            Disk.replace(file, temporary, setAside);
        } catch (IOException | OutOfMemoryError e) {
            Disk.discard(temporary, e);
            throw e;
        }
    }

    /** Writes the state after a tick, from the first bytes of an array. */
    public void keyframe(long tick, byte[] state, int length) throws IOException {
        Packed packed = Packed.of(state, length);
        UnsafeBuffer record = record(packed.length());
        write(
                record,
                new KeyframeEncoder()
                        .wrapAndApplyHeader(record, 0, header)
                        .tick(tick)
                        .unpackedBytes(length)
                        .checksum(packed.checksum())
                        .putBlock(packed.array(), 0, packed.length())
                        .limit());
    }

    /** Writes a run of the bundle stream, of up to 1 MiB. */
    public void bundles(long firstTick, int count, byte[] stream) throws IOException {
        Packed packed = Packed.of(stream, stream.length);
        UnsafeBuffer record = record(packed.length());
        write(
                record,
                new BundlesEncoder()
                        .wrapAndApplyHeader(record, 0, header)
                        .firstTick(firstTick)
                        .count(count)
                        .unpackedBytes(stream.length)
                        .checksum(packed.checksum())
                        .putBlock(packed.array(), 0, packed.length())
                        .limit());
    }

    /** Writes whose seats these are, by player. */
    public void seats(Map<Integer, SeatKey> keys) throws IOException {
        UnsafeBuffer record = record(0);
        for (Map.Entry<Integer, SeatKey> key : keys.entrySet()) {
            write(
                    record,
                    new SeatEncoder()
                            .wrapAndApplyHeader(record, 0, header)
                            .tick(key.getValue().tick())
                            .player(key.getKey().shortValue())
                            .fingerprint(key.getValue().fingerprint())
                            .limit());
        }
    }

    /** Writes what a repair found. */
    public void desync(DesyncReport report) throws IOException {
        UnsafeBuffer record = record(report.differences().size() * SMALL_BYTES);
        DesyncEncoder desync = new DesyncEncoder()
                .wrapAndApplyHeader(record, 0, header)
                .lastAgreeingTick(report.lastAgreeingTick())
                .firstDifferingTick(report.firstDifferingTick())
                .comparedTick(report.comparedTick())
                .differenceCount(report.differenceCount());
        DesyncEncoder.DifferencesEncoder differences =
                desync.differencesCount(report.differences().size());
        report.differences().forEach(text -> differences.next().text(Texts.message(text)));
        write(record, desync.limit());
    }

    /** Marks the file as finished, and syncs it. The failure is empty unless an exception ended the match. */
    public void end(long tick, String failure) throws IOException {
        UnsafeBuffer record = record(0);
        write(
                record,
                new EndEncoder()
                        .wrapAndApplyHeader(record, 0, header)
                        .tick(tick)
                        .failure(Texts.message(failure))
                        .limit());
        sync();
    }

    /** Waits until what was written is on the disk. */
    public void sync() throws IOException {
        out.sync();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private static UnsafeBuffer record(int extraBytes) {
        return new UnsafeBuffer(new byte[SMALL_BYTES + extraBytes]);
    }

    private void write(UnsafeBuffer record, int length) throws IOException {
        out.write(record.byteArray(), length);
    }
}
