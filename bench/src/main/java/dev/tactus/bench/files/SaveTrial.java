package dev.tactus.bench.files;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.files.FilesBench.Options;
import dev.tactus.bench.files.FilesBench.Row;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BotGroup;
import dev.tactus.bench.harness.LatencySamples;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.config.Settings;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Times the ticks of a real server with bots and a large world, which it saves every second or not at all.
 *
 * <p>Saves are packed, written and synced. The row is invalid if they fall behind by more than a tenth and one save.
 */
final class SaveTrial implements ServerListener<Arena> {
    private static final Duration JOIN_LIMIT = Duration.ofMinutes(3);
    private static final Duration WARM_UP = Duration.ofSeconds(2);

    private final AtomicLong saves = new AtomicLong();
    private volatile String fileProblem = "";

    private SaveTrial() {}

    static Row run(String name, Options options, Optional<Path> file, BenchProgress<Row> progress) {
        progress.onStage(options.stateBytes() + " bytes, " + (file.isPresent() ? "saved every second" : "not saved"));
        SaveTrial trial = new SaveTrial();
        TickLog ticks = new TickLog(
                options.tickRate(), JOIN_LIMIT.plus(options.served()).plusSeconds(10), System::nanoTime);
        ServerOptions hosting = ServerOptions.of(
                        BenchLoopback.server(options.tickRate(), options.players(), options.seed())
                                .with(Settings.SAVE_FILE, file)
                                .with(Settings.SAVE_INTERVAL, Duration.ofSeconds(1)))
                .withParameters(ArenaGame.parameters(options.stateBytes()))
                .withProbe(ticks);
        LatencySamples samples = new LatencySamples();
        TimeWindow window;
        long saves;
        String problem;
        try (Server<Arena> server = Tactus.host(ArenaGame.INSTANCE, hosting, trial);
                BotGroup bots = new BotGroup(samples, progress::isCancelled)) {
            bots.join(server.port(), options.players(), options.seed(), JOIN_LIMIT);
            bots.play(WARM_UP);
            trial.saves.set(0);
            window = bots.play(options.served());
            saves = trial.saves.get();
            problem = bots.finish();
        }
        // The server checks only periodically whether a save is due, so the real interval is a little over a second.
        boolean tooFew = file.isPresent() && saves + 1 < 0.9 * options.served().toSeconds();
        problem = RowProblems.all(
                problem, trial.fileProblem, tooFew ? "saves fell behind: " + saves : "", ticks.rateProblem(window));
        return new Row(
                name,
                options.players(),
                window.seconds(),
                null,
                null,
                null,
                null,
                null,
                options.stateBytes(),
                saves,
                Distribution.of(ticks.latenessNs(window), TimeUnit.MILLISECONDS),
                Distribution.of(samples.dueIn(window), TimeUnit.MILLISECONDS),
                problem.isEmpty(),
                problem);
    }

    @Override
    public void onSave(Room room, long tick, Path file) {
        saves.incrementAndGet();
    }

    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        fileProblem = String.valueOf(error.getMessage());
    }
}
