package dev.tactus.bench.loss;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.EmulatorTraffic;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.bench.emulator.LossBursts;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.KeyPressLatencies;
import dev.tactus.bench.harness.LatencySamples;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.bench.harness.TrialFailure;
import io.aeron.exceptions.AeronException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Plays the same scripts through the same bad link, over Tactus and over reliable Aeron streams in turn. */
public final class LossBench {
    private static final String TACTUS = "tactus";
    private static final String RELIABLE = "aeron-reliable";

    /** The names of all contenders. */
    public static final List<String> CONTENDERS = List.of(TACTUS, RELIABLE);

    private static final Duration JOIN_LIMIT = Duration.ofSeconds(60);

    /** The first case's warm-up is this many times longer, to let the JIT compile the code. */
    private static final int FIRST_WARM_UP_FACTOR = 3;

    private static final Case BURSTY = new Case(8, 50, 0, new LossBursts(3, LossBursts.USUAL_LENGTH));

    private LossBench() {}

    /**
     * One match and its link.
     *
     * @param lossPercent in each direction
     * @param bursts further loss in each direction
     */
    public record Case(int players, int rttMs, double lossPercent, LossBursts bursts) {
        /** A case without bursts. */
        public Case(int players, int rttMs, double lossPercent) {
            this(players, rttMs, lossPercent, LossBursts.NONE);
        }

        /** Refuses values out of range. */
        public Case {
            OptionRanges.check("The number of players", players, 1, 256);
            OptionRanges.check("The round trip in ms", rttMs, 0, 2000);
            OptionRanges.percent("The loss", lossPercent);
        }
    }

    /**
     * What to measure.
     *
     * @param warmUp from when the last player has joined, and three times as long in the first case
     * @param duration of each row
     * @param seed picks the world, the inputs and the losses
     * @param fps the frames a second of the players' loops, or 0 for no frames
     */
    public record Options(int tickRate, List<Case> cases, Duration warmUp, Duration duration, long seed, int fps) {
        /** Refuses values out of range. */
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.time("The warm-up", warmUp, 0);
            OptionRanges.time("The duration", duration, 1);
            cases = List.copyOf(cases);
            for (Case each : cases) {
                FrameLoop.check(fps, each.players());
            }
        }

        /** The options of a full run. */
        public static Options full() {
            List<Case> cases = List.of(
                    new Case(8, 50, 0),
                    new Case(8, 50, 5),
                    new Case(8, 50, 20),
                    BURSTY,
                    new Case(8, 150, 0),
                    new Case(8, 150, 5),
                    new Case(8, 150, 20),
                    new Case(64, 50, 0),
                    new Case(64, 50, 5));
            return new Options(60, cases, Duration.ofSeconds(5), Duration.ofSeconds(30), 1, 0);
        }

        /** The options of {@code --quick}. */
        public static Options quick() {
            List<Case> cases = List.of(new Case(8, 50, 0), new Case(8, 50, 5), BURSTY, new Case(8, 150, 5));
            return new Options(60, cases, Duration.ofMillis(700), Duration.ofSeconds(3), 1, 0);
        }

