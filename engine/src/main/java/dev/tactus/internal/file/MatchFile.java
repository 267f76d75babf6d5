package dev.tactus.internal.file;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.filecodec.BanDecoder;
import dev.tactus.internal.filecodec.BundlesDecoder;
import dev.tactus.internal.filecodec.CheckpointDecoder;
import dev.tactus.internal.filecodec.EndDecoder;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.GenerationDecoder;
import dev.tactus.internal.filecodec.KeyframeDecoder;
import dev.tactus.internal.filecodec.LayoutDecoder;
import dev.tactus.internal.filecodec.LocalSeatDecoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.filecodec.SeatDecoder;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;

/**
 * A save, a replay or a report, with every record checked once and an index of its keyframes and bundles. A save that
 * is opened with its journal reads like a replay.
 *
 * <p>Opening checks every checksum of the container, and the order of the ticks. A block is checked only when it is
 * unpacked, so impossible content is refused at the latest when that part is played. A file without a keyframe, such as
 * a report with only its findings, is refused.
 */
public final class MatchFile implements Closeable {
    /** A run of the bundle stream. */
    public record Bundles(long firstTick, StreamBuffer stream) {}

    private record SeatEntry(int player, SeatKey key) {}

    /** Where a keyframe's records start. A file of format 1 has no layout, and only an inexact game a checkpoint. */
    private record KeyframeEntry(long checkpointPosition, long layoutPosition, long position) {}

    private static final long MAX_TICK = 1L << 62;
    private static final long ABSENT = -1;

    private final MessageHeaderDecoder message = new MessageHeaderDecoder();
    private final RecordReader bundleReader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final NavigableMap<Long, KeyframeEntry> keyframes = new TreeMap<>();
    private final NavigableMap<Long, Long> runs = new TreeMap<>();
    private final List<SeatEntry> seats = new ArrayList<>();
    private final Set<String> bans = new HashSet<>();
    private final RecordScanner scanner;
    private final MatchHeader header;
    private final long wholeBytes;
    private RecordScanner bundleScanner;
    private long checkpointPosition = ABSENT;
    private long layoutPosition = ABSENT;
    private Generation generation = Generation.NONE;
    private long lastTick;
    private boolean complete;
    private boolean failed;

    private MatchFile(RecordScanner scanner) throws IOException {
        this.scanner = scanner;
        bundleScanner = scanner;
        if (scanner.kind() == FileKind.TRACE || scanner.kind() == FileKind.JOURNAL) {
            throw new BadFileException(
                    "it is a " + scanner.kind().name().toLowerCase(Locale.ROOT) + ", and not a save or a replay");
        }
        DirectBuffer first = scanner.next();
        if (first == null) {
            throw new BadFileException("it is cut short");
        }
        header = MatchHeader.decode(first);
        wholeBytes = indexRest(scanner);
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
        return open(file, false);
    }

    /** As {@link #open(Path)}. A save also gets the ticks in its journal, if it has one. */
    public static MatchFile openWithJournal(Path file) throws IOException {
        return open(file, true);
    }

    private static MatchFile open(Path file, boolean withJournal) throws IOException {
        List<Closeable> opened = new ArrayList<>();
        try {
            RecordScanner scanner = new RecordScanner(file);
            opened.add(scanner);
            MatchFile match = new MatchFile(scanner);
            Path journal = SaveFile.journalOf(file);
            if (withJournal && match.kind() == FileKind.SAVE && match.isContinuedBy(journal)) {
                match.bundleScanner = new RecordScanner(journal);
                opened.add(match.bundleScanner);
                match.indexRest(match.bundleScanner);
            }
            opened.clear();
            return match;
        } catch (MalformedException | IndexOutOfBoundsException e) {
            throw BadFileException.damaged(MalformedException.describe(e));
        } finally {
            CloseHelper.quietCloseAll(opened);
        }
    }

    /** What the file holds. */
    public FileKind kind() {
        return scanner.kind();
    }

    /** The header of its match. */
    public MatchHeader header() {
        return header;
    }

    /** The last generation that wrote to it. */
    public Generation generation() {
        return generation;
    }

    /** The tick of the first keyframe. */
    public long firstTick() {
        return keyframes.firstKey();
    }

    /** The last whole tick. */
    public long lastTick() {
        return lastTick;
    }

    /** The last whole tick, or the one before if the game threw in it. */
    public long lastGoodTick() {
        return Math.max(firstTick(), complete && failed ? lastTick - 1 : lastTick);
    }

    /** Whether its writer finished it. */
    public boolean isComplete() {
        return complete;
    }

