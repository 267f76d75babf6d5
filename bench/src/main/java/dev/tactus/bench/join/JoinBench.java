package dev.tactus.bench.join;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.Progress;
import dev.tactus.bench.Result;
import dev.tactus.bench.relay.Conditions;
import dev.tactus.bench.relay.Relay;
import dev.tactus.bench.rig.BotTeam;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.Problems;
import dev.tactus.bench.rig.Ranges;
import dev.tactus.bench.rig.Samples;
import dev.tactus.bench.rig.TickLog;
import dev.tactus.bench.rig.TrialFailure;
import dev.tactus.bench.rig.Window;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** One bot joins a large Arena through a bad link of its own, while others play on a perfect one. */
public final class JoinBench {
    private static final Duration WARM_UP = Duration.ofSeconds(1);

    /** Long enough for a hash check, which proves that the joiner got the right world. */
    private static final Duration AFTERWARDS = Duration.ofMillis(1500);

    private JoinBench() {}

    /**
     * One world and the joiner's link.
     *
     * @param stateBytes incompressible terrain, on top of Arena's own state
     * @param lossPercent in each direction
     * @param bitsPerSecond in each direction, or 0 for no limit
     */
    public record Case(int stateBytes, int rttMs, double lossPercent, long bitsPerSecond) {
        /** Refuses values out of range. */
        public Case {
            Ranges.check("The state's size in bytes", stateBytes, 0, ArenaGame.MAX_MAP_BYTES);
            Ranges.check("The round trip in ms", rttMs, 0, 2000);
            Ranges.percent("The loss", lossPercent);
            Ranges.check("The rate in bits a second", bitsPerSecond, 0, 100_000_000_000L);
        }

        /** When to give up: after four times what the line needs, or at 1 MB/s, and within the hour. */
        private Duration limit() {
            long bytesPerSecond = bitsPerSecond == 0 ? 1_000_000 : Math.min(1_000_000, bitsPerSecond / 32 + 1);
            return Duration.ofSeconds(Math.min(3600, 30 + stateBytes / bytesPerSecond));
        }
    }

    /**
     * What to measure.
     *
     * @param players who are already in the match
     * @param before how long their latency is measured before the join
     * @param seed picks the world, the inputs and the losses
     */
    public record Options(int tickRate, int players, List<Case> cases, Duration before, long seed) {
        private static final List<Case> CASES =
                List.of(new Case(16 << 20, 50, 2, 0), new Case(1 << 20, 50, 0, 1_000_000));

        /** Refuses values out of range. */
        public Options {
            Ranges.tickRate(tickRate);
            Ranges.check("The number of players", players, 1, 256);
            Ranges.time("The time before the join", before, 1);
            cases = List.copyOf(cases);
        }

        /** For figures to quote. */
        public static Options full() {
            return new Options(60, 8, CASES, Duration.ofSeconds(15), 1);
        }

        /** For a first look. */
        public static Options quick() {
            return new Options(60, 4, CASES, Duration.ofSeconds(2), 1);
        }
    }

    /**
     * One case.
     *
     * @param seconds from the call to join until the joiner is live
     * @param othersBeforeMs the other players' input latency before that
     * @param othersDuringMs and meanwhile
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            int stateBytes,
            int rttMs,
            double lossPercent,
            long bitsPerSecond,
            double seconds,
            Distribution othersBeforeMs,
            Distribution othersDuringMs,
            boolean valid,
            String problem)
            implements Result {}

    /** Runs each case. */
    public static void run(Options options, Progress<Row> progress) {
        for (Case world : options.cases()) {
            progress.onStage(world.stateBytes() + " bytes, " + world.rttMs() + " ms, " + world.lossPercent() + "% loss"
                    + (world.bitsPerSecond() == 0 ? "" : ", " + world.bitsPerSecond() + " bit/s"));
            try {
                progress.onRow(measure(options, world, progress));
            } catch (TrialFailure e) {
                progress.onRow(row(world, 0, Distribution.EMPTY, Distribution.EMPTY, e.problem()));
            } catch (CancellationException e) {
                progress.onStage("cancelled");
                return;
            }
        }
    }

    private static Row measure(Options options, Case world, Progress<Row> progress) {
        Duration othersLimit = world.limit().multipliedBy(2);
        Duration longest =
                othersLimit.plus(options.before()).plus(world.limit()).plusSeconds(10);
        TickLog ticks = new TickLog(options.tickRate(), longest, System::nanoTime);
        ServerOptions hosting = ServerOptions.of(
                        Loopback.server(options.tickRate(), options.players() + 1, options.seed()))
                .withParameters(ArenaGame.parameters(world.stateBytes()))
                .withProbe(ticks);
        Conditions link = Conditions.of(world.rttMs(), world.lossPercent(), world.bitsPerSecond());
        Samples samples = new Samples();
        Window before;
        Window during;
        String problem;
        try (Server<Arena> server = Tactus.host(ArenaGame.INSTANCE, hosting);
                Relay relay = Relay.open(Loopback.address(0), Loopback.address(server.port()), link, options.seed());
                BotTeam others = new BotTeam(samples, progress::isCancelled);
                BotTeam joiner = new BotTeam(new Samples(), progress::isCancelled)) {
            others.join(server.port(), options.players(), options.seed(), othersLimit);
            others.play(WARM_UP);
            before = others.play(options.before());
            long startNs = System.nanoTime();
            during = new Window(startNs, joiner.join(relay.port(), 1, options.seed() - 1, world.limit()));
            joiner.play(AFTERWARDS);
            problem = Problems.all(
                    joiner.finish(),
                    others.finish(),
                    Problems.count(relay.traffic().overloaded(), "datagrams that the relay could not carry"));
            relay.check();
        }
        return row(
                world,
                during.seconds(),
                Distribution.of(samples.dueIn(before), TimeUnit.MILLISECONDS),
                Distribution.of(samples.dueIn(during), TimeUnit.MILLISECONDS),
                Problems.all(problem, ticks.rateProblem(new Window(before.startNs(), during.endNs()))));
    }

    private static Row row(Case world, double seconds, Distribution before, Distribution during, String problem) {
        return new Row(
                world.stateBytes(),
                world.rttMs(),
                world.lossPercent(),
                world.bitsPerSecond(),
                seconds,
                before,
                during,
                problem.isEmpty(),
                problem);
    }
}
