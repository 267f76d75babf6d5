package dev.tactus.bench.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.CollectingProgress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesBenchTest {
    @Test
    void measuresAReplayAndBothServersAndLeavesNoFile(@TempDir Path directory) {
        CollectingProgress<FilesBench.Row> out = new CollectingProgress<>();

        FilesBench.run(
                new FilesBench.Options(30, 2, Duration.ofSeconds(70), 20, 100_000, Duration.ofSeconds(2), directory, 1),
                out);

        assertThat(out.rows).extracting(FilesBench.Row::name).containsExactly("replay", "noSave", "autosave");
        FilesBench.Row replay = out.rows.get(0);
        assertThat(replay.problem()).isEmpty();
        assertThat(replay.seconds()).isBetween(70.0, 75.0);
        assertThat(replay.bytes())
                .as("at least the payloads of 15 inputs a second")
                .isGreaterThan(2 * 70 * 15 * 2);
        assertThat(List.of(
                        replay.seekForwardMs().count(), replay.seekBackwardMs().count()))
                .allMatch(count -> count > 0);
        assertThat(out.rows.get(1).saves()).isZero();
        assertThat(out.rows.get(2).saves() > 0 || !out.rows.get(2).valid()).isTrue();
        assertThat(out.rows.subList(1, 3)).allMatch(row -> row.tickLatenessMs().count() > 0);
        assertThat(directory).isEmptyDirectory();
    }
}
