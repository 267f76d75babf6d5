package dev.tactus.internal.prometheus;

import dev.tactus.internal.monitor.BucketHistogram;
import dev.tactus.internal.monitor.ClusterFigures;
import dev.tactus.internal.monitor.HealthCheck;
import dev.tactus.internal.monitor.RoomOccupancy;
import dev.tactus.internal.monitor.ServerFigures;
import dev.tactus.internal.text.Phrases;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Reads a server's figures when they are scraped, so the ticks do no work for them. */
final class MetricsCollector implements MultiCollector {
    private static final String PREFIX = "tactus_";
    private static final Set<Counter> OF_CLIENTS =
            EnumSet.of(Counter.WRONG_SERVER_KEYS, Counter.HASH_CHECKS, Counter.REPAIRS, Counter.ROLLBACKS);

    private final RoomLabels labels = new RoomLabels();
    private final ServerFigures host;

    MetricsCollector(ServerFigures host) {
        this.host = host;
    }

    @Override
    public MetricSnapshots collect() {
        long nowNs = System.nanoTime();
        List<RoomOccupancy> rooms =
                host.server().rooms().stream().map(RoomOccupancy::of).toList();
        Set<String> admitted =
                labels.admit(rooms.stream().map(MetricsCollector::name).toList(), nowNs);
        List<RoomOccupancy> labelled =
                rooms.stream().filter(room -> admitted.contains(name(room))).toList();

        List<MetricSnapshot> all = new ArrayList<>(ofServer(rooms, nowNs));
        all.add(gauge("rooms_unlabelled", "Open rooms without series of their own.", rooms.size() - labelled.size()));
        all.addAll(ofRooms(labelled));
        ClusterFigures.of(host.server()).ifPresent(cluster -> all.addAll(ofCluster(cluster)));
        for (Counter counter : EnumSet.complementOf(EnumSet.copyOf(OF_CLIENTS))) {
            String name = Phrases.word(counter).replace('-', '_');
            all.add(counter(
                    name, "The engine's counter " + counter + ".", host.server().count(counter)));
        }
        return new MetricSnapshots(all);
    }

    private List<MetricSnapshot> ofServer(List<RoomOccupancy> rooms, long nowNs) {
        Map<Labels, Double> byPhase = Arrays.stream(Room.Phase.values())
                .filter(phase -> phase != Room.Phase.CLOSED)
                .collect(Collectors.toMap(
                        phase -> Labels.of("phase", Phrases.word(phase)), phase -> (double) rooms.stream()
                                .filter(each -> each.room().phase() == phase)
                                .count()));
        boolean isHealthy = host.health().check(nowNs).status() != HealthCheck.Status.FAILING;
        return List.of(
                gauge("healthy", "1 while /health answers 200, else 0.", isHealthy ? 1 : 0),
                gauge("rooms", "Open rooms.", byPhase),
                gauge(
                        "players",
                        "Players in all rooms.",
                        rooms.stream().mapToDouble(RoomOccupancy::players).sum()),
                gauge(
                        "spectators",
                        "Spectators in all rooms.",
                        rooms.stream().mapToDouble(RoomOccupancy::spectators).sum()),
                histogram(
                        "tick_lateness_seconds",
                        "From a tick's scheduled close to its first send.",
                        host.ticks().lateness()),
                histogram(
                        "tick_fan_out_seconds",
                        "From a tick's scheduled close to its last send.",
                        host.ticks().fanOut()),
                counter(
                        "saves",
                        "Saves that reached the disk.",
                        host.eventCounts().saves()),
                counter(
                        "file_errors",
                        "Saves, replays and traces that could not be written.",
                        host.eventCounts().fileErrors()),
                counter(
                        "match_failures",
                        "Matches that an exception ended.",
                        host.eventCounts().failures()));
    }

