package dev.tactus.internal.cluster.agones;

import dev.tactus.config.Settings;
import java.io.IOException;
import java.util.Set;

/**
 * Moves a GameServer between Agones' states. A Fleet removes only servers that are not {@code Allocated}, so a server
 * is kept in that state while it is busy or players are on their way.
 *
 * <p>Each update compares the GameServer with the server anew, so a call that the sidecar missed or forgot is made
 * again. One thread at a time updates it.
 *
 * <p>An {@code Allocated} server is idle once it has not been busy for {@code room.linger}, and its last allocation is
 * a minute old, or {@code room.linger} if that is longer. In a cluster even an empty main room has a standby, and
 * standbys are spread over the servers. So a cluster in use has few {@code Ready} servers.
 */
final class GameServerLifecycle {
    /** The least time that the players of an allocation have to arrive. */
    static final long ARRIVAL_NS = 60_000_000_000L;

    /** The sidecar applies a call later. A second "ready" that crossed an allocation would undo it, so repeats wait. */
    static final long REPEAT_NS = 10_000_000_000L;

    private static final String LAST_ALLOCATED = "agones.dev/last-allocated";
    private static final String FINGERPRINT = "fingerprint";
    private static final Set<String> STARTING = Set.of("", "PortAllocation", "Creating", "Starting", "Scheduled");

    private final SidecarClient sidecar;
    private final RoomCounter counter;
    private final String fingerprint;
    private final long lingerNs;
    private final long arrivalNs;
    private String state = "";
    private String lastAllocated = "";
    private long neededUntilNs;
    private long repeatNs;
    private boolean worldUsed;
    private volatile boolean finished;

    GameServerLifecycle(SidecarClient sidecar, Settings settings, String fingerprint, long nowNs) {
        this.sidecar = sidecar;
        this.fingerprint = fingerprint;
        lingerNs = settings.get(Settings.ROOM_LINGER).toNanos();
        arrivalNs = Math.max(ARRIVAL_NS, lingerNs);
        // max-rooms includes the main room, which the Counter leaves out.
        counter = new RoomCounter(sidecar, settings.get(Settings.MAX_ROOMS) - 1, arrivalNs);
        neededUntilNs = nowNs;
        repeatNs = nowNs;
    }

    /** Whether the server is idle and cannot be offered again, so that it should end. Any thread may ask. */
    boolean isFinished() {
        return finished;
    }

    void update(ServerUsage usage, boolean healthy, long nowNs) throws IOException {
        if (usage.isBusy()) {
            needUntil(nowNs + lingerNs);
        }
        // A cluster's main room would only move, so a new server would have the same world.
        worldUsed |= usage.mainOccupied() && !usage.clustered();
        if (healthy) {
            sidecar.health();
        }
        GameServerView gameServer = sidecar.gameServer();
        noteChange(gameServer, nowNs);
        if (!gameServer.annotation("agones.dev/sdk-" + FINGERPRINT).equals(fingerprint)) {
            sidecar.annotate(FINGERPRINT, fingerprint);
        }
        if (nowNs - repeatNs >= 0) {
            changeState(usage, healthy, nowNs);
        }
        if (gameServer.hasCounter(RoomCounter.NAME)) {
            counter.update(usage, nowNs);
        }
    }

    /** An allocation of a server that is already {@code Allocated} shows only in the annotation. */
    private void noteChange(GameServerView gameServer, long nowNs) {
        if (!gameServer.state().equals(state)
                || !gameServer.annotation(LAST_ALLOCATED).equals(lastAllocated)) {
            state = gameServer.state();
            lastAllocated = gameServer.annotation(LAST_ALLOCATED);
            repeatNs = nowNs;
            if (state.equals("Allocated")) {
                needUntil(nowNs + arrivalNs);
            }
        }
    }

    private void changeState(ServerUsage usage, boolean healthy, long nowNs) throws IOException {
        boolean released = state.equals("Allocated") && nowNs - neededUntilNs >= 0;
        if (usage.isBusy() && (state.equals("Ready") || state.equals("Reserved"))) {
            sidecar.allocate();
            repeatNs = nowNs + REPEAT_NS;
        } else if (released && (worldUsed || usage.draining())) {
            finished = true;
        } else if ((released || STARTING.contains(state)) && healthy && !usage.draining()) {
            sidecar.ready();
            repeatNs = nowNs + REPEAT_NS;
        }
    }

    private void needUntil(long timeNs) {
        if (timeNs - neededUntilNs > 0) {
            neededUntilNs = timeNs;
        }
    }
}
