package dev.tactus.bench.files;

import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.internal.file.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.agrona.IoUtil;
import org.jspecify.annotations.Nullable;

/** The size of a long replay and the time to seek in it, and tick lateness with and without autosave. */
public final class FilesBench {
    private FilesBench() {}

    /**
     * What to measure.
     *
     * @param recorded the length of the replay, in virtual time
     * @param seeks how many random ticks are sought
     * @param stateBytes the incompressible terrain of the world that is saved
     * @param served how long each real server is timed
     * @param directory where a temporary directory is made for the files
     */
    public record Options(
            int tickRate,
            int players,
            Duration recorded,
            int seeks,
            int stateBytes,
            Duration served,
            Path directory,
            long seed) {
        /** Refuses values out of range. */
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.check("The number of players", players, 1, 64);
            OptionRanges.check("The replay's length in seconds", recorded.toSeconds(), 10, 24 * 3600);
            OptionRanges.check("The number of seeks", seeks, 2, 100_000);
            OptionRanges.check("The state's size in bytes", stateBytes, 0, ArenaGame.MAX_MAP_BYTES);
            OptionRanges.time("The time that a server runs", served, 2);
        }

        /** The options of a full run. */
        public static Options full(Path directory) {
            return new Options(60, 8, Duration.ofHours(1), 1000, 16 << 20, Duration.ofSeconds(30), directory, 1);
        }

        /** The options of {@code --quick}. */
        public static Options quick(Path directory) {
            return new Options(60, 8, Duration.ofMinutes(3), 100, 16 << 20, Duration.ofSeconds(4), directory, 1);
        }
    }

    /**
     * One measurement, with the figures that apply to it.
     *
     * @param name {@code replay}, {@code noSave} or {@code autosave}
     * @param seconds of the match that was recorded or timed
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            String name,
            int players,
            double seconds,
            @Nullable Long bytes,
            @Nullable Long bytesPerHour,
            @Nullable Double openMs,
            @Nullable Distribution seekForwardMs,
            @Nullable Distribution seekBackwardMs,
            @Nullable Integer stateBytes,
            @Nullable Long saves,
            @Nullable Distribution tickLatenessMs,
            @Nullable Distribution latencyMs,
            boolean valid,
            String problem)
            implements BenchResult {}

    /** Runs the three measurements, and removes their files. */
    public static void run(Options options, BenchProgress<Row> progress) {
        Path directory;
        try {
            directory = Files.createTempDirectory(options.directory(), "tactus-bench");
        } catch (IOException e) {
            throw Disk.failure("write in", options.directory(), e);
        }
        try {
            measure("replay", options, progress, () -> ReplayTrial.run(options, directory.resolve("replay"), progress));
            measure("noSave", options, progress, () -> SaveTrial.run("noSave", options, Optional.empty(), progress));
            Optional<Path> world = Optional.of(directory.resolve("world"));
            measure("autosave", options, progress, () -> SaveTrial.run("autosave", options, world, progress));
        } catch (CancellationException e) {
            progress.onStage("cancelled");
        } finally {
            IoUtil.delete(directory.toFile(), true);
        }
    }

    private static void measure(String name, Options options, BenchProgress<Row> progress, Supplier<Row> trial) {
        try {
            progress.onRow(trial.get());
        } catch (TrialFailure e) {
            progress.onRow(new Row(
                    name,
                    options.players(),
                    0,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    false,
                    e.problem()));
        }
    }
}
