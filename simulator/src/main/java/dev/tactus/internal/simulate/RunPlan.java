package dev.tactus.internal.simulate;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.wire.CounterOrigin;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The players, settings and kinds of fault that a seed picks. A run has only some kinds of fault, because frequent
 * faults of one kind can hide a bug that needs another kind to last. Large and fast matches take longest to simulate,
 * so they are picked rarely.
 *
 * <p>A run has 1 to 16 players, and a tick rate from 1 to 1,000. In half the runs the tick, input, stream and packet
 * numbers start just below 2^16, 2^31 or 2^32. A third have a lobby, and a third several players on some clients.
 */
final class RunPlan {
    /** No outage of a run lasts this long, so nobody may lose their seat. */
    private static final Duration LONG_GRACE = ofSeconds(90);

    private static final int[] TICK_RATES = {1, 5, 10, 20, 30, 60, 128, 1000};
    private static final int[] TICK_RATE_WEIGHTS = {6, 36, 56, 52, 24, 20, 5, 1};
    private static final int[] SLOWER_TICK_RATE_WEIGHTS = {20, 130, 130, 80, 24, 12, 3, 1};
    private static final int[] ROOMS = {1, 2, 3};
    private static final int[] ROOM_WEIGHTS = {4, 5, 1};
    private static final int[] PLAYERS = {1, 2, 3, 4, 8, 16};
    private static final int[] PLAYER_WEIGHTS = {10, 100, 56, 26, 7, 1};

    private static final Set<Fault> OF_ANY_RUN = EnumSet.range(Fault.LOSS, Fault.LOCAL_PLAYER);
    private static final Set<Fault> OF_PATHS = EnumSet.range(Fault.RELAY_OUTAGE, Fault.ROUTER_RESTART);
    private static final Set<Fault> OF_HOSTS = EnumSet.range(Fault.HOST_QUIT, Fault.SUCCESSOR_KILL);
    private static final Set<Fault> OF_CLUSTERS = EnumSet.range(Fault.SERVER_KILL, Fault.LOST_ANSWER);

    final RunKind kind;

    /** How many rooms it has. Each has the planned players and faults. */
    final int rooms;

    /** Whether clients join by an invite code. */
    final boolean hasInvite;

    final SplittableRandom random;
    final int tickRate;
    final int players;
    final int terrainBytes;
    final boolean shortGrace;
    final Settings server;
    final CounterOrigin origin;

    private final Set<Fault> enabled = EnumSet.noneOf(Fault.class);
    private int fastestLaterRate;

    RunPlan(long seed) {
        random = new SplittableRandom(seed);
        kind = RunKind.of(seed);
        hasInvite = kind == RunKind.INVITE || (kind == RunKind.MIGRATION && !oneIn(3));
        tickRate = pick(TICK_RATES, kind == RunKind.SERVER ? TICK_RATE_WEIGHTS : SLOWER_TICK_RATE_WEIGHTS);
        int picked = Math.min(pick(PLAYERS, PLAYER_WEIGHTS), tickRate == 1000 ? 3 : Integer.MAX_VALUE);
        // A host that changes twice needs two successors, and somebody to follow them.
        players = switch (kind) {
            case SERVER -> picked;
            case INVITE -> Math.min(picked, 4);
            case MIGRATION -> Math.min(picked + 1, 4);
            case CLUSTER -> Math.min(picked, 2);
        };
        rooms = kind == RunKind.CLUSTER && tickRate < 100 ? pick(ROOMS, ROOM_WEIGHTS) : 1;
        for (Fault fault : Fault.values()) {
            if (isPossible(fault) && oneIn(rarity(fault))) {
                enabled.add(fault);
            }
        }
        if (has(Fault.SERVER_RESTART) || has(Fault.DOUBLE_KILL)) {
            // A match that has ended cannot be loaded.
            enabled.remove(Fault.NEW_MATCH);
        }
        terrainBytes = has(Fault.LARGE_WORLD) ? random.nextInt(130 << 10, 200 << 10) : random.nextInt(1, 4096);
        shortGrace = oneIn(4) && !kind.hasTakeovers();
        server = Settings.defaults()
                .with(Settings.TICK_RATE, tickRate)
                .with(Settings.MAX_PLAYERS, 64)
                .with(Settings.MAX_SPECTATORS, 64)
                .with(Settings.MIN_PLAYERS, oneIn(8) && !has(Fault.SERVER_RESTART) ? 1 : 0)
                .with(Settings.LOBBY_ENABLED, has(Fault.LOBBY))
                // A rematch would have the parameters of the last match, and a run tells its matches by those.
                .with(Settings.LOBBY_AUTO_START, !has(Fault.NEW_MATCH))
                .with(Settings.REPORT_DIRECTORY, Optional.empty())
                .with(Settings.HASH_INTERVAL, random.nextInt(1, 2 * tickRate + 1))
                .with(Settings.INPUT_DELAY, has(Fault.INPUT_DELAY) ? millis(1, 300) : Duration.ZERO)
                .with(Settings.INPUT_MAX_PER_TICK, tickRate >= 20 && oneIn(3) ? random.nextInt(2, 16) : 64)
                .with(Settings.INPUT_MAX_BYTES_PER_TICK, tickRate >= 20 ? 1024 : 16 << 10)
                .with(Settings.TIMEOUT_SEAT, shortGrace ? millis(2000, 6000) : LONG_GRACE)
                .with(Settings.HISTORY_SIZE, 256 << 10)
                .with(Settings.SNAPSHOT_MAX_TRANSFERS, random.nextInt(1, 5))
                .with(Settings.THREADING, oneIn(3) ? Threading.INLINE : Threading.BACKGROUND);
        // A server of a cluster always starts its counters at zero.
        origin = oneIn(2) || kind == RunKind.CLUSTER
                ? CounterOrigin.ZERO
                : new CounterOrigin(
                        justBelowOverflow(100), justBelowOverflow(50), justBelowOverflow(2000), justBelowOverflow(300));
    }

