package dev.tactus.bench.load;

import dev.tactus.Tactus;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.TrialFailure;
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
public final class Swarm<S extends Simulation> implements Load {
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
    private final Crew crew = new Crew(() -> false);
    private final List<Player<S>> players = new ArrayList<>();
    private final Books books = new Books();
    private final Game<S> game;
    private final Cast cast;
    private final Sampler<S> sampler;
    private final SplittableRandom random;
    private long names;
    private long nextLeaveNs;
    private boolean full;
    private boolean resting;
    private Totals marked = new Totals(0, 0, 0, 0);
    private Totals rested = marked;

    private record Totals(long atNs, long datagramsUp, long bytesUp, long bytesDown) {}

    /** Begins to join. */
    public Swarm(Game<S> game, Cast cast) {
        this.game = game;
        this.cast = cast;
        random = new SplittableRandom(cast.seed() + cast.first());
        sampler = new Sampler<>(game, random.nextLong());
        crew.start(THREAD, () -> {
            while (!crew.isStopping()) {
                long startNs = System.nanoTime();
                sweep(startNs);
                LockSupport.parkNanos(Math.max(MIN_PAUSE_NS, startNs + cast.sweepNs() - System.nanoTime()));
            }
        });
    }

    /** A sentence for the developer, if the game accepted hardly any of the made-up inputs. */
    public synchronized Optional<String> warning() {
        return sampler.warning();
    }

    @Override
    public synchronized int live() {
        crew.check();
        if (!books.dropouts().isEmpty()) {
            throw new TrialFailure(books.dropouts());
        }
        return (int) players.stream().filter(Player::hasJoined).count();
    }

    @Override
    public synchronized void mark() {
        marked = totals();
        books.mark(marked.atNs());
    }

    @Override
    public synchronized void rest() {
        rested = totals();
        resting = true;
        players.forEach(Player::rest);
    }

    @Override
    public Tally finish() {
        crew.await(this::isSettled, DRAIN_LIMIT);
        crew.stop();
        crew.check();
        players.forEach(Player::leave);
        return books.close(
                rested.atNs(),
                rested.datagramsUp() - marked.datagramsUp(),
                rested.bytesUp() - marked.bytesUp(),
                rested.bytesDown() - marked.bytesDown());
    }

    @Override
    public void close() {
        crew.stop();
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

    private synchronized void sweep(long nowNs) {
        int joining = 0;
        for (int place = 0; place < players.size(); place++) {
            Player<S> player = players.get(place);
            player.cycle();
            joining += player.hasJoined() ? 0 : 1;
            if (!resting && (player.mayLeave() || player.client().status().isClosed())) {
                player.leave();
                closer.execute(player.client()::close);
                players.set(place, join(place));
            }
        }
        if (resting) {
            return;
        }
        int atOnce = game instanceof LightGame ? JOINING_AT_ONCE : DOWNLOADING_AT_ONCE;
        if (players.size() < cast.players() && joining < atOnce) {
            players.add(join(players.size()));
        } else if (!full && joining == 0) {
            full = true;
            nextLeaveNs = nowNs;
        } else if (full && cast.leavesPerSecond() > 0 && nowNs - nextLeaveNs >= 0) {
            players.get(random.nextInt(players.size())).rest();
            nextLeaveNs += (long) (1e9 / cast.leavesPerSecond());
        }
    }

    private Player<S> join(int place) {
        ClientOptions who = ClientOptions.named("player-" + (cast.first() + ++names))
                .asGuest()
                .withSettings(SETTINGS)
                .withRoom(cast.roomOf(place))
                .withJoinData(sampler.joinData());
        return new Player<>(
                listener -> Tactus.join(Loopback.name(cast.port()), game, who, listener),
                sampler,
                random.split(),
                books,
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
        return players.stream().map(Player::client).mapToLong(figure).sum();
    }
}
