package dev.tactus.bench.files;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.bot.ArenaBot;
import dev.tactus.arena.bot.BotListener;
import dev.tactus.arena.bot.BotPlan;
import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.files.FilesBench.Options;
import dev.tactus.bench.files.FilesBench.Row;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BotGroup;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * Records bots with the real server on the simulated network, and then seeks in the file in real time.
 *
 * <p>Opening reads and checks the whole file once, and is timed apart. Each seek starts from the one before, and the
 * next checked tick must then have the live match's hash. The bytes for an hour are extrapolated from a shorter
 * recording.
 */
final class ReplayTrial implements ServerListener<Arena> {
    private static final Conditions LINK = Conditions.roundTrip(Duration.ofMillis(50));

    private final NavigableMap<Long, Long> liveHashes = new TreeMap<>();
    private final Histogram forwardNs = new Histogram(3);
    private final Histogram backwardNs = new Histogram(3);
    private final Options options;
    private final BenchProgress<Row> progress;
    private String fileProblem = "";

    private ReplayTrial(Options options, BenchProgress<Row> progress) {
        this.options = options;
        this.progress = progress;
    }

    static Row run(Options options, Path file, BenchProgress<Row> progress) {
        ReplayTrial trial = new ReplayTrial(options, progress);
        String problem = trial.record(file);
        progress.onStage("seeking to " + options.seeks() + " random ticks");
        long startNs = System.nanoTime();
        try (Replay<Arena> replay = Tactus.replay(file, ArenaGame.INSTANCE)) {
            double openMs = (System.nanoTime() - startNs) / 1e6;
            problem = RowProblems.all(problem, trial.seek(replay));
            double seconds = (double) (replay.lastTick() - replay.firstTick()) / options.tickRate();
            long bytes = file.toFile().length();
            return new Row(
                    "replay",
                    options.players(),
                    seconds,
                    bytes,
                    Math.round(bytes * 3600.0 / seconds),
                    openMs,
                    Distribution.of(trial.forwardNs, TimeUnit.MILLISECONDS),
                    Distribution.of(trial.backwardNs, TimeUnit.MILLISECONDS),
                    null,
                    null,
                    null,
                    null,
                    problem.isEmpty(),
                    problem);
        }
    }

    @Override
    public void onHash(Room room, long tick, long hash) {
        liveHashes.put(tick, hash);
    }

    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        fileProblem = String.valueOf(error.getMessage());
    }

    private String record(Path file) {
        SimulatedNetwork network = new SimulatedNetwork(options.seed());
        Settings settings = BenchLoopback.server(options.tickRate(), options.players(), options.seed())
                .with(Settings.REPLAY_FILE, Optional.of(file));
        List<ArenaBot> bots = new ArrayList<>();
        try (Server<Arena> server = network.server().host(ArenaGame.INSTANCE, ServerOptions.of(settings), this)) {
            for (int i = 0; i < options.players(); i++) {
                ClientPlatform platform = network.newClient(LINK).platform(Threading.BACKGROUND);
                ClientOptions named = ClientOptions.named("bot-" + (i + 1));
                bots.add(new ArenaBot(
                        BotPlan.of(options.seed() + i).playingFor(options.recorded()),
                        network::elapsedNs,
                        new BotListener() {},
                        clientListener -> Peers.join(platform, ArenaGame.INSTANCE, named, clientListener)));
            }
            play(network, bots);
            server.poll();
        }
        return RowProblems.all(fileProblem, BotGroup.problems(bots));
    }

    /** Each input is sent at its own time, since rounded times would compress better than real ones. */
    private void play(SimulatedNetwork network, List<ArenaBot> bots) {
        long stageNs = Math.max(options.recorded().toNanos() / 6, TimeUnit.MINUTES.toNanos(3) + 1);
        long stages = 0;
        while (!bots.stream().allMatch(ArenaBot::isDone)) {
            checkCancelled();
            if (network.elapsedNs() >= stages * stageNs
                    && network.elapsedNs() < options.recorded().toNanos()) {
                progress.onStage("recording on virtual time, " + TimeUnit.NANOSECONDS.toSeconds(stages++ * stageNs)
                        + " of " + options.recorded().toSeconds() + " s");
            }
            long dueNs = Long.MAX_VALUE;
            for (ArenaBot bot : bots) {
                bot.work();
                dueNs = Math.min(dueNs, bot.nextDueNs());
            }
            network.runNs(Math.max(1, dueNs - network.elapsedNs()));
        }
    }

    /** After each timed seek it steps to the next checked tick, whose hash must be that of the live match. */
    private String seek(Replay<Arena> replay) {
        Random random = new Random(options.seed());
        long wrong = 0;
        for (int i = 0; i < options.seeks(); i++) {
            checkCancelled();
            long tick = random.nextLong(replay.firstTick(), liveHashes.lastKey() + 1);
            Histogram timesNs = tick >= replay.tick() ? forwardNs : backwardNs;
            long startNs = System.nanoTime();
            replay.seek(tick);
            timesNs.recordValue(System.nanoTime() - startNs);
            Map.Entry<Long, Long> live = Objects.requireNonNull(liveHashes.ceilingEntry(tick));
            replay.seek(live.getKey());
            wrong += replay.hash() == live.getValue() ? 0 : 1;
        }
        return RowProblems.count(wrong, "seeks that missed the live hash");
    }

    private void checkCancelled() {
        if (progress.isCancelled()) {
            throw new CancellationException();
        }
    }
}