    boolean has(Fault fault) {
        return enabled.contains(fault);
    }

    boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The faults of paths that the run has. */
    List<Fault> pathFaults() {
        return OF_PATHS.stream().filter(this::has).toList();
    }

    /** The faults that the run has for its {@link RoomHost} to inject. */
    List<Fault> hostFaults() {
        return Stream.concat(OF_HOSTS.stream(), OF_CLUSTERS.stream())
                .filter(fault -> has(fault) && fault != Fault.SUCCESSOR_KILL)
                .toList();
    }

    Duration millis(int least, int most) {
        return Duration.ofNanos(random.nextLong(least * 1_000_000L, most * 1_000_000L));
    }

    /** Another rate, at which the input budgets still let through what the players send. */
    int nextTickRate() {
        int rate = tickRate >= 20 ? random.nextInt(20, oneIn(8) ? 300 : 70) : random.nextInt(1, 40);
        fastestLaterRate = Math.max(fastestLaterRate, rate);
        return rate;
    }

    /** The highest tick rate that it has given so far. */
    int fastestRate() {
        return Math.max(tickRate, fastestLaterRate);
    }

    Settings nextClient() {
        return Settings.defaults()
                .with(Settings.TIMEOUT_CONNECT, LONG_GRACE)
                .with(Settings.REPORT_DIRECTORY, Optional.empty())
                .with(Settings.PREDICTION_ENABLED, has(Fault.PREDICTION) && !oneIn(3))
                .with(Settings.PREDICTION_WINDOW, millis(10, 1000))
                .with(Settings.PLAYOUT, has(Fault.SMOOTH_PLAYOUT) && oneIn(2) ? Playout.SMOOTH : Playout.IMMEDIATE)
                .with(Settings.THREADING, oneIn(3) ? Threading.INLINE : Threading.BACKGROUND);
    }

    /** How many players a new client has beyond its first. Only the first few have any, so that the room does not fill up. */
    int nextFurtherPlayers(int earlierClients) {
        return has(Fault.LOCAL_PLAYER) && earlierClients < 6 ? random.nextInt(3) : 0;
    }

    /** One direction of a link without faults. */
    Conditions nextCleanRoute() {
        return Conditions.PERFECT.withDelay(millis(0, oneIn(6) ? 200 : 50));
    }

    Conditions withFaults(Conditions clean) {
        Conditions faulty = clean.withJitter(millis(0, oneIn(4) ? 60 : 8));
        faulty = faulty.withLoss(oneIn(4) ? 0 : random.nextDouble(oneIn(3) ? 0.3 : 0.08));
        if (has(Fault.BURST)) {
            faulty = faulty.withBursts(millis(2000, 8000), ofMillis(random.nextInt(20, 300)));
        }
        if (has(Fault.DUPLICATE)) {
            faulty = faulty.withDuplication(random.nextDouble(0.1));
        }
        return has(Fault.REORDER) ? faulty.withReordering(random.nextDouble(0.2), millis(1, 200)) : faulty;
    }

    private boolean isPossible(Fault fault) {
        if (fault == Fault.SERVER_RESTART) {
            return !kind.hasTakeovers();
        } else if (fault == Fault.NEW_MATCH) {
            // A match that has ended does not pass to a successor.
            return kind != RunKind.MIGRATION;
        }
        return OF_ANY_RUN.contains(fault)
                || (hasInvite && OF_PATHS.contains(fault))
                || (kind == RunKind.MIGRATION && OF_HOSTS.contains(fault))
                || (kind == RunKind.CLUSTER && OF_CLUSTERS.contains(fault));
    }

    private static int rarity(Fault fault) {
        return switch (fault) {
            case LARGE_WORLD, HISTORY_OVERRUN -> 16;
            case SERVER_RESTART -> 5;
            case DOUBLE_KILL -> 4;
            case LOBBY, LOCAL_PLAYER -> 3;
            default -> 2;
        };
    }

    /** A starting value for a counter, at most {@code most} below 2^16, 2^31 or 2^32. */
    private long justBelowOverflow(int most) {
        int[] bits = {16, 31, 32};
        return (1L << bits[random.nextInt(bits.length)]) - random.nextInt(1, most);
    }

    private int pick(int[] values, int[] weights) {
        int total = 0;
        for (int weight : weights) {
            total += weight;
        }
        int index = 0;
        for (int left = random.nextInt(total); left >= weights[index]; index++) {
            left -= weights[index];
        }
        return values[index];
    }
}
