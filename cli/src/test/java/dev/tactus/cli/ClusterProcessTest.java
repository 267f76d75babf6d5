package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.failover.AuditedPlayers;
import dev.tactus.bench.failover.LocalEtcd;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.game.Game;
import dev.tactus.internal.cluster.etcd.EtcdStore;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.match.Room;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Three servers as processes, and real etcd. The players audit every command, and must never need a second snapshot. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has neither SIGTERM nor SIGSTOP")
class ClusterProcessTest extends EtcdFixture {
    private final List<Machine> machines = new ArrayList<>();
    private final Set<Integer> cutPorts = ConcurrentHashMap.newKeySet();
    private LocalEtcd etcd;
    private EtcdStore store;
    private AuditedPlayers players;

    /** A server whose UDP port and whose way to etcd can be cut. */
    private final class Machine {
        final UdpForwarder link;
        final List<TcpForwarder> ways = new ArrayList<>();
        final int port;
        CommandRun run;
        long pid;

        Machine() throws IOException {
            try (DatagramSocket free = new DatagramSocket(BenchLoopback.address(0))) {
                port = free.getLocalPort();
                link = closing(new UdpForwarder(port, cutPorts));
            }
            for (String endpoint : etcd.endpoints()) {
                ways.add(closing(new TcpForwarder(URI.create(endpoint).getPort())));
            }
            start();
        }

        String address() {
            return BenchLoopback.name(link.port());
        }

        void start() throws IOException {
            Files.writeString(directory.resolve(port + ".conf"), """
                    bind = "127.0.0.1"
                    port = %d
                    cluster.address = "%s"
                    cluster.etcd = %s
                    room.on-demand = true
                    save.file = world.save
                    """.formatted(
                            port,
                            address(),
                            ways.stream()
                                    .map(way -> '"' + BenchLoopback.name(way.port()) + '"')
                                    .toList()));
            List<ProcessHandle> before = ProcessHandle.current().children().toList();
            run = process("serve --json --metrics 0 --game-jar game.jar --config " + port + ".conf");
            pid = ProcessHandle.current()
                    .children()
                    .filter(child -> !before.contains(child))
                    .findAny()
                    .orElseThrow()
                    .pid();
        }

        void signal(String name) throws IOException {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start();
            assertThat(kill.onExit().join().exitValue()).isZero();
        }

        void setCut(boolean cut) {
            cutPorts.clear();
            if (cut) {
                cutPorts.add(port);
            }
            ways.forEach(way -> way.setCut(cut));
        }

        String get(String path) {
            try {
                return MonitoringClient.get(run, path).body();
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    @BeforeEach
    void startCluster() throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(directory.resolve("game.jar")))) {
            jar.putNextEntry(new JarEntry("META-INF/services/" + Game.class.getName()));
            jar.write(ChecksumGame.class.getName().getBytes(StandardCharsets.UTF_8));
        }
        etcd = startEtcd(3);
        store = closing(EtcdStore.connect(settingsOf(etcd.endpoints()), PATIENCE));
        while (machines.size() < 3) {
            machines.add(new Machine());
        }
        machines.forEach(machine -> machine.run.event("clusterJoined"));
        players = join(machines.get(2), Room.MAIN);
    }

    @Test
    void theMatchGoesOnThroughAKillAFreezeAndAPartition() throws IOException {
        Machine killed = protectedPrimary();
        killed.run.event("protected");
        etcd.kill(0);
        killed.run.kill();
        Machine successor = awaitTakeoverFrom(killed);
        assertThat(text(successor.run.event("tookOver"), "room")).isEqualTo(Room.MAIN);
        await("the metrics", () -> successor.get("/metrics").contains("tactus_takeovers_total 1.0"));
        killed.start();
        killed.run.event("clusterJoined");

        Machine frozen = protectedPrimary();
        frozen.signal("STOP");
        awaitTakeoverFrom(frozen);
        frozen.signal("CONT");
        awaitNoRooms(frozen);

        Machine cut = protectedPrimary();
        cut.setCut(true);
        awaitTakeoverFrom(cut);
        cut.setCut(false);
        awaitNoRooms(cut);

        assertThat(players.finish()).isEmpty();
        assertThat(machines)
                .allSatisfy(
                        machine -> assertThat(machine.run.events("fileError")).isEmpty());
    }

