package dev.tactus.internal.file;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.filecodec.BundlesDecoder;
import dev.tactus.internal.filecodec.EndDecoder;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.KeyframeDecoder;
import dev.tactus.internal.filecodec.MatchDecoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.filecodec.SeatDecoder;
import dev.tactus.internal.snapshot.Packed;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;

/** A save, a replay or a report, with every record checked once and an index of its keyframes and bundles. */
public final class MatchFile implements Closeable {
    /** A run of the bundle stream. */
    public record Bundles(long firstTick, StreamBuffer stream) {}

    private record Seat(long tick, int player, String fingerprint) {}

    private static final long MAX_TICK = 1L << 62;

    private final MessageHeaderDecoder message = new MessageHeaderDecoder();
    private final RecordReader bundleReader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final NavigableMap<Long, Long> keyframes = new TreeMap<>();
    private final NavigableMap<Long, Long> runs = new TreeMap<>();
    private final List<Seat> seats = new ArrayList<>();
    private final RecordScanner scanner;
    private final MatchHeader header;
    private final long wholeBytes;
    private long lastTick;
    private boolean complete;
    private boolean failed;

    private MatchFile(RecordScanner scanner) throws IOException {
        this.scanner = scanner;
        if (scanner.kind() == FileKind.TRACE) {
            throw new BadFileException("it is a trace, and not a save or a replay");
        }
        DirectBuffer first = scanner.next();
        if (first == null) {
            throw new BadFileException("it is cut short");
        }
        require(message.wrap(first, 0).templateId() == MatchDecoder.TEMPLATE_ID, "no header");
        header = MatchHeader.decode(new MatchDecoder().wrapAndApplyHeader(first, 0, message));
        long position = scanner.position();
        for (DirectBuffer record = scanner.next(); record != null; record = scanner.next()) {
            index(record, position);
            position = scanner.position();
        }
        wholeBytes = position;
        complete &= !scanner.hasMore();
        if (!complete && (keyframes.isEmpty() || scanner.kind() != FileKind.REPLAY)) {
            throw new BadFileException("it is cut short");
        }
        if (keyframes.isEmpty()) {
            throw new BadFileException("it holds no state");
        }
    }

    /** Opens a file, or throws {@link BadFileException} with the reason. Only a replay may be cut. */
    public static MatchFile open(Path file) throws IOException {
        RecordScanner scanner = new RecordScanner(file);
        try {
            return new MatchFile(scanner);
        } catch (MalformedException | IndexOutOfBoundsException e) {
            scanner.close();
            throw BadFileException.damaged(MalformedException.describe(e));
        } catch (IOException | RuntimeException | Error e) {
            scanner.close();
            throw e;
        }
    }

