package dev.tactus.cli.serve.monitor;

import dev.tactus.cli.match.Incidents;
import dev.tactus.cli.output.Text;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Judges a server by looking at it again and again. What a restart would cure is failing. What hurts one of the other
 * rooms is only degraded, or one bad room would get them all killed. Thread-safe.
 */
final class Health {
    /** Three ticks at the lowest rate. */
    private static final long STALL_NS = TimeUnit.SECONDS.toNanos(3);

    private static final long SLOW_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long STUCK_NS = TimeUnit.SECONDS.toNanos(10);
    private static final long FILE_ERROR_NS = TimeUnit.MINUTES.toNanos(5);
    private static final int MAX_PROBLEMS = 20;

    private final Server<?> server;
    private final Incidents incidents;
    private Map<Room, Progress> progress = Map.of();
    private long fileErrors;
    private long fileErrorNs;

    enum Status {
        OK,
        DEGRADED,
        FAILING
    }

    /** The gravest problems come first. */
    record Verdict(Status status, List<String> problems) {}

    private record Progress(long tick, long sinceNs) {}

    Health(Server<?> server, Incidents incidents) {
        this.server = server;
        this.incidents = incidents;
    }

    synchronized Verdict look(long nowNs) {
        List<String> grave = new ArrayList<>();
        List<String> lesser = new ArrayList<>();
        Map<Room, Progress> seen = new HashMap<>();
        server.joinProblem().ifPresent(cause -> grave.add("Nobody can join. " + cause));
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
                grave.add(name + " has had no tick for " + seconds(nowNs - last.sinceNs()) + ".");
            } else if (phase == Room.Phase.FAILED) {
                (isMain ? grave : lesser).add(name + " has failed.");
            } else if (behindNs > SLOW_NS) {
                (isMain && behindNs > STUCK_NS ? grave : lesser)
                        .add(name + " has a game that is " + seconds(behindNs) + " behind its ticks.");
            }
        }
        progress = seen;
        noteFileErrors(nowNs, lesser);

        Status status = !grave.isEmpty() ? Status.FAILING : lesser.isEmpty() ? Status.OK : Status.DEGRADED;
        grave.addAll(lesser);
        return new Verdict(status, grave.stream().limit(MAX_PROBLEMS).toList());
    }

    private void noteFileErrors(long nowNs, List<String> problems) {
        long count = incidents.fileErrors();
        if (count != fileErrors) {
            fileErrors = count;
            fileErrorNs = nowNs;
        }
        if (count > 0 && nowNs - fileErrorNs < FILE_ERROR_NS) {
            incidents.lastFileError().ifPresent(message -> problems.add(0, message));
        }
    }

    private static String seconds(long timeNs) {
        return Text.decimal(timeNs / 1e9, 1) + " s";
    }
}