    /** Whether this release can record on in it. */
    public boolean isAppendable() {
        return kind() == FileKind.REPLAY && scanner.hasCurrentFormat() && !(complete && failed);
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
    public StoredState state(long keyframeTick) throws IOException {
        KeyframeEntry entry = Objects.requireNonNull(keyframes.get(keyframeTick));
        byte[] layout = entry.layoutPosition() == ABSENT
                ? new byte[0]
                : Blocks.layout(read(scanner, entry.layoutPosition(), LayoutDecoder.TEMPLATE_ID));
        byte[] values = Blocks.values(read(scanner, entry.position(), KeyframeDecoder.TEMPLATE_ID));
        return new StoredState(StateBytes.of(values), StateBytes.of(layout));
    }

    /** A keyframe's checkpoint, or no bytes. It throws {@link MalformedException} if that does not unpack. */
    public byte[] checkpoint(long keyframeTick) throws IOException {
        long position = Objects.requireNonNull(keyframes.get(keyframeTick)).checkpointPosition();
        return position == ABSENT
                ? new byte[0]
                : Blocks.checkpoint(read(scanner, position, CheckpointDecoder.TEMPLATE_ID));
    }

    /** The run that has the bundle of a tick. It throws {@link MalformedException} if that does not unpack. */
    public Bundles bundles(long tick) throws IOException {
        long start = Objects.requireNonNull(runs.floorEntry(tick)).getValue();
        DirectBuffer record = read(bundleScanner, start, BundlesDecoder.TEMPLATE_ID);
        BundlesDecoder in = new BundlesDecoder().wrapAndApplyHeader(record, 0, message);
        byte[] stream = Blocks.bundles(record);
        Bundles run = new Bundles(in.firstTick(), StreamBuffer.of(stream, stream.length));
        long position = 0;
        for (int i = 0; i < in.count() && position >= 0; i++) {
            position = bundleReader.after(run.stream(), position);
        }
        require(position == stream.length, "another number of bundles than it says");
        return run;
    }

    /** The key that each seat had last, as of a tick. A client's recording has none. */
    public Map<Integer, SeatKey> keysAt(long tick) {
        Map<Integer, SeatKey> keys = new TreeMap<>();
        seats.stream().filter(seat -> seat.key().tick() <= tick).forEach(seat -> keys.put(seat.player(), seat.key()));
        return keys;
    }

    /** The fingerprints that were banned when the file was last written. */
    public Set<String> bans() {
        return Set.copyOf(bans);
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(scanner, bundleScanner);
    }

    /** A journal is left over from another save if the server was killed between writing the two. */
    private boolean isContinuedBy(Path journal) throws IOException {
        return Files.exists(journal)
                && FileSummary.of(journal)
                        .filter(head -> head.kind() == FileKind.JOURNAL
                                && head.world() == header.world()
                                && head.generation().equals(generation)
                                && head.firstTick() == lastTick)
                        .isPresent();
    }

    /** Returns the position after the last whole record. */
    private long indexRest(RecordScanner records) throws IOException {
        long position = records.position();
        for (DirectBuffer record = records.next(); record != null; record = records.next()) {
            index(record, position);
            position = records.position();
        }
        return position;
    }

    private void index(DirectBuffer record, long position) {
        complete = false;
        switch (message.wrap(record, 0).templateId()) {
            case CheckpointDecoder.TEMPLATE_ID -> checkpointPosition = position;
            case LayoutDecoder.TEMPLATE_ID -> layoutPosition = position;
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
                keyframes.put(tick, new KeyframeEntry(checkpointPosition, layoutPosition, position));
                checkpointPosition = ABSENT;
                layoutPosition = ABSENT;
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
                addSeat(
                        seat.player(),
                        new SeatKey(checked(seat.fingerprint()), "", seat.throwaway() == 1, seat.tick()));
            }
            case LocalSeatDecoder.TEMPLATE_ID -> {
                LocalSeatDecoder seat = new LocalSeatDecoder().wrapAndApplyHeader(record, 0, message);
                String fingerprint = checked(seat.fingerprint());
                require(seat.localLength() <= SeatKey.LOCAL_BYTES, "a local player's name that is too long");
                addSeat(seat.player(), new SeatKey(fingerprint, seat.local(), seat.throwaway() == 1, seat.tick()));
            }
            case BanDecoder.TEMPLATE_ID -> {
                BanDecoder ban = new BanDecoder().wrapAndApplyHeader(record, 0, message);
                if (ban.banned() == 1) {
                    bans.add(checked(ban.fingerprint()));
                } else {
                    bans.remove(ban.fingerprint());
                }
            }
            case GenerationDecoder.TEMPLATE_ID ->
                generation = Generation.decode(new GenerationDecoder().wrapAndApplyHeader(record, 0, message));
            case EndDecoder.TEMPLATE_ID -> {
                complete = true;
                failed = new EndDecoder().wrapAndApplyHeader(record, 0, message).failureLength() > 0;
            }
            default -> {
                // Such as a report's findings: a record that a reader must understand comes with a new format version.
            }
        }
    }

    private void addSeat(int player, SeatKey key) {
        require(player >= 0 && player < header.terms().maxSeats(), "a seat out of range");
        seats.add(new SeatEntry(player, key));
    }

    private static String checked(String fingerprint) {
        require(fingerprint.matches("[0-9a-f]{32}"), "a bad fingerprint");
        return fingerprint;
    }

    private DirectBuffer read(RecordScanner records, long position, int templateId) throws IOException {
        records.seek(position);
        DirectBuffer record = records.next();
        if (record == null || message.wrap(record, 0).templateId() != templateId) {
            throw new BadFileException("it has changed since it was opened");
        }
        return record;
    }
}
