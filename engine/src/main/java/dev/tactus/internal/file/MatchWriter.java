package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.BanEncoder;
import dev.tactus.internal.filecodec.BundlesEncoder;
import dev.tactus.internal.filecodec.CheckpointEncoder;
import dev.tactus.internal.filecodec.DesyncEncoder;
import dev.tactus.internal.filecodec.EndEncoder;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.GenerationEncoder;
import dev.tactus.internal.filecodec.KeyframeEncoder;
import dev.tactus.internal.filecodec.LayoutEncoder;
import dev.tactus.internal.filecodec.LocalSeatEncoder;
import dev.tactus.internal.filecodec.MatchEncoder;
import dev.tactus.internal.filecodec.MessageHeaderEncoder;
import dev.tactus.internal.filecodec.SeatEncoder;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.DesyncReport;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes the records of a save, a journal, a replay or a report. It packs and writes, so it is slow work. */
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

    /** Writes the checkpoint of the keyframe that follows, unless it is empty. */
    public void checkpoint(byte[] bytes) throws IOException {
        if (bytes.length == 0) {
            return;
        }
        PackedState packed = PackedState.of(bytes, bytes.length);
        UnsafeBuffer record = record(packed.length());
        write(
                record,
                new CheckpointEncoder()
                        .wrapAndApplyHeader(record, 0, header)
                        .unpackedBytes(packed.stateBytes())
                        .checksum(packed.checksum())
                        .putBlock(packed.array(), 0, packed.length())
                        .limit());
    }

    /** Writes the state after a tick. */
    public void keyframe(long tick, StoredState state) throws IOException {
        if (state.layout().size() > 0) {
            layout(PackedState.of(state.layout().array(), state.layout().size()));
        }
        PackedState values =
                PackedState.of(state.values().array(), state.values().size());
        UnsafeBuffer record = record(values.length());
        write(
                record,
                new KeyframeEncoder()
                        .wrapAndApplyHeader(record, 0, header)
                        .tick(tick)
                        .unpackedBytes(values.stateBytes())
                        .checksum(values.checksum())
                        .putBlock(values.array(), 0, values.length())
                        .limit());
    }

    /** Writes the generation of the records that follow, and the tick from which they go on. */
    public void generation(Generation generation, long tick) throws IOException {
        UnsafeBuffer record = record(0);
        write(
                record,
                new GenerationEncoder()
                        .wrapAndApplyHeader(record, 0, header)
                        .number(generation.number())
                        .room(generation.room())
                        .origin(generation.origin())
                        .tick(tick)
                        .limit());
    }

    /** Writes that these keys are banned, or that they no longer are. */
    public void bans(Collection<String> fingerprints, boolean banned) throws IOException {
        UnsafeBuffer record = record(0);
        for (String fingerprint : fingerprints) {
            write(
                    record,
                    new BanEncoder()
                            .wrapAndApplyHeader(record, 0, header)
                            .banned((short) (banned ? 1 : 0))
                            .fingerprint(fingerprint)
                            .limit());
        }
    }

    /** Writes a run of the bundle stream, of up to 1 MiB. */
    public void bundles(long firstTick, int count, byte[] stream) throws IOException {
        PackedState packed = PackedState.of(stream, stream.length);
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
        for (Map.Entry<Integer, SeatKey> seat : keys.entrySet()) {
            SeatKey key = seat.getValue();
            short player = seat.getKey().shortValue();
            short throwaway = (short) (key.throwaway() ? 1 : 0);
            int length = key.local().isEmpty()
                    ? new SeatEncoder()
                            .wrapAndApplyHeader(record, 0, header)
                            .tick(key.tick())
                            .player(player)
                            .throwaway(throwaway)
                            .fingerprint(key.fingerprint())
                            .limit()
                    : new LocalSeatEncoder()
                            .wrapAndApplyHeader(record, 0, header)
                            .tick(key.tick())
                            .player(player)
                            .throwaway(throwaway)
                            .fingerprint(key.fingerprint())
                            .local(key.local())
                            .limit();
            write(record, length);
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

    /** The bytes in the file so far. */
    public long length() throws IOException {
        return out.length();
    }

    /** Waits until what was written is on the disk. */
    public void sync() throws IOException {
        out.sync();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void layout(PackedState layout) throws IOException {
        UnsafeBuffer record = record(layout.length());
        write(
                record,
                new LayoutEncoder()
                        .wrapAndApplyHeader(record, 0, header)
                        .unpackedBytes(layout.stateBytes())
                        .checksum(layout.checksum())
                        .putBlock(layout.array(), 0, layout.length())
                        .limit());
    }

    private static UnsafeBuffer record(int extraBytes) {
        return new UnsafeBuffer(new byte[SMALL_BYTES + extraBytes]);
    }

    private void write(UnsafeBuffer record, int length) throws IOException {
        out.write(record.byteArray(), length);
    }
}