        /**
         * The options with frames. What paced frames gain depends on how a round trip divides into frames, so the three
         * round trips lie about a third of a frame apart.
         */
        public static Options withFrames(int fps, boolean quick) {
            List<Case> cases = List.of(new Case(8, 40, 0), new Case(8, 46, 0), new Case(8, 52, 0));
            return quick
                    ? new Options(60, cases, Duration.ofMillis(600), Duration.ofMillis(1500), 1, fps)
                    : new Options(60, cases, Duration.ofSeconds(2), Duration.ofSeconds(20), 1, fps);
        }
    }

    /**
     * One contender in one case.
     *
     * @param burstLossPercent the share of the time in which each direction lost everything
     * @param burstLengthMs the mean length of such a burst, or 0
     * @param loop the {@link FrameLoop#name} of the players' loop
     * @param latencyMs from when an input was due to when another player stepped it, if there is one
     * @param downBytesPerSecond for each client, with UDP and IP headers, lost or not
     * @param upBytesPerSecond the same for what each client sends
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            String contender,
            int players,
            int rttMs,
            double lossPercent,
            double burstLossPercent,
            double burstLengthMs,
            @Nullable Integer fps,
            @Nullable String loop,
            Distribution latencyMs,
            long downBytesPerSecond,
            long upBytesPerSecond,
            boolean valid,
            String problem)
            implements BenchResult {}

    /** Returns the names, or throws {@link IllegalArgumentException} if one is unknown. */
    public static List<String> check(List<String> contenders) {
        if (!CONTENDERS.containsAll(contenders)) {
            throw new IllegalArgumentException("The contenders here are " + String.join(" and ", CONTENDERS) + ".");
        }
        return contenders;
    }

    /** Runs each case with each of the named contenders. */
    public static void run(Options options, List<String> contenders, BenchProgress<Row> progress) {
        Duration warmUp = options.warmUp().multipliedBy(progress.isRepeat() ? 1 : FIRST_WARM_UP_FACTOR);
        try {
            for (Case link : options.cases()) {
                for (FrameLoop loop : FrameLoop.compared(options.fps())) {
                    if (contenders.contains(TACTUS)) {
                        new Trial(TACTUS, options, link, loop, warmUp).report(TactusLossContender::new, progress);
                    }
                    if (contenders.contains(RELIABLE)) {
                        new Trial(RELIABLE, options, link, loop, warmUp).report(ReliableAeronContender::new, progress);
                    }
                    warmUp = options.warmUp();
                }
            }
        } catch (CancellationException e) {
            progress.onStage("cancelled");
        }
    }

    private record Trial(String name, Options options, Case link, FrameLoop loop, Duration warmUp) {
        void report(LossContender.Factory factory, BenchProgress<Row> progress) {
            progress.onStage(name + ", " + link.players() + " players, " + link.rttMs() + " ms, " + link.lossPercent()
                    + "% loss"
                    + (link.bursts().percent() == 0 ? "" : ", " + link.bursts().percent() + "% in bursts")
                    + loop.suffix());
            try {
                progress.onRow(measure(factory, progress));
            } catch (TrialFailure | AeronException | IOException e) {
                progress.onRow(row(Distribution.EMPTY, 0, 0, String.valueOf(e.getMessage())));
            }
        }

        private Row measure(LossContender.Factory factory, BenchProgress<Row> progress) throws IOException {
            LatencySamples samples = new LatencySamples();
            KeyPressLatencies presses = link.players() > 1 ? new KeyPressLatencies(link.players()) : null;
            Duration longest = JOIN_LIMIT.multipliedBy(2).plus(warmUp).plus(options.duration());
            TickLog ticks = new TickLog(options.tickRate(), longest, System::nanoTime);
            EmulatedConditions conditions =
                    EmulatedConditions.of(link.rttMs(), link.lossPercent(), 0).with(link.bursts());
            TimeWindow window;
            EmulatorTraffic before;
            EmulatorTraffic after;
            String problem;
            try (LossContender contender = factory.open(new LossContender.Setup(
                            options.tickRate(),
                            link.players(),
                            options.seed(),
                            loop,
                            samples,
                            presses,
                            ticks,
                            progress::isCancelled));
                    LinkEmulator emulator = LinkEmulator.open(
                            BenchLoopback.address(0),
                            BenchLoopback.address(contender.port()),
                            contender.usesNextPort(),
                            conditions,
                            options.seed())) {
                contender.join(emulator.port(), JOIN_LIMIT);
                contender.play(warmUp);
                before = emulator.traffic();
                long startNs = System.nanoTime();
                contender.play(options.duration());
                window = new TimeWindow(startNs, System.nanoTime());
                after = emulator.traffic();
                problem = contender.finish();
                emulator.check();
            }
            Distribution latency = Distribution.of(
                    presses == null ? samples.dueIn(window) : presses.pressedIn(window), TimeUnit.MILLISECONDS);
            double clientSeconds = window.seconds() * link.players();
            return row(
                    latency,
                    Math.round((after.downBytes() - before.downBytes()) / clientSeconds),
                    Math.round((after.upBytes() - before.upBytes()) / clientSeconds),
                    RowProblems.all(
                            problem,
                            ticks.rateProblem(window),
                            RowProblems.unlessMeasured(latency.count()),
                            RowProblems.count(after.overloaded(), "datagrams that the link emulator could not carry")));
        }

        private Row row(Distribution latency, long down, long up, String problem) {
            return new Row(
                    name,
                    link.players(),
                    link.rttMs(),
                    link.lossPercent(),
                    link.bursts().percent(),
                    link.bursts().meanLength().toNanos() / 1e6,
                    loop.rate(),
                    loop.name(),
                    latency,
                    down,
                    up,
                    problem.isEmpty(),
                    problem);
        }
    }
}
