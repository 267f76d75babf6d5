package dev.tactus.cli.cluster;

import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.config.Settings;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.cluster.etcd.EtcdStore;
import dev.tactus.internal.cluster.node.ServerChooser;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RecordMirror;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerRecord;
import dev.tactus.internal.server.storage.RoomNames;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "cluster", description = "Lists the servers and rooms of the cluster at cluster.etcd, or moves a room.")
public final class ClusterCommand extends Subcommand {
    private static final Duration MOVE_LIMIT = Duration.ofSeconds(30);

    @Option(
            names = "--move",
            paramLabel = "ROOM",
            description = "Moves this room to another server, and waits up to 30 s for that.")
    private @Nullable String move;

    @Option(
            names = "--to",
            paramLabel = "HOST:PORT",
            description = "With --move, the server as the list shows it. Default: the room's standby if it has "
                    + "capacity, or else the emptiest server.")
    private @Nullable String to;

    @Option(
            names = "--forget",
            paramLabel = "ROOM",
            description = "Lets a closed room whose newest files are lost open from older ones, or with a new world.")
    private @Nullable String forget;

    @Override
    public boolean run(Settings settings, Invocation invocation) throws InterruptedException {
        if (settings.get(Settings.CLUSTER_ETCD).isEmpty()) {
            throw new IllegalArgumentException("cluster.etcd is not set. Give the servers' file with --config.");
        } else if (to != null && move == null) {
            throw new IllegalArgumentException("--to says where a room goes, so it needs --move ROOM.");
        } else if (forget != null && move != null) {
            throw new IllegalArgumentException("--move and --forget do not go together.");
        }
        try (EtcdStore store = EtcdStore.connect(settings, Duration.ZERO)) {
            RecordMirror records = store.read();
            if (move != null) {
                return move(store, records, nameIn(records, RecordKind.ROOM, move), invocation);
            } else if (forget != null) {
                forget(store, records, nameIn(records, RecordKind.WORLD, forget), invocation.output());
            } else {
                ClusterListing.print(records, invocation.output());
            }
            return true;
        }
    }

    private static String nameIn(RecordMirror records, RecordKind kind, String typed) {
        return Stream.concat(Stream.of(typed), RoomNames.clean(typed).stream())
                .filter(records.names(kind)::contains)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The cluster has no "
                        + (kind == RecordKind.ROOM ? "open" : "stored") + " room " + RoomNames.quote(typed) + "."));
    }

    private static void forget(EtcdStore store, RecordMirror records, String room, Output output) {
        if (records.room(room) != null) {
            throw new IllegalArgumentException("The room " + RoomNames.quote(room) + " is open, so nothing is lost.");
        }
        store.set(RecordKind.WORLD.key(room), null);
        output.event(
                JsonEvent.of("roomForgotten").with("room", room),
                "The room " + RoomNames.quote(room) + " will open from whatever files there are.");
    }

    private boolean move(EtcdStore store, RecordMirror records, String room, Invocation invocation)
            throws InterruptedException {
        ServerRecord target = target(records, Objects.requireNonNull(records.room(room)));
        String address = target.id().address();
        store.set(RecordKind.MOVE.key(room), address);
        long startNs = System.nanoTime();
        try {
            while (System.nanoTime() - startNs < MOVE_LIMIT.toNanos() && !invocation.isStopped()) {
                RoomRecord now = store.read().room(room);
                if (now == null) {
                    break;
                } else if (now.primary().equals(target.id())) {
                    invocation
                            .output()
                            .event(
                                    JsonEvent.of("roomMoved").with("room", room).with("primary", address),
                                    "The room " + RoomNames.quote(room) + " is on " + address + ".");
                    return true;
                }
                TimeUnit.NANOSECONDS.sleep(2 * STEP_NS);
            }
        } finally {
            store.set(RecordKind.MOVE.key(room), null);
        }
        invocation
                .output()
                .problem("The room " + RoomNames.quote(room) + " has not moved to " + address
                        + ". It may have closed, or its server cannot reach that one.");
        return false;
    }

    private ServerRecord target(RecordMirror records, RoomRecord room) {
        ServerRecord primary = records.server(room.primary());
        if (primary == null) {
            throw new IllegalArgumentException(
                    "The room's server, " + room.primary().address() + ", is not listed. Try again in a moment.");
        }
        ServerChooser chooser = ServerChooser.of(records);
        ServerRecord target = to == null
                ? chooser.forMove(room, primary)
                : records.serverAt(HostAndPort.parse(to).toString());
        if (target == null) {
            throw new IllegalArgumentException(
                    to == null
                            ? "No other server can take the room."
                            : "No server is listed at " + to + ". tactus cluster lists them.");
        }
        Optional<String> obstacle = target.equals(primary) ? Optional.empty() : chooser.obstacle(target, primary);
        if (obstacle.isPresent()) {
            throw new IllegalArgumentException("The server at " + target.id().address() + " " + obstacle.get() + ".");
        }
        return target;
    }
}