    /** Whether its writer stopped before the first keyframe was whole. A damaged or foreign file is not blank. */
    public static boolean isBlank(Path file) throws IOException {
        if (Files.isRegularFile(file) && Files.size(file) < Format.PREAMBLE_BYTES) {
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

    /** What the file holds. */
    public FileKind kind() {
        return scanner.kind();
    }

    /** The match that it is of. */
    public MatchHeader header() {
        return header;
    }

    /** The tick of the first keyframe. */
    public long firstTick() {
        return keyframes.firstKey();
    }

    /** The last whole tick. */
    public long lastTick() {
        return lastTick;
    }

    /** Whether its writer finished it. */
    public boolean isComplete() {
        return complete;
    }

    /** Whether an exception in the last tick ended the match. */
    public boolean isFailed() {
        return complete && failed;
    }

    /** The length without a cut-off record at the end. */
    public long wholeBytes() {
        return wholeBytes;
    }

    /** The latest keyframe's tick, at or before one that is in the file. */
    public long keyframeAt(long tick) {
        return Objects.requireNonNull(keyframes.floorKey(tick));
    }

    /** The state in a keyframe. It throws {@link MalformedException} if that does not unpack. */
    public byte[] state(long keyframeTick) throws IOException {
        DirectBuffer record = read(keyframes, keyframeTick, KeyframeDecoder.TEMPLATE_ID);
        return decode(() -> {
            KeyframeDecoder in = new KeyframeDecoder().wrapAndApplyHeader(record, 0, message);
            byte[] block = block(in.blockLength(), record, in.unpackedBytes(), Format.MAX_STATE_BYTES);
            in.getBlock(block, 0, block.length);
            return new Packed(block, block.length, in.unpackedBytes(), in.checksum()).unpack();
        });
    }

    /** The run that has the bundle of a tick. It throws {@link MalformedException} if that does not unpack. */
    public Bundles bundles(long tick) throws IOException {
        DirectBuffer record = read(runs, tick, BundlesDecoder.TEMPLATE_ID);
        BundlesDecoder in = new BundlesDecoder().wrapAndApplyHeader(record, 0, message);
        byte[] stream = decode(() -> {
            byte[] block = block(in.blockLength(), record, in.unpackedBytes(), Format.MAX_BUNDLES_BYTES);
            in.getBlock(block, 0, block.length);
            return new Packed(block, block.length, in.unpackedBytes(), in.checksum()).unpack();
        });
        Bundles run = new Bundles(in.firstTick(), StreamBuffer.of(stream, stream.length));
        long position = 0;
        for (int i = 0; i < in.count() && position >= 0; i++) {
            position = bundleReader.after(run.stream(), position);
        }
        require(position == stream.length, "another number of bundles than it says");
        return run;
    }

    /** The fingerprint that each seat had last, as of a tick. A client's recording has none. */
    public Map<Integer, SeatKey> keysAt(long tick) {
        Map<Integer, SeatKey> keys = new TreeMap<>();
        seats.stream()
                .filter(seat -> seat.tick() <= tick)
                .forEach(seat -> keys.put(seat.player(), new SeatKey(seat.fingerprint(), seat.tick())));
        return keys;
    }

    @Override
    public void close() throws IOException {
        scanner.close();
    }

    private void index(DirectBuffer record, long position) {
        complete = false;
        switch (message.wrap(record, 0).templateId()) {
            case KeyframeDecoder.TEMPLATE_ID -> {
                long tick = new KeyframeDecoder()
                        .wrapAndApplyHeader(record, 0, message)
                        .tick();
                if (keyframes.isEmpty()) {
                    require(tick >= 0 && tick < MAX_TICK, "a tick out of range");
                    lastTick = tick;
                } else {
                    require(tick >= firstTick() && tick <= lastTick, "a keyframe outside its bundles");
                }
                keyframes.put(tick, position);
            }
            case BundlesDecoder.TEMPLATE_ID -> {
                BundlesDecoder run = new BundlesDecoder().wrapAndApplyHeader(record, 0, message);
                require(
                        !keyframes.isEmpty() && run.firstTick() == lastTick + 1 && run.count() > 0,
                        "a gap in its ticks");
                runs.put(run.firstTick(), position);
                lastTick += run.count();
            }
            case SeatDecoder.TEMPLATE_ID -> {
                SeatDecoder seat = new SeatDecoder().wrapAndApplyHeader(record, 0, message);
                require(seat.player() >= 0 && seat.player() < header.terms().maxSeats(), "a seat out of range");
                seats.add(new Seat(seat.tick(), seat.player(), seat.fingerprint()));
                require(seats.get(seats.size() - 1).fingerprint().matches("[0-9a-f]{32}"), "a bad fingerprint");
            }
            case EndDecoder.TEMPLATE_ID -> {
                complete = true;
                failed = new EndDecoder().wrapAndApplyHeader(record, 0, message).failureLength() > 0;
            }
            default -> {
                // Such as a report's findings: a record that a reader must understand comes with a new format version.
            }
        }
    }

    private DirectBuffer read(NavigableMap<Long, Long> index, long tick, int templateId) throws IOException {
        scanner.seek(Objects.requireNonNull(index.floorEntry(tick)).getValue());
        DirectBuffer record = scanner.next();
        if (record == null || message.wrap(record, 0).templateId() != templateId) {
            throw new BadFileException("it has changed since it was opened");
        }
        return record;
    }

    private static byte[] decode(Supplier<byte[]> decoder) {
        try {
            return decoder.get();
        } catch (IndexOutOfBoundsException e) {
            throw new MalformedException(MalformedException.describe(e));
        }
    }

    private static byte[] block(int length, DirectBuffer record, int unpackedBytes, int limit) {
        require(
                length <= record.capacity() && unpackedBytes <= limit && Packed.isPlausible(length, unpackedBytes),
                "a block of impossible size");
        return new byte[length];
    }
}