    private static List<MetricSnapshot> ofCluster(ClusterFigures cluster) {
        return List.of(
                gauge("etcd_up", "1 while etcd answers, else 0.", cluster.etcdUp() ? 1 : 0),
                counter("etcd_requests", "Writes and renewals of the lease.", cluster.etcdRequests()),
                gauge("cluster_servers", "Servers that the cluster lists.", cluster.servers()),
                gauge("draining", "1 once this server moves its rooms away, else 0.", cluster.draining() ? 1 : 0),
                gauge("rooms_protected", "Open rooms whose standby has caught up.", cluster.protectedRooms()),
                gauge("standby_rooms", "Other servers' rooms that this one stands by for.", cluster.standbyRooms()),
                counter("takeovers", "Rooms taken over from a server that failed.", cluster.takeovers()),
                counter("moves", "Rooms that came here by a planned move.", cluster.moves()),
                histogram("commit_seconds", "From a tick's close until its standby has it.", cluster.commitTimes()));
    }

    private static List<MetricSnapshot> ofRooms(List<RoomOccupancy> rooms) {
        return List.of(
                gauge("room_tick", "The last closed tick.", each(rooms, it ->
                        (double) it.room().tick())),
                gauge(
                        "room_tick_rate",
                        "Ticks a second.",
                        each(rooms, it -> it.room().tickRate())),
                gauge(
                        "room_running",
                        "1 while ticks should close, else 0.",
                        each(rooms, it -> it.room().phase() == Room.Phase.RUNNING ? 1 : 0)),
                gauge("room_players", "Players.", each(rooms, RoomOccupancy::players)),
                gauge("room_spectators", "Spectators.", each(rooms, RoomOccupancy::spectators)),
                gauge("room_lagging", "Members whose view is over 150 ms behind.", each(rooms, RoomOccupancy::lagging)),
                gauge(
                        "room_round_trip_max_seconds",
                        "The longest round trip of a member.",
                        each(rooms, MetricsCollector::longestRoundTrip)),
                gauge(
                        "room_behind_seconds",
                        "Play that the server's simulation has yet to step.",
                        each(rooms, it -> it.room().behindNs() / 1e9)),
                counter(
                        "room_busy_seconds",
                        "Time taken by the server's simulation.",
                        each(rooms, it -> it.room().busyNs() / 1e9)));
    }

    private static double longestRoundTrip(RoomOccupancy room) {
        return room.members().stream().mapToLong(Member::roundTripNs).max().orElse(0) / 1e9;
    }

    private static String name(RoomOccupancy occupancy) {
        return occupancy.room().name();
    }

    private static Map<Labels, Double> each(List<RoomOccupancy> rooms, ToDoubleFunction<RoomOccupancy> value) {
        return rooms.stream().collect(Collectors.toMap(room -> Labels.of("room", name(room)), value::applyAsDouble));
    }

    private static MetricSnapshot gauge(String name, String help, double value) {
        return gauge(name, help, Map.of(Labels.EMPTY, value));
    }

    private static MetricSnapshot gauge(String name, String help, Map<Labels, Double> values) {
        GaugeSnapshot.Builder gauge =
                GaugeSnapshot.builder().name(PREFIX + name).help(help);
        values.forEach((labels, value) -> gauge.dataPoint(
                GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
        return gauge.build();
    }

    private static MetricSnapshot counter(String name, String help, long value) {
        return counter(name, help, Map.of(Labels.EMPTY, (double) value));
    }

    private static MetricSnapshot counter(String name, String help, Map<Labels, Double> values) {
        CounterSnapshot.Builder counter =
                CounterSnapshot.builder().name(PREFIX + name).help(help);
        values.forEach((labels, value) -> counter.dataPoint(
                CounterDataPointSnapshot.builder().labels(labels).value(value).build()));
        return counter.build();
    }

    private static MetricSnapshot histogram(String name, String help, BucketHistogram times) {
        return HistogramSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(HistogramDataPointSnapshot.builder()
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(times.boundsSeconds(), times.counts()))
                        .sum(times.sumSeconds())
                        .build())
                .build();
    }
}