    @Test
    void theMatchesGoOnThroughAMoveARollingRestartAndTheLossOfEtcd() throws IOException {
        AuditedPlayers others = join(machines.get(0), "cave");
        String cluster = "cluster --json --set cluster.etcd=" + etcd.endpoints().get(0);
        String target = machines.get((machines.indexOf(protectedPrimary()) + 1) % machines.size())
                .address();
        CommandRun move = tactus(cluster + " --move main --to " + target).exitsWith(0);
        CommandRun listing = tactus(cluster).exitsWith(0);
        assertThat(listing.events("clusterServer")).hasSize(3);
        // On a busy machine a server can stall, and lose a room to its standby at any time.
        assertThat(pairs(listing.events("clusterRoom"), "room", "primary"))
                .containsOnlyKeys(Room.MAIN, "cave")
                .allSatisfy((room, primary) ->
                        assertThat(machines).extracting(Machine::address).contains(primary));
        assertThat(text(move.event("roomMoved"), "primary")).isEqualTo(target);

        machines.get(0).run.type("drain").event("commandAccepted");
        awaitNoRooms(machines.get(0));
        for (Machine machine : machines) {
            machine.run.stop().exitsWith(0);
            machine.start();
            machine.run.event("clusterJoined");
        }
        Machine primary = protectedPrimary();

        IntStream.range(0, 3).forEach(etcd::kill);
        await("health to show it", () -> primary.get("/health").contains("no room can open, move or be taken over"));
        players.awaitPlay();
        assertThat(join(machines.get(1), "cave").finish()).isEmpty();
        assertThat(primary.get("/metrics"))
                .contains("tactus_etcd_up 0.0", "tactus_healthy 1.0", "tactus_commit_seconds_count");

        IntStream.range(0, 3).forEach(etcd::start);
        await(
                "etcd's return",
                () -> machines.stream()
                        .allMatch(machine -> machine.get("/metrics").contains("tactus_etcd_up 1.0")));
        join(machines.get(1), "new");

        assertThat(players.finish()).isEmpty();
        assertThat(others.finish()).isEmpty();
    }

    private AuditedPlayers join(Machine entry, String room) {
        AuditedPlayers joined =
                closing(new AuditedPlayers(entry.address(), room, 2, 60, UnaryOperator.identity(), () -> false));
        joined.awaitPlay();
        return joined;
    }

    private Optional<RoomRecord> main() {
        return Optional.ofNullable(store.read().room(Room.MAIN));
    }

    private Machine primary() {
        String address = main().orElseThrow(() -> new AssertionError("The main room has closed." + logs()))
                .primary()
                .address();
        return machines.stream()
                .filter(machine -> machine.address().equals(address))
                .findAny()
                .orElseThrow();
    }

    private String logs() {
        return machines.stream()
                .map(machine -> "\n" + machine.address() + "\n"
                        + machine.run.out().replaceAll(".*\"hash\".*\n", "") + machine.run.err())
                .collect(Collectors.joining());
    }

    private Machine protectedPrimary() {
        await("a standby", () -> main().filter(room -> room.standby() != null).isPresent());
        players.awaitPlay();
        return primary();
    }

    private Machine awaitTakeoverFrom(Machine old) {
        await("a takeover", () -> !primary().equals(old));
        players.awaitPlay();
        return primary();
    }

    private void awaitNoRooms(Machine machine) {
        await("its rooms to go", () -> machine.get("/metrics").contains("tactus_rooms{phase=\"running\"} 0.0"));
    }
}
