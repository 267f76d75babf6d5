package dev.tactus.bench.latency;

import static java.util.stream.Collectors.joining;

import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.config.Idle;
import dev.tactus.config.Threading;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Measures each contender in turn, with the same schedule, payloads and tick timer.
 *
 * <p>Each player sends 8-byte commands at random times, and the game only folds them into a checksum. A row is left out
 * if more threads would spin than there are cores. Spinning inline takes one for the server and one for each player,
 * and the clients' background thread takes one more. With frames, the spinning rows and {@code kryonet-listener} are
 * left out. On an emulated link TCP is left out, since the emulator forwards only UDP.
 */
public final class LatencyBench {
    /** A contender's first warm-up is this many times longer, to let the JIT compile its code. */
    private static final int FIRST_WARM_UP_FACTOR = 4;

    private static final List<LatencyContender> CONTENDERS = List.of(
            new UdpContender(Idle.SLEEP),
            new TactusLatencyContender(Idle.SLEEP, Threading.INLINE),
            new TactusLatencyContender(Idle.SLEEP, Threading.BACKGROUND),
            new KryoNetContender(false),
            new KryoNetContender(true),
            new TcpContender(),
            new UdpContender(Idle.SPIN),
            new TactusLatencyContender(Idle.SPIN, Threading.INLINE),
            new TactusLatencyContender(Idle.SPIN, Threading.BACKGROUND));

    /** The contenders that run unless others are named. */
    public static final List<String> USUAL = List.of("udp", "tactus", "kryonet", "tcp");

    private LatencyBench() {}

    /**
     * Which contenders are measured, and over which link.
     *
     * @param contenders each a name, which may go on with {@code :idle}, {@code :threading} or both
     * @param link what the link emulator does to datagrams on loopback
     * @param server a {@link LatencyServer} to use in place of servers in this process
     */
    public record Selection(List<String> contenders, EmulatedConditions link, Optional<InetSocketAddress> server) {
        /** The usual contenders on loopback. */
        public static final Selection LOOPBACK = new Selection(USUAL, EmulatedConditions.DIRECT, Optional.empty());

        /** Refuses an unknown contender, and an emulated link together with a server on another host. */
        public Selection {
            contenders = List.copyOf(contenders);
            for (String choice : contenders) {
                if (CONTENDERS.stream().noneMatch(contender -> picks(choice, contender))) {
                    throw new IllegalArgumentException("There is no contender \"" + choice + "\". They are "
                            + CONTENDERS.stream()
                                    .map(LatencyContender::name)
                                    .distinct()
                                    .collect(joining(", "))
                            + ". Pick a mode as in udp:spin or tactus:sleep:inline.");
                }
            }
            if (server.isPresent() && !link.isDirect()) {
                throw new IllegalArgumentException("A server on another host is measured over the real link to it, "
                        + "so --connect takes no --rtt, --jitter, --loss or --rate.");
            }
        }
    }

    /**
     * What to measure.
     *
     * @param tickRate ticks a second
     * @param players clients, each with a thread of its own that sends an input every second tick on average
     * @param warmUp before each row, and four times as long before a contender's first
     * @param duration of each row
     * @param seed picks the times of the inputs
     * @param fps the frames a second of the players' loops, or 0 for no frames
     */
    public record Options(int tickRate, int players, Duration warmUp, Duration duration, long seed, int fps) {
        /** Options without frames. */
        public Options(int tickRate, int players, Duration warmUp, Duration duration, long seed) {
            this(tickRate, players, warmUp, duration, seed, 0);
        }

        /** Refuses values out of range. */
        public Options {
            OptionRanges.tickRate(tickRate);
            OptionRanges.check("The number of players", players, 1, 64);
            OptionRanges.time("The warm-up", warmUp, 0);
            OptionRanges.time("The duration", duration, 1);
            FrameLoop.check(fps, players);
        }

        /** The options with frames, which are those of a small game. */
        public static Options withFrames(int fps, boolean quick) {
            return quick
                    ? new Options(60, 2, Duration.ofMillis(700), Duration.ofSeconds(2), 1, fps)
                    : new Options(60, 2, Duration.ofSeconds(2), Duration.ofSeconds(20), 1, fps);
        }

        /** The options of a full run. */
        public static Options full() {
            return new Options(1000, 1, Duration.ofSeconds(6), Duration.ofSeconds(20), 1);
        }

        /** The options of {@code --quick}. */
        public static Options quick() {
            return new Options(1000, 1, Duration.ofMillis(1200), Duration.ofSeconds(2), 1);
        }
    }

