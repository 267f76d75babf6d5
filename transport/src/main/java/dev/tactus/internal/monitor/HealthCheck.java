package dev.tactus.internal.monitor;

import dev.tactus.internal.text.Phrases;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Decides what {@code /health} answers, from repeated checks of a server. A problem that a restart would cure is {@code
 * FAILING}. One that affects only a room other than the main one is {@code DEGRADED}, so that a supervisor does not
 * restart every room because of it. Thread-safe.
 */
public final class HealthCheck {
    /** Three ticks at the lowest rate. */
    private static final long STALL_NS = TimeUnit.SECONDS.toNanos(3);

    private static final long SLOW_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long STUCK_NS = TimeUnit.SECONDS.toNanos(10);
    private static final long FILE_ERROR_NS = TimeUnit.MINUTES.toNanos(5);
    private static final int MAX_PROBLEMS = 20;

    private final Server<?> server;
    private final ServerEventCounts eventCounts;
    private Map<Room, Progress> progress = Map.of();
    private long fileErrors;
    private long fileErrorNs;

    /** How bad the worst problem is. */
    public enum Status {
        OK,
        DEGRADED,
        FAILING
    }

    /** The most serious problems come first. */
    public record Result(Status status, List<String> problems) {}

    private record Progress(long tick, long sinceNs) {}

    /** A check of a server whose listener keeps these counts. */
    public HealthCheck(Server<?> server, ServerEventCounts eventCounts) {
        this.server = server;
        this.eventCounts = eventCounts;
    }

    /** The health now. A stall is timed from the first check that saw its tick. */
    public synchronized Result check(long nowNs) {
        List<String> failing = new ArrayList<>();
        List<String> degraded = new ArrayList<>();
        Map<Room, Progress> seen = new HashMap<>();
        Optional<ClusterFigures> cluster = ClusterFigures.of(server);
        server.joinProblem().ifPresent(cause -> failing.add("Nobody can join. " + cause));
        for (Room room : server.rooms()) {
            Room.Phase phase = room.phase();
            Progress last = progress.get(room);
            if (last == null || last.tick() != room.tick() || phase != Room.Phase.RUNNING) {
                last = new Progress(room.tick(), nowNs);
            }
            seen.put(room, last);

            String name = "The room \"" + room.name() + "\"";
            boolean isMain = room.name().equals(Room.MAIN);
            long behindNs = room.behindNs();
            if (nowNs - last.sinceNs() > STALL_NS) {
                // A room that waits for etcd would be lost by a restart, and not cured.
                boolean awaitsEtcd =
                        cluster.filter(figures -> !figures.etcdUp()).isPresent();
                (awaitsEtcd ? degraded : failing)
                        .add(name + " has had no tick for " + seconds(nowNs - last.sinceNs()) + ".");
            } else if (phase == Room.Phase.FAILED) {
                (isMain ? failing : degraded).add(name + " has failed.");
            } else if (behindNs > SLOW_NS) {
                (isMain && behindNs > STUCK_NS ? failing : degraded)
                        .add(name + " has a game that is " + seconds(behindNs) + " behind its ticks.");
            }
        }
        progress = seen;
        noteFileErrors(nowNs, degraded);
        server.inviteProblem().ifPresent(cause -> degraded.add(0, cause));
        cluster.ifPresent(figures -> degraded.addAll(0, figures.problems()));

        Status status = !failing.isEmpty() ? Status.FAILING : degraded.isEmpty() ? Status.OK : Status.DEGRADED;
        failing.addAll(degraded);
        return new Result(status, failing.stream().limit(MAX_PROBLEMS).toList());
    }

    private void noteFileErrors(long nowNs, List<String> problems) {
        long count = eventCounts.fileErrors();
        if (count != fileErrors) {
            fileErrors = count;
            fileErrorNs = nowNs;
        }
        if (count > 0 && nowNs - fileErrorNs < FILE_ERROR_NS) {
            eventCounts.lastFileError().ifPresent(message -> problems.add(0, message));
        }
    }

    private static String seconds(long timeNs) {
        return Phrases.decimal(timeNs / 1e9, 1) + " s";
    }
}
