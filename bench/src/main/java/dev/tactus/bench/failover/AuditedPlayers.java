package dev.tactus.bench.failover;

import dev.tactus.bench.harness.ChecksumSimulation;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.game.Tick;
import dev.tactus.internal.connection.AeronClientPlatform;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The players of one room. Each sends a numbered command on every tick of the wall clock, whether or not a server is
 * there, and times the gaps between the ticks that it steps. One thread uses this, and each player has its own.
 */
public final class AuditedPlayers implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final CommandAudit audit = new CommandAudit();
    private final List<Player> players = new ArrayList<>();
    private final TaskGroup tasks;
    private final long periodNs;
    private volatile boolean sending = true;

    /**
     * Begins to join.
     *
     * @param route gives the address that is dialled in place of a server's, such as that of an emulated link
     */
    public AuditedPlayers(
            String address,
            String room,
            int count,
            int tickRate,
            UnaryOperator<String> route,
            BooleanSupplier cancelled) {
        tasks = new TaskGroup(cancelled);
        periodNs = 1_000_000_000L / tickRate;
        for (int i = 0; i < count; i++) {
            ClientOptions options = ClientOptions.named("p" + i).withRoom(room).withThrowawayKey();
            Player player = new Player();
            players.add(player);
            tasks.start("player", () -> player.run(address, options, route));
        }
    }

    /** Waits until every player has stepped some more ticks, and has had the commands applied that it has sent by now. */
    public void awaitPlay() {
        for (Player player : players) {
            long tick = player.tick;
            long sent = player.sent;
            tasks.require(
                    () -> player.tick > tick + 5 && player.applied >= Math.max(1, sent),
                    PATIENCE,
                    "going on with the match");
        }
    }

    /** The longest time between two ticks that any player has had since the last call. */
    public long takeLongestGapNs() {
        return players.stream()
                .mapToLong(player -> player.longestGapNs.getAndSet(0))
                .max()
                .orElse(0);
    }

    public long commandsSent() {
        return players.stream().mapToLong(player -> player.sent).sum();
    }

    /** Stops sending, waits for the last commands, and says what has gone wrong, or returns the empty string. */
    public String finish() {
        sending = false;
        tasks.await(() -> players.stream().allMatch(player -> player.applied == player.sent), PATIENCE);
        long missing = players.stream()
                .mapToLong(player -> player.sent - player.applied)
                .sum();
        long reloads = players.stream().mapToLong(player -> player.loads - 1).sum();
        return RowProblems.all(
                audit.problem(),
                missing == 0 ? "" : missing + " commands were never applied",
                reloads == 0 ? "" : "players needed " + reloads + " more snapshots");
    }

    @Override
    public void close() {
        tasks.close();
    }

    /** A platform that dials every server, even one that the client is sent on to, by way of a route. */
    private static ClientPlatform routed(ClientPlatform platform, UnaryOperator<String> route) {
        return (ClientPlatform) java.lang.reflect.Proxy.newProxyInstance(
                ClientPlatform.class.getClassLoader(),
                new Class<?>[] {ClientPlatform.class},
                (proxy, method, arguments) -> method.getName().equals("locate")
                        ? platform.locate(route.apply((String) arguments[0]))
                        : method.invoke(platform, arguments));
    }

    /** Only its own thread writes the volatile fields. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    private final class Player implements ClientListener<ChecksumSimulation> {
        final AtomicLong longestGapNs = new AtomicLong();
        private final CommandAudit.View view = audit.new View();
        private final UnsafeBuffer command = new UnsafeBuffer(new byte[Long.BYTES]);
        volatile long tick;
        volatile long sent;
        volatile long applied;
        volatile long loads;
        private long steppedNs;

        void run(String address, ClientOptions options, UnaryOperator<String> route) {
            ClientPlatform platform =
                    routed(AeronClientPlatform.create(route.apply(address), options.settings()), route);
            try (Client<ChecksumSimulation> client = Peers.join(platform, new ChecksumGame(), options, this)) {
                long dueNs = System.nanoTime();
                while (!tasks.isStopping()) {
                    client.await(dueNs - System.nanoTime());
                    client.poll();
                    if (client.status().isClosed()) {
                        throw new TrialFailure(client.status().message());
                    }
                    applied = view.lastOf(client.player());
                    for (; System.nanoTime() - dueNs >= 0; dueNs += periodNs) {
                        command.putLong(0, sent + 1);
                        if (sending
                                && (sent > 0 || client.status().isLive())
                                && client.send(command, 0, Long.BYTES) != Client.NOT_QUEUED) {
                            sent++;
                        }
                    }
                }
            }
        }

        @Override
        public void onLoad(ChecksumSimulation state) {
            loads++;
        }

        @Override
        public void onTick(ChecksumSimulation state, Tick stepped) {
            long nowNs = System.nanoTime();
            if (tick > 0) {
                longestGapNs.accumulateAndGet(nowNs - steppedNs, Math::max);
            }
            steppedNs = nowNs;
            view.onTick(stepped);
            tick = stepped.number();
        }
    }
}
