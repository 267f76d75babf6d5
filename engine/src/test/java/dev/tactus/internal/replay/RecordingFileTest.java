package dev.tactus.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.wire.MatchTerms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFileTest {
    private static final MatchHeader HEADER =
            new MatchHeader(1, "game", 1, 0, new MatchTerms(1, 0, 60, 60, 4, 0, 1, 1, new UnsafeBuffer(new byte[0])));
    private static final byte[] EMPTY_BUNDLE = {2, 0, 0, 0};

    private final List<UncheckedIOException> errors = new ArrayList<>();
    private Path path;
    private RecordingFile file;
    private boolean full;

    @BeforeEach
    void begin(@TempDir Path directory) {
        path = directory.resolve("match.replay");
        file = new RecordingFile(
                Runnable::run, RecordingTarget.newReplay(path, HEADER), RecordingFile.Quota.NONE, errors::add);
        StoredState state = new StoredState(16, 16);
        state.putInt("gold", 7);
        file.add(out -> out.keyframe(0, state));
    }

    @Test
    void recordingGoesOnWithoutAGapOnceTheDiskHasSpaceAgain() throws IOException {
        for (long tick = 1; tick <= 10; tick++) {
            full = tick >= 4 && tick <= 7;
            record(tick, EMPTY_BUNDLE.length);
            assertThat(file.isWhole()).isEqualTo(!full);
        }
        file.finish(out -> out.end(10, ""));

        assertThat(errors).singleElement().asString().contains("No space left");
        try (MatchFile replay = MatchFile.open(path)) {
            assertThat(replay.lastTick()).isEqualTo(10);
            assertThat(replay.isComplete()).isTrue();
        }
    }

    @Test
    void whatWaitsForTheDiskIsBounded() {
        full = true;
        for (long tick = 1; tick <= 65; tick++) {
            record(tick, 1 << 20);
        }

        assertThat(file.state()).isEqualTo(RecordingFile.State.ABANDONED);
        assertThat(errors).last().asString().contains("64 MiB behind");
    }

    /** A full disk fails after a part of the write, which must not stay in the file. */
    private void record(long tick, int bytes) {
        file.add(
                out -> {
                    out.bundles(tick, 1, EMPTY_BUNDLE);
                    if (full) {
                        throw new IOException("No space left on device");
                    }
                },
                bytes);
    }
}
