package dev.tactus.bench.load;

import dev.tactus.Tactus;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.config.Settings;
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
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToLongFunction;

/**
 * Real clients, each with its own sockets, keys and simulation. One thread plays them all, and they share the engine's
 * network thread: an inline client would need a driver of its own, and a system call in every sweep.
 *
 * @param <S> the game's state
 */
public final class ClientLoadGenerator<S extends Simulation> implements LoadGenerator {
    /** The name of the thread that steps the clients. */
    public static final String THREAD = "swarm";

    /** A server limits the connections from one address that wait for admission. */
    private static final int JOINING_AT_ONCE = 24;

    /** The download of a real game's snapshot takes three more of those places. */
    private static final int DOWNLOADING_AT_ONCE = 8;

    /** Closing a client waits for its goodbye, which the others must not. */
    private static final int CLOSING_AT_ONCE = 64;

    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);
    private static final long MIN_PAUSE_NS = 50_000;

    /** A crowd behind one address has to queue. Whoever waits for the swarm has a limit of its own. */
    private static final Settings SETTINGS = Settings.defaults()
            .with(Settings.TIMEOUT_CONNECT, Duration.ofMinutes(2))
            .with(Settings.REPORT_DIRECTORY, Optional.empty());

    private final ExecutorService closer = Executors.newFixedThreadPool(CLOSING_AT_ONCE);
    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final List<LoadClient<S>> players = new ArrayList<>();
    private final LoadRecorder recorder = new LoadRecorder();
    private final Game<S> game;
    private final LoadPlan plan;
    private final Sampler<S> sampler;
    private final SplittableRandom random;
    private long names;
    private long nextLeaveNs;
    private boolean full;
    private boolean inputsStopped;
    private Totals marked = new Totals(0, 0, 0, 0);
    private Totals atEnd = marked;

    private record Totals(long atNs, long datagramsUp, long bytesUp, long bytesDown) {}

    /** Begins to join. */
    public ClientLoadGenerator(Game<S> game, LoadPlan plan) {
        this.game = game;
        this.plan = plan;
        random = new SplittableRandom(plan.seed() + plan.first());
        sampler = new Sampler<>(game, random.nextLong());
        tasks.start(THREAD, () -> {
            while (!tasks.isStopping()) {
                long startNs = System.nanoTime();
                pollClients(startNs);
                LockSupport.parkNanos(Math.max(MIN_PAUSE_NS, startNs + plan.pollIntervalNs() - System.nanoTime()));
            }
        });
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
        return recorder.close(
                atEnd.atNs(),
                atEnd.datagramsUp() - marked.datagramsUp(),
                atEnd.bytesUp() - marked.bytesUp(),
                atEnd.bytesDown() - marked.bytesDown());
    }

    @Override
    public void close() {
        tasks.stop();
        players.forEach(player -> closer.execute(player.client()::close));
        players.clear();
        closer.shutdown();
        try {
            closer.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean isSettled() {
        return players.stream()
                .allMatch(
                        player -> player.mayLeave() || player.client().status().isClosed());
    }

    private synchronized void pollClients(long nowNs) {
        int joining = 0;
        for (int place = 0; place < players.size(); place++) {
            LoadClient<S> player = players.get(place);
            player.cycle();
            joining += player.hasJoined() ? 0 : 1;
            if (!inputsStopped && (player.mayLeave() || player.client().status().isClosed())) {
                player.leave();
                closer.execute(player.client()::close);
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
        ClientOptions who = ClientOptions.named("player-" + (plan.first() + ++names))
                .asGuest()
                .withSettings(SETTINGS)
                .withRoom(plan.roomOf(place))
                .withJoinData(sampler.joinData());
        return new LoadClient<>(
                listener -> Tactus.join(BenchLoopback.name(plan.port()), game, who, listener),
                sampler,
                random.split(),
                recorder,
                System::nanoTime);
    }

    /** Of the present players, so traffic means something only if nobody leaves. */
    private Totals totals() {
        return new Totals(
                System.nanoTime(),
                sum(client -> client.count(Counter.PACKETS_SENT)),
                sum(client -> client.statistics().bytesUp()),
                sum(client -> client.statistics().bytesDown()));
    }

    private long sum(ToLongFunction<Client<S>> figure) {
        return players.stream().map(LoadClient::client).mapToLong(figure).sum();
    }
}
