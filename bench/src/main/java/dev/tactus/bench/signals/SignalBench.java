package dev.tactus.bench.signals;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.InputWriter;
import dev.tactus.bench.BenchProgress;
import dev.tactus.bench.BenchResult;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;

/**
 * Counts the bytes that reach Arena players who all move a cursor. The real server and clients play on the simulated
 * network, so the same seed gives the same match three times: without signals, with Arena's view, and with a view that
 * has no bounds.
 */
public final class SignalBench {
    private static final long FRAME_NS = 1_000_000_000 / 60;
    private static final Conditions LINK = Conditions.roundTrip(Duration.ofMillis(50));

    private SignalBench() {}

    /**
     * What to play.
     *
     * @param seed picks the world, the inputs and the cursors
     */
    public record Options(int players, int tickRate, Duration duration, long seed) {
        /** Refuses values out of range. */
        public Options {
            if (players < 2 || players > 256) {
                throw new IllegalArgumentException("This benchmark takes 2 to 256 players, not " + players);
            }
        }
    }

    /**
     * One way of passing signals on.
     *
     * @param audience {@code in-view} or {@code everybody}
     * @param signalBytesPerSecond what a client receives beyond what it does in the match without signals
     * @param signalsPerSecond the values that a client is told of
     */
    public record Row(
            String audience,
            int players,
            double signalBytesPerSecond,
            double signalsPerSecond,
            boolean valid,
            String problem)
            implements BenchResult {}

    private record Traffic(double bytesPerSecond, double signalsPerSecond, boolean valid) {}

    /** Wraps Arena, so that the benchmark can put every player in view of every other. */
    private record ArenaWithView(Arena arena, boolean unbounded) implements Simulation {
        @Override
        public void step(Tick tick) {
            arena.step(tick);
        }

        @Override
        public void save(StateWriter out) {
            arena.save(out);
        }

        @Override
        public void load(StateReader in) {
            arena.load(in);
        }

        @Override
        public boolean sees(int viewer, int sender) {
            return unbounded || arena.sees(viewer, sender);
        }
    }

    /** Plays the three matches. */
    public static void run(Options options, BenchProgress<Row> progress) {
        progress.onStage("without signals");
        Traffic quiet = play(options, false, false, progress);
        for (boolean unbounded : new boolean[] {false, true}) {
            String audience = unbounded ? "everybody" : "in-view";
            progress.onStage(audience);
            Traffic traffic = play(options, true, unbounded, progress);
            boolean valid = quiet.valid() && traffic.valid();
            if (!progress.isCancelled()) {
                progress.onRow(new Row(
                        audience,
                        options.players(),
                        traffic.bytesPerSecond() - quiet.bytesPerSecond(),
                        traffic.signalsPerSecond(),
                        valid,
                        valid ? "" : "a client dropped out or desynced"));
            }
        }
    }

    private static Traffic play(Options options, boolean signals, boolean unbounded, BenchProgress<Row> progress) {
        Game<ArenaWithView> game =
                Game.of("arena", 1, setup -> new ArenaWithView(ArenaGame.INSTANCE.create(setup), unbounded));
        SimulatedNetwork network = new SimulatedNetwork(options.seed());
        Settings settings = Settings.defaults()
                .with(Settings.SEED, Optional.of(options.seed()))
                .with(Settings.TICK_RATE, options.tickRate())
                .with(Settings.MAX_PLAYERS, options.players());
        network.server().host(game, ServerOptions.of(settings));
        long[] signalsReceived = {0};
        ClientListener<ArenaWithView> listener = new ClientListener<>() {
            @Override
            public void onSignal(int player, DirectBuffer value) {
                signalsReceived[0]++;
            }
        };
        List<Client<ArenaWithView>> clients = IntStream.range(0, options.players())
                .mapToObj(i -> network.newClient(LINK).join(game, ClientOptions.named("player " + i), listener))
                .toList();
        if (!network.runUntil(() -> areLive(clients), Duration.ofMinutes(1))) {
            return new Traffic(0, 0, false);
        }
        SplittableRandom random = new SplittableRandom(options.seed());
        playFrames(network, clients, signals, random, Duration.ofSeconds(1), progress);
        long before = bytesDown(clients);
        signalsReceived[0] = 0;
        playFrames(network, clients, signals, random, options.duration(), progress);
        double clientSeconds = options.players() * options.duration().toNanos() / 1e9;
        boolean agree = clients.stream().allMatch(client -> client.count(Counter.DESYNCS) == 0);
        return new Traffic(
                (bytesDown(clients) - before) / clientSeconds,
                signalsReceived[0] / clientSeconds,
                agree && areLive(clients));
    }

    /** In each frame every cursor moves, and one player in six turns. */
    private static void playFrames(
            SimulatedNetwork network,
            List<Client<ArenaWithView>> clients,
            boolean signals,
            SplittableRandom random,
            Duration duration,
            BenchProgress<Row> progress) {
        InputWriter writer = new InputWriter();
        for (long frame = 0; frame < duration.toNanos() / FRAME_NS && !progress.isCancelled(); frame++) {
            for (Client<ArenaWithView> client : clients) {
                if (random.nextInt(6) == 0) {
                    DirectBuffer walk = writer.walk(random.nextInt(3) - 1, random.nextInt(3) - 1);
                    client.hold(walk, 0, walk.capacity());
                }
                DirectBuffer point = writer.point(random.nextInt(1 << 15), random.nextInt(1 << 15));
                client.signal(point, 0, signals ? point.capacity() : 0);
            }
            network.runNs(FRAME_NS);
        }
    }

    private static boolean areLive(List<Client<ArenaWithView>> clients) {
        return clients.stream().allMatch(client -> client.status().isLive());
    }

    private static long bytesDown(List<Client<ArenaWithView>> clients) {
        return clients.stream()
                .mapToLong(client -> client.statistics().bytesDown())
                .sum();
    }
}
