package dev.tactus.bench.failover;

import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.process.ClusterProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.HdrHistogram.Histogram;

/** Plays rooms on three servers without a fault, and measures the servers. */
final class SteadyTrial implements AutoCloseable {
    /**
     * One stretch of play.
     *
     * @param cpuPercent of one core, for the three servers together
     */
    record Reading(double cpuPercent, Histogram latenessNs, double etcdRequestsPerSecond) {}

    private final List<AuditedPlayers> rooms = new ArrayList<>();
    private final FailoverBench.Options options;
    private final ServerTrio servers;
    private final LocalEtcd etcd;
    private final BooleanSupplier cancelled;

    SteadyTrial(FailoverBench.Options options, ServerTrio servers, LocalEtcd etcd, BooleanSupplier cancelled) {
        this.options = options;
        this.servers = servers;
        this.etcd = etcd;
        this.cancelled = cancelled;
    }

    /** Opens rooms on the servers in turn, until there are this many. */
    void growTo(int count) {
        while (rooms.size() < count) {
            String address = servers.addresses().get(rooms.size() % ServerTrio.SERVERS);
            String name = "room-" + rooms.size();
            servers.at(address).openRoom(name);
            AuditedPlayers players = new AuditedPlayers(
                    address, name, options.players(), options.tickRate(), UnaryOperator.identity(), cancelled);
            rooms.add(players);
            players.awaitPlay();
        }
    }

    Reading measure(Duration warmUp, Duration length) {
        TaskGroup waits = new TaskGroup(cancelled);
        waits.sleepUntil(System.nanoTime() + warmUp.toNanos());
        long requests = etcd.requests();
        long startNs = System.nanoTime();
        servers.addresses().forEach(address -> servers.at(address).mark());
        waits.sleepUntil(startNs + length.toNanos());
        double cpuPercent = 0;
        Histogram latenessNs = new Histogram(3);
        for (String address : servers.addresses()) {
            ClusterProcess.Usage usage = servers.at(address).usage();
            cpuPercent += usage.cpuPercent();
            latenessNs.add(usage.latenessNs());
        }
        double seconds = (System.nanoTime() - startNs) / 1e9;
        return new Reading(cpuPercent, latenessNs, (etcd.requests() - requests) / seconds);
    }

    /** What went wrong in any room, or the empty string. */
    String finish() {
        return RowProblems.all(rooms.stream().map(AuditedPlayers::finish).toArray(String[]::new));
    }

    @Override
    public void close() {
        rooms.forEach(AuditedPlayers::close);
    }
}
