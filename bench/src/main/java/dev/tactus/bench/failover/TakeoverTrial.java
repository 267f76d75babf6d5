package dev.tactus.bench.failover;

import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.internal.cluster.etcd.EtcdStore;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.match.Room;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Moves the main room and kills its primary, again and again, while its players send commands over slow links. */
final class TakeoverTrial implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Map<String, LinkEmulator> links = new HashMap<>();
    private final FailoverBench.Options options;
    private final ServerTrio servers;
    private final EtcdStore store;
    private final TaskGroup waits;
    private final AuditedPlayers players;
    private final Random random = new Random(1);

    /** Only the players' links are slow. The servers reach each other directly, as in one data centre. */
    TakeoverTrial(FailoverBench.Options options, ServerTrio servers, EtcdStore store, BooleanSupplier cancelled) {
        this.options = options;
        this.servers = servers;
        this.store = store;
        waits = new TaskGroup(cancelled);
        for (String address : servers.addresses()) {
            links.put(
                    address,
                    LinkEmulator.open(
                            BenchLoopback.address(0),
                            BenchLoopback.address(servers.port(address)),
                            EmulatedConditions.of(options.rttMs(), 0, 0),
                            1));
        }
        UnaryOperator<String> route = address -> links.containsKey(address)
                ? BenchLoopback.name(links.get(address).port())
                : address;
        players = new AuditedPlayers(
                servers.addresses().get(0), Room.MAIN, options.players(), options.tickRate(), route, cancelled);
    }

    /** Moves the room to its standby, and returns the longest gap of a player. */
    long move() {
        RoomRecord room = awaitCalm();
        store.set(
                RecordKind.MOVE.key(Room.MAIN),
                Objects.requireNonNull(room.standby()).address());
        return awaitTakeover(room);
    }

    /** Kills the room's primary, and returns the longest gap of a player. The server is then started again. */
    long kill() {
        RoomRecord room = awaitCalm();
        servers.kill(room.primary().address());
        long gapNs = awaitTakeover(room);
        servers.restart(room.primary().address());
        return gapNs;
    }

    AuditedPlayers players() {
        return players;
    }

    @Override
    public void close() {
        players.close();
        links.values().forEach(LinkEmulator::close);
    }

    /** Waits for a standby, and then for a random while, so that faults fall anywhere in a tick. */
    private RoomRecord awaitCalm() {
        waits.require(() -> main().filter(room -> room.standby() != null).isPresent(), PATIENCE, "finding a standby");
        players.awaitPlay();
        waits.sleepUntil(System.nanoTime() + options.calm().toNanos() + random.nextInt(100_000_000));
        waits.require(() -> main().filter(room -> room.standby() != null).isPresent(), PATIENCE, "finding a standby");
        RoomRecord room = main().orElseThrow();
        players.takeLongestGapNs();
        return room;
    }

    /** It leaves etcd and the processor alone for the first second, which is the one that is measured. */
    private long awaitTakeover(RoomRecord before) {
        waits.sleepUntil(System.nanoTime() + TimeUnit.SECONDS.toNanos(1));
        waits.require(
                () -> main().filter(room -> !room.primary().equals(before.primary()))
                        .isPresent(),
                PATIENCE,
                "a takeover");
        players.awaitPlay();
        return players.takeLongestGapNs();
    }

    private Optional<RoomRecord> main() {
        return Optional.ofNullable(store.read().room(Room.MAIN));
    }
}
