package dev.tactus.bench.tune;

import dev.tactus.Tactus;
import dev.tactus.bench.Distribution;
import dev.tactus.bench.Progress;
import dev.tactus.bench.Result;
import dev.tactus.bench.load.Cast;
import dev.tactus.bench.load.Swarm;
import dev.tactus.bench.load.Tally;
import dev.tactus.bench.relay.Conditions;
import dev.tactus.bench.relay.Relay;
import dev.tactus.bench.relay.Traffic;
import dev.tactus.bench.rig.Cpu;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.Problems;
import dev.tactus.bench.rig.Ranges;
import dev.tactus.bench.rig.TickMeter;
import dev.tactus.bench.rig.TrialFailure;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Plays a game with made-up inputs through the relay, at one tick rate after another, all in this process. */
public final class TuneBench {
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(60);
    private static final long SWEEP_NS = 500_000;

    /** The first rate also has to get the code compiled. */
    private static final int FIRST_WARM_UP_FACTOR = 4;

    private TuneBench() {}

    /**
     * What to try.
     *
     * @param hosting the game's match parameters
     * @param warmUp from when the last player has joined, and four times as long at the first rate
     * @param duration at each rate
     */
    public record Options(
            Game<?> game,
            ServerOptions hosting,
            int players,
            List<Integer> tickRates,
            Conditions link,
            Duration warmUp,
            Duration duration,
            long seed) {
        /** Refuses values out of range. */
        public Options {
            Ranges.check("The number of players", players, 1, 256);
            Ranges.check("The number of tick rates", tickRates.size(), 1, 32);
            tickRates.forEach(Ranges::tickRate);
            Ranges.time("The warm-up", warmUp, 0);
            Ranges.time("The duration", duration, 1);
        }
    }

    /**
     * One tick rate.
     *
     * @param latencyMs from when an input was due to when its own client stepped it in confirmed state
     * @param downBytesPerSecond for each client, with UDP and IP headers, lost or not
     * @param upBytesPerSecond likewise
     * @param serverCpuPercent of one core, for the server's network and simulation
     * @param clientCpuPercent of one core, for one client's
     * @param problem why the row is invalid, or empty
     */
    public record Row(
            int tickRate,
            int players,
            Distribution latencyMs,
            long downBytesPerSecond,
            long upBytesPerSecond,
            double serverCpuPercent,
            double clientCpuPercent,
            boolean valid,
            String problem)
            implements Result {}

    /**
     * Tries each rate, the highest first, since that gets the code compiled soonest.
     *
     * @param onWarning hears if the made-up inputs hardly played the game
     */
    public static void run(Options options, Consumer<String> onWarning, Progress<Row> progress) {
        Duration warmUp = options.warmUp().multipliedBy(progress.isRepeat() ? 1 : FIRST_WARM_UP_FACTOR);
        for (int tickRate :
                options.tickRates().stream().distinct().sorted((a, b) -> b - a).toList()) {
            progress.onStage(tickRate + " ticks a second");
            try {
                progress.onRow(measure(options, tickRate, warmUp, onWarning, new Crew(progress::isCancelled)));
            } catch (TrialFailure e) {
                progress.onRow(
                        new Row(tickRate, options.players(), Distribution.EMPTY, 0, 0, 0, 0, false, e.problem()));
            } catch (CancellationException e) {
                progress.onStage("cancelled");
                return;
            }
            warmUp = options.warmUp();
        }
    }

    private static Row measure(Options options, int tickRate, Duration warmUp, Consumer<String> onWarning, Crew waits) {
        int players = options.players();
        TickMeter ticks = new TickMeter(System::nanoTime);
        Settings settings =
                Loopback.server(tickRate, players, options.seed()).with(Settings.REPORT_DIRECTORY, Optional.empty());
        try (Server<?> server = Tactus.host(
                        options.game(), options.hosting().withSettings(settings).withProbe(ticks));
                Relay relay = Relay.open(
                        Loopback.address(0), Loopback.address(server.port()), options.link(), options.seed());
                Swarm<?> swarm = new Swarm<>(
                        options.game(), new Cast(relay.port(), 0, players, 1, SWEEP_NS, 0, options.seed()))) {
            waits.require(() -> swarm.live() == players, JOIN_LIMIT, "Joining");
            waits.sleepUntil(System.nanoTime() + warmUp.toNanos());
            Cpu cpuBefore = Cpu.now();
            Traffic before = relay.traffic();
            swarm.mark();
            ticks.mark();
            waits.sleepUntil(System.nanoTime() + options.duration().toNanos());
            if (server.room().phase() == Room.Phase.ENDED) {
                throw new TrialFailure("the game ended its match before the row was over; try fewer --seconds");
            }
            String rate = ticks.read(1, tickRate).rateProblem();
            Traffic after = relay.traffic();
            Cpu cpu = Cpu.now().since(cpuBefore);
            swarm.rest();
            server.poll();
            Tally tally = swarm.finish();
            relay.check();
            swarm.warning().ifPresent(onWarning);
            String problem = Problems.all(
                    tally.problem(),
                    rate,
                    Problems.count(after.overloaded(), "datagrams that the relay could not carry"));
            double clientSeconds = cpu.wallNs() / 1e9 * players;
            return new Row(
                    tickRate,
                    players,
                    Distribution.of(tally.latencyNs(), TimeUnit.MILLISECONDS),
                    Math.round((after.downBytes() - before.downBytes()) / clientSeconds),
                    Math.round((after.upBytes() - before.upBytes()) / clientSeconds),
                    cpu.threadsPercent(thread -> thread.startsWith("tactus-") && !isClients(thread)),
                    cpu.threadsPercent(TuneBench::isClients) / players,
                    problem.isEmpty(),
                    problem);
        }
    }

    private static boolean isClients(String thread) {
        return thread.equals(Swarm.THREAD) || thread.equals("tactus-client");
    }
}
