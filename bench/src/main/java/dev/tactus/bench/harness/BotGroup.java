package dev.tactus.bench.harness;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.bot.ArenaBot;
import dev.tactus.arena.bot.BotListener;
import dev.tactus.arena.bot.BotPlan;
import dev.tactus.arena.bot.BotReport;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Arena bots with the shipped settings, each on a thread and sockets of its own. */
public final class BotGroup implements AutoCloseable {
    /** A server limits the connections from one address that wait for admission. */
    private static final int JOINING_AT_ONCE = 8;

    private final TaskGroup tasks;
    private final LatencySamples samples;
    private final FrameLoop loop;
    private final @Nullable KeyPressLatencies presses;
    private final List<ArenaBot> bots = new ArrayList<>();
    private final AtomicInteger joined = new AtomicInteger();
    private volatile long lastJoinedNs;

    /** An empty group. Its bots will add their latencies to {@code samples}. */
    public BotGroup(LatencySamples samples, BooleanSupplier cancelled) {
        this(samples, FrameLoop.NONE, null, cancelled);
    }

    /**
     * An empty group whose bots play in this loop. They are all the players of their match, if {@code presses} is
     * given.
     */
    public BotGroup(
            LatencySamples samples, FrameLoop loop, @Nullable KeyPressLatencies presses, BooleanSupplier cancelled) {
        this.samples = samples;
        this.loop = loop;
        this.presses = presses;
        this.tasks = new TaskGroup(cancelled);
    }

    /** Joins bots with consecutive seeds at a loopback port, and returns the time at which the last went live. */
    public long join(int port, int count, long seed, Duration limit) {
        int total = bots.size() + count;
        tasks.require(
                () -> {
                    bots.stream().filter(ArenaBot::isDone).findAny().ifPresent(bot -> {
                        throw new TrialFailure(problem(bot.report()));
                    });
                    while (bots.size() < total && bots.size() - joined.get() < JOINING_AT_ONCE) {
                        start(port, seed + bots.size());
                    }
                    return joined.get() == total;
                },
                limit,
                "Joining");
        return lastJoinedNs;
    }

    /** Blocks for this long while the bots play, and returns when that began and ended. */
    public TimeWindow play(Duration time) {
        long startNs = System.nanoTime();
        tasks.sleepUntil(startNs + time.toNanos());
        return new TimeWindow(startNs, System.nanoTime());
    }

    /** Lets the bots settle their inputs and leave, and returns what makes their figures invalid. */
    public String finish() {
        close();
        tasks.check();
        return problems(bots);
    }

    /** The problems that make a row invalid, from the reports of bots that have left. */
    public static String problems(List<ArenaBot> bots) {
        return RowProblems.all(bots.stream().map(bot -> problem(bot.report())).toArray(String[]::new));
    }

    @Override
    public void close() {
        bots.forEach(ArenaBot::stop);
        tasks.stop();
    }

    private void start(int port, long seed) {
        int number = bots.size();
        String name = "bot-" + (number + 1);
        BotEvents events = new BotEvents();
        ArenaBot bot = new ArenaBot(
                BotPlan.of(seed).warmingUpFor(Duration.ZERO),
                System::nanoTime,
                events,
                listener -> events.join(port, name, listener));
        bots.add(bot);
        tasks.start(name, loop.hasFrames() ? () -> playInFrames(bot, events.client(), number, seed) : bot::run);
    }

    private void playInFrames(ArenaBot bot, Client<Arena> client, int number, long seed) {
        FrameTimer timer = new FrameTimer(loop, number, seed, System.nanoTime());
        try (bot) {
            while (!bot.isDone()) {
                if (loop.paced()) {
                    client.awaitFrame(loop.fps());
                } else {
                    timer.sleep();
                }
                bot.work();
            }
        }
    }

    private static String problem(BotReport report) {
        if (report.status().isClosed() || !report.joined()) {
            return "a bot dropped out: " + report.status().message();
        }
        return RowProblems.all(
                RowProblems.desyncs(report.desyncs()),
                report.inputsLost() > 0 ? "a bot lost inputs" : "",
                report.hashChecks() == 0 ? "a bot checked no hash" : "");
    }

    private final class BotEvents implements BotListener {
        private @Nullable Client<Arena> client;

        Client<Arena> join(int port, String name, ClientListener<Arena> listener) {
            client = Tactus.join(
                    BenchLoopback.name(port),
                    ArenaGame.INSTANCE,
                    ClientOptions.named(name).withThrowawayKey(),
                    listener);
            return client;
        }

        Client<Arena> client() {
            return Objects.requireNonNull(client);
        }

        @Override
        public void onJoined(int player, long tick, int x, int y) {
            lastJoinedNs = System.nanoTime();
            joined.incrementAndGet();
        }

        @Override
        public void onTick(Tick tick) {
            if (presses != null) {
                presses.onStepped(client().player(), tick, System.nanoTime());
            }
        }

        @Override
        public void onLatency(long dueNs, long latencyNs) {
            samples.add(dueNs, latencyNs);
            if (presses != null) {
                presses.onApplied(client().player(), client().confirmedTick(), dueNs);
            }
        }
    }
}
