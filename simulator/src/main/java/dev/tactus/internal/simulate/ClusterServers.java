package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The servers of a cluster run, which all its rooms share. Each that stops is started again at its address. */
final class ClusterServers {
    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(2);

    final SimulatedCluster<DigestWorld> cluster;
    final Conditions cleanLink;
    final Duration cleanStoreDelay;

    /** Whether the rooms are stored, so that one goes on after both of its servers have died. */
    final boolean hasFiles;

    private final List<ClusterMember<DigestWorld>> started = new ArrayList<>();
    private final Map<String, ClusterRoom> rooms = new LinkedHashMap<>();
    private final TakeoverListener listener = new RoomListener();
    private final FaultRun run;
    private final RunPlan plan;
    private final SimulatedNetwork network;
    private final ClusterFaults faults;
    private int stopped;

    ClusterServers(FaultRun run) {
        this.run = run;
        plan = run.plan;
        network = run.network;
        hasFiles = plan.has(Fault.DOUBLE_KILL);
        cleanLink = Conditions.PERFECT.withDelay(plan.millis(0, plan.oneIn(4) ? 10 : 1));
        cleanStoreDelay = plan.millis(1, plan.oneIn(3) ? 120 : 5);
        Settings settings = plan.server
                .with(Settings.THREADING, Threading.BACKGROUND)
                .with(Settings.ROOM_ON_DEMAND, true)
                .with(Settings.ROOM_LINGER, Duration.ofMinutes(10))
                .with(
                        Settings.SAVE_FILE,
                        hasFiles ? Optional.of(run.directory.resolve("world.save")) : Optional.empty());
        cluster = new SimulatedCluster<>(
                network,
                DigestWorld.GAME,
                ServerOptions.of(settings).withParameters(DigestWorld.parameters(0, plan.terrainBytes)),
                listener,
                run.tampering.clusterExtensions());
        cluster.store().setDelay(cleanStoreDelay);
        run.tampering.alter(cluster.store());
        faults = new ClusterFaults(run, this);
    }

    /** Adds a room, which clients open. Call it before {@link #start}. */
    ClusterRoom addRoom(RunFixture fixture) {
        ClusterRoom room = new ClusterRoom(fixture, this, faults, listener);
        rooms.put(fixture.roomName, room);
        return room;
    }

    /** Starts the servers, and waits until they have joined. */
    void start() {
        for (int servers = plan.oneIn(4) ? 2 + 2 * plan.random.nextInt(2) : 3; servers > 0; servers--) {
            start(network.newServer(cleanLink));
        }
        network.runUntil(this::haveJoined, JOIN_TIMEOUT);
    }

    List<String> roomNames() {
        return List.copyOf(rooms.keySet());
    }

    /** The server that was started last. */
    ClusterMember<DigestWorld> newest() {
        return started.get(started.size() - 1);
    }

    /** Kills a server, and starts another after a while. */
    void kill(ClusterMember<DigestWorld> member, Duration downtime) {
        cluster.crash(member);
        restart(member, downtime);
    }

    /** Closes a server on its own thread, and starts another after a while. */
    void close(ClusterMember<DigestWorld> member, Duration downtime) {
        member.machine().after(Duration.ZERO, () -> {
            stopped++;
            cluster.close(member);
            stopped--;
            restart(member, downtime);
        });
    }

    /** Whether every server runs, and is part of the cluster. */
    boolean haveJoined() {
        return stopped == 0
                && cluster.members().stream()
                        .allMatch(member -> member.node().joined().isDone());
    }

    /** Closes the servers that run. */
    void closeAll() {
        stopWatching();
        for (ClusterMember<DigestWorld> member : cluster.members()) {
            cluster.close(member);
            if (member.machine().channels() > 0) {
                run.findings.fail("a server closed with a channel open");
            }
        }
    }

    /** Releases the files that servers still hold. */
    void release() {
        stopWatching();
        started.forEach(member -> member.machine().crash());
        while (hasFiles && !started.isEmpty()) {
            started.remove(0).server().close();
        }
    }

    private void stopWatching() {
        rooms.values().forEach(room -> room.fixture.serverCheck.stopWatching());
    }

    private void restart(ClusterMember<DigestWorld> member, Duration downtime) {
        stopped++;
        run.disturbances.add(member.machine(), downtime);
        network.after(downtime, () -> {
            stopped--;
            start(network.replaceServer(member.machine()));
        });
    }

    private void start(ServerNode machine) {
        Objects.requireNonNull(rooms.get(Room.MAIN)).fixture.setTimes(machine);
        ClusterMember<DigestWorld> member = cluster.start(machine);
        started.add(member);
        member.node().joined().exceptionally(cause -> {
            run.findings.fail("a server could not join the cluster: " + cause);
            return false;
        });
    }

    /** Hears every room of every server. */
    private final class RoomListener extends TakeoverListener {
        RoomListener() {
            super(name -> Objects.requireNonNull(rooms.get(name)).fixture);
        }

        @Override
        public void onLoad(Room room, long tick, Path file) {
            Objects.requireNonNull(rooms.get(room.name())).onReload(room, tick);
        }
    }
}
