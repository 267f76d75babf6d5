package dev.tactus.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.frozen.Pebbles;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Replay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Saves, replays and reports. Whatever the bytes, a file plays or is refused with a reason that names it. */
class FileFuzzTest {
    private static final List<byte[]> FILES = Stream.of("format1.save", "format1.replay", "format1.report")
            .map(Pebbles::file)
            .toList();
    private static final int PREAMBLE_BYTES = 15;
    private static final int CHUNK_BYTES = 12;
    private static final int MOST_TICKS = 1000;

    @TempDir
    static Path directory;

    @Test
    void theSamplesAreValidAndSealingKeepsThemSo() throws IOException {
        for (byte[] sample : FILES) {
            assertThat(seal(sample)).isEqualTo(sample);
            assertThat(plays(write(sample))).isTrue();
        }
        for (byte[] sample : contents()) {
            assertThat(plays(pack(sample))).isTrue();
        }
    }

    static Stream<Arguments> files() {
        return FuzzSeeds.around(FILES, 200);
    }

    @MethodSource("files")
    @FuzzTest
    void file(byte[] bytes) throws IOException {
        plays(write(bytes));
    }

    @MethodSource("files")
    @FuzzTest
    void records(byte[] bytes) throws IOException {
        plays(write(seal(bytes)));
    }

    static Stream<Arguments> unpacked() throws IOException {
        return FuzzSeeds.around(contents(), 200);
    }

    @MethodSource("unpacked")
    @FuzzTest
    void blocks(byte[] content) throws IOException {
        if (content.length > 3) {
            plays(pack(content));
        }
    }

    /** Whether the file plays to its end, which seeking must then reach too. */
    private static boolean plays(Path file) {
        try (Replay<Pebbles> replay = Playback.open(file, Pebbles.GAME, new ClientListener<>() {})) {
            while (replay.tick() < replay.lastTick() && replay.tick() - replay.firstTick() < MOST_TICKS) {
                assertThat(replay.step()).isTrue();
            }
            long tick = replay.tick();
            replay.seek(replay.firstTick());
            replay.seek(tick);
            assertThat(replay.tick()).isEqualTo(tick);
            return true;
        } catch (UncheckedIOException refused) {
            assertThat(refused).hasMessageContaining(file + ": ");
            assertThat(Texts.isPrintable(refused.getMessage())).isTrue();
            // The game may fail only because the state's length differs from what it reads.
            if (refused.getCause().getCause() != null) {
                assertThat(refused).hasMessageContaining("load()");
            }
            return false;
        }
    }

    private static Path write(byte[] bytes) throws IOException {
        return Files.write(directory.resolve("file"), bytes);
    }

    /** Recomputes the checksums of the preamble and of each record, so that damaged content gets past them. */
    private static byte[] seal(byte[] original) {
        ByteBuffer bytes = ByteBuffer.wrap(original.clone()).order(ByteOrder.LITTLE_ENDIAN);
        if (original.length >= PREAMBLE_BYTES) {
            sum(bytes, 0, PREAMBLE_BYTES - Integer.BYTES, PREAMBLE_BYTES - Integer.BYTES);
        }
        for (int at = PREAMBLE_BYTES; at + CHUNK_BYTES <= original.length; ) {
            int length = Math.max(0, Math.min(bytes.getInt(at), original.length - at - CHUNK_BYTES));
            sum(bytes, at + CHUNK_BYTES, length, at + Integer.BYTES);
            sum(bytes, at, 2 * Integer.BYTES, at + 2 * Integer.BYTES);
            at += CHUNK_BYTES + length;
        }
        return bytes.array();
    }

    private static void sum(ByteBuffer bytes, int from, int length, int into) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.array(), from, length);
        bytes.putInt(into, (int) crc.getValue());
    }

    /**
     * One sample for each batch of bundles in the frozen replay: the number of bundles, the length of the preceding
     * state, that state, and the bundles.
     */
    private static List<byte[]> contents() throws IOException {
        List<byte[]> contents = new ArrayList<>();
        try (Playback<Pebbles> replay = Playback.open(write(FILES.get(1)), Pebbles.GAME, new ClientListener<>() {})) {
            while (replay.tick() < replay.lastTick()) {
                long before = replay.tick();
                StateBytes state = new StateBytes(1024, 1024);
                replay.replica().save(state);
                byte[] run = replay.file().bundles(before + 1).stream().array();
                do {
                    replay.step();
                } while (replay.tick() < replay.lastTick()
                        && replay.file().bundles(replay.tick() + 1).firstTick() == before + 1);
                contents.add(ByteBuffer.allocate(3 + state.size() + run.length)
                        .put((byte) (replay.tick() - before))
                        .putShort((short) state.size())
                        .put(state.array(), 0, state.size())
                        .put(run)
                        .array());
            }
        }
        return contents;
    }

    /** Writes a sample in the layout of {@link #contents} as a replay with valid checksums. */
    private static Path pack(byte[] content) throws IOException {
        int split = Math.min(
                content.length, 3 + Math.max(1, ByteBuffer.wrap(content).getShort(1)));
        byte[] state = Arrays.copyOfRange(content, 3, split);
        long tick = ByteBuffer.wrap(Arrays.copyOf(state, Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
        Path file = directory.resolve("file");
        try (MatchWriter out =
                MatchWriter.create(file, FileKind.REPLAY, MatchHeader.of(1, Pebbles.GAME, SampleMatch.TERMS))) {
            out.keyframe(tick, new StoredState(StateBytes.of(state), StateBytes.of(new byte[0])));
            out.bundles(tick + 1, content[0], Arrays.copyOfRange(content, split, content.length));
        }
        return file;
    }
}