    /**
     * One contender in one mode.
     *
     * @param loop the {@link FrameLoop#name} of the players' loop
     * @param latencyUs from when an input was due to when its own client stepped it, or with frames another player's
     * @param overheadUs the same, less the time from the server's receipt to the tick's scheduled close
     * @param cpuPercent of one core, for server and clients together
     * @param remoteCpuPercent the share of that on another host, if the server was there
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            String contender,
            String idle,
            String threading,
            @Nullable Integer fps,
            @Nullable String loop,
            Distribution latencyUs,
            Distribution overheadUs,
            double cpuPercent,
            @Nullable Double remoteCpuPercent,
            boolean valid,
            String problem)
            implements BenchResult {}

    /**
     * Runs each chosen row that this machine has the cores for.
     *
     * @throws java.io.UncheckedIOException if a server on another host cannot be reached
     */
    public static void run(Options options, Selection selection, BenchProgress<Row> progress) {
        run(options, selection, Runtime.getRuntime().availableProcessors(), progress);
    }

    static void run(Options options, Selection selection, int cores, BenchProgress<Row> progress) {
        Set<String> compiled = new HashSet<>();
        try {
            for (LatencyContender contender : CONTENDERS) {
                if (selection.contenders().stream().noneMatch(choice -> picks(choice, contender))) {
                    continue;
                }
                String reasonToSkip = reasonToSkip(contender, options, selection, cores);
                if (!reasonToSkip.isEmpty()) {
                    progress.onStage(label(contender) + ": left out, as " + reasonToSkip);
                    continue;
                }
                for (FrameLoop loop : FrameLoop.compared(options.fps())) {
                    progress.onStage(label(contender) + loop.suffix());
                    int factor = compiled.add(contender.name()) && !progress.isRepeat() ? FIRST_WARM_UP_FACTOR : 1;
                    LatencyTrial trial = new LatencyTrial(
                            contender, options, loop, options.warmUp().multipliedBy(factor));
                    progress.onRow(measure(trial, selection, progress));
                }
            }
        } catch (CancellationException e) {
            progress.onStage("cancelled");
        }
    }

    static String label(LatencyContender contender) {
        return String.join(", ", words(contender));
    }

    static Optional<LatencyContender> labelled(String label) {
        return CONTENDERS.stream().filter(each -> label(each).equals(label)).findAny();
    }

    private static String reasonToSkip(LatencyContender contender, Options options, Selection selection, int cores) {
        if (options.fps() > 0 && contender.idle() == Idle.SPIN) {
            return "a game sleeps between its frames";
        }
        if (options.fps() > 0 && contender instanceof KryoNetContender kryoNet && kryoNet.stepsInListener()) {
            return "it does not step in the game's frames";
        }
        int spinning = contender.spinningThreads(options.players())
                - (selection.server().isPresent() ? 1 : 0);
        if (spinning > cores) {
            return spinning + " threads would spin on " + cores + " cores";
        }
        return contender.usesUdp() || selection.link().isDirect() ? "" : "the link emulator carries only UDP";
    }

    private static Row measure(LatencyTrial trial, Selection selection, BenchProgress<Row> progress) {
        List<String> words = words(trial.contender());
        LatencyTrial.Result result;
        try {
            result = trial.run(selection, progress::isCancelled);
        } catch (TrialFailure | IOException e) {
            result = LatencyTrial.Result.failed(Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
        return new Row(
                words.get(0),
                words.get(1),
                words.get(2),
                trial.loop().rate(),
                trial.loop().name(),
                Distribution.of(result.inputs().latencyNs(), TimeUnit.MICROSECONDS),
                Distribution.of(result.inputs().overheadNs(), TimeUnit.MICROSECONDS),
                result.cpuPercent() + result.remoteCpuPercent(),
                selection.server().isPresent() ? Double.valueOf(result.remoteCpuPercent()) : null,
                result.problem().isEmpty(),
                result.problem());
    }

    private static boolean picks(String choice, LatencyContender contender) {
        List<String> wanted = List.of(choice.split(":", -1));
        return wanted.get(0).equals(contender.name()) && words(contender).containsAll(wanted);
    }

    private static List<String> words(LatencyContender contender) {
        return List.of(contender.name(), word(contender.idle()), word(contender.threading()));
    }

    private static String word(Enum<?> mode) {
        return mode.name().toLowerCase(Locale.ROOT);
    }
}
