package dev.tactus.bench.load;

import dev.tactus.Tactus;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.KeyPressLatencies;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.sample.Sampler;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Runs real clients, each with its own sockets, keys and simulation. One thread polls them all, and they share the
 * engine's network thread: an inline client would need its own Aeron driver, and a system call in every poll.
 *
 * @param <S> the game's state
 */
public final class ClientLoadGenerator<S extends Simulation> implements LoadGenerator {
    /** The name of the thread that steps the clients. */
    public static final String THREAD = "load-clients";

    /** A server limits the connections from one address that wait for admission. */
    static final int JOINING_AT_ONCE = 24;

    /** Lower for a real game, because each large snapshot counts as one more connection against that limit. */
    private static final int DOWNLOADING_AT_ONCE = 8;

    static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);

    private final ClientCloser closer = new ClientCloser();
    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final List<LoadClient<S>> players = new ArrayList<>();
    private final LoadRecorder recorder = new LoadRecorder();
    private final Game<S> game;
    private final LoadPlan plan;
    private final FrameLoop loop;
    private final KeyPressLatencies presses;
    private final Sampler<S> sampler;
    private final SplittableRandom random;
    private long names;
    private long nextLeaveNs;
    private boolean full;
    private boolean inputsStopped;
    private TrafficTotals marked = TrafficTotals.NONE;
    private TrafficTotals atEnd = marked;

    /** Begins to join. */
    public ClientLoadGenerator(Game<S> game, LoadPlan plan) {
        this(game, plan, FrameLoop.NONE);
    }

    /** Begins to join. If the loop has frames, the plan's players must be all those of one room, and stay. */
    public ClientLoadGenerator(Game<S> game, LoadPlan plan, FrameLoop loop) {
        this.game = game;
        this.loop = loop;
        presses = new KeyPressLatencies(plan.players());
        this.plan = plan;
        random = new SplittableRandom(plan.seed());
        sampler = new Sampler<>(game, random.nextLong());
        tasks.start(THREAD, () -> {
            while (!tasks.isStopping()) {
                long startNs = System.nanoTime();
                pollClients(startNs);
                plan.pauseAfter(startNs);
            }
        });
        if (loop.hasFrames()) {
            IntStream.range(0, plan.players()).forEach(place -> tasks.start(THREAD, () -> playInFrames(place)));
        }
    }

    /** With frames, the latencies from the key presses since {@link #mark} to another player's step. */
    public synchronized Histogram keyPressLatencyNs() {
        return presses.pressedIn(new TimeWindow(marked.atNs(), atEnd.atNs()));
    }

    /** A sentence for the developer, if the game accepted hardly any of the made-up inputs. */
    public synchronized Optional<String> warning() {
        return sampler.warning();
    }

    @Override
    public synchronized int live() {
        tasks.check();
        if (!recorder.dropouts().isEmpty()) {
            throw new TrialFailure(recorder.dropouts());
        }
        return (int) players.stream().filter(LoadClient::hasJoined).count();
    }

    @Override
    public synchronized void mark() {
        marked = totals();
        recorder.mark(marked.atNs());
    }

    @Override
    public synchronized void stopInputs() {
        atEnd = totals();
        inputsStopped = true;
        players.forEach(LoadClient::stopInputs);
    }

    @Override
    public LoadResult finish() {
        tasks.await(this::isSettled, DRAIN_LIMIT);
        tasks.stop();
        tasks.check();
        players.forEach(LoadClient::leave);
        return recorder.close(marked, atEnd);
    }

    @Override
    public void close() {
        tasks.stop();
        players.forEach(player -> closer.add(player.client()::close));
        players.clear();
        closer.close();
    }

    private synchronized boolean isSettled() {
        return players.stream()
                .allMatch(
                        player -> player.mayLeave() || player.client().status().isClosed());
    }

    /** Each player waits for their frames on a thread of their own, but only one plays a frame at a time. */
    private void playInFrames(int place) {
        FrameTimer timer = new FrameTimer(loop, place, plan.seed(), System.nanoTime());
        while (!tasks.isStopping()) {
            Client<S> client = playFrame(place);
            if (client != null && loop.paced()) {
                client.awaitFrame(loop.fps());
            } else {
                timer.sleep();
            }
        }
    }

    /** Returns the client that played, or null if none has this place yet. */
    private synchronized @Nullable Client<S> playFrame(int place) {
        if (place >= players.size()) {
            return null;
        }
        players.get(place).frame();
        return players.get(place).client();
    }

    private synchronized void pollClients(long nowNs) {
        int joining = 0;
        for (int place = 0; place < players.size(); place++) {
            LoadClient<S> player = players.get(place);
            if (!loop.hasFrames()) {
                player.cycle();
            }
            joining += player.hasJoined() ? 0 : 1;
            if (!inputsStopped && (player.mayLeave() || player.client().status().isClosed())) {
                player.leave();
                closer.add(player.client()::close);
                players.set(place, join(place));
            }
        }
        if (inputsStopped) {
            return;
        }
        int atOnce = game instanceof ChecksumGame ? JOINING_AT_ONCE : DOWNLOADING_AT_ONCE;
        if (players.size() < plan.players() && joining < atOnce) {
            players.add(join(players.size()));
        } else if (!full && joining == 0) {
            full = true;
            nextLeaveNs = nowNs;
        } else if (full && plan.leavesPerSecond() > 0 && nowNs - nextLeaveNs >= 0) {
            players.get(random.nextInt(players.size())).stopInputs();
            nextLeaveNs += (long) (1e9 / plan.leavesPerSecond());
        }
    }

    private LoadClient<S> join(int place) {
        ClientOptions who = plan.options("player-" + ++names, place).withJoinData(sampler.joinData());
        LoadClient<S> player = new LoadClient<>(
                listener -> Tactus.join(BenchLoopback.name(plan.port()), game, who, listener),
                sampler,
                random.split(),
                recorder,
                System::nanoTime);
        if (loop.hasFrames()) {
            player.reportTo(presses);
        }
        return player;
    }

    /** Sums over the current clients only, so the traffic is right only if nobody left. */
    private TrafficTotals totals() {
        return TrafficTotals.of(
                players,
                player -> player.client().count(Counter.PACKETS_SENT),
                player -> player.client().statistics());
    }
}
