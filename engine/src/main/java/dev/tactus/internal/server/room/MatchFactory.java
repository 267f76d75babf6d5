package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.TickSchedule;
import dev.tactus.internal.server.session.SnapshotService;
import dev.tactus.internal.server.simulation.HashQueue;
import dev.tactus.internal.server.simulation.ServerSimulation;
import dev.tactus.internal.server.simulation.SimulationRunner;
import dev.tactus.internal.server.storage.MatchRecording;
import dev.tactus.internal.server.storage.MatchStart;
import dev.tactus.internal.server.storage.RoomStorage;
import dev.tactus.internal.server.storage.WorldFactory;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Room;
import java.util.function.Function;
import org.agrona.DirectBuffer;

/**
 * Makes the matches of one room, away from the network thread: a log can take a gigabyte, and making a world can take
 * seconds.
 *
 * @param <S> the game's state
 */
@ThreadSafe
final class MatchFactory<S extends Simulation> {
    private static final int LOG_BYTES_A_PLAYER = 64 * 1024;
    private static final int LEAST_LOG_PLAYERS = 16;
    private static final int HASHES_IN_FLIGHT = 1024;

    private final Settings settings;
    private final CounterOrigin origin;
    private final WorldFactory<S> worlds;
    private final RoomStorage<S> storage;
    private final SimulationRunner<S> runner;
    private final ServerSimulation.Outputs<S> outputs;
    private final TickSchedule.Alignment alignment;
    private final Function<BundleLog, SnapshotService> snapshots;

    /** Belongs to the simulation's thread once the first match is made. */
    private Generation generation = Generation.NONE;

    MatchFactory(
            Settings settings,
            CounterOrigin origin,
            WorldFactory<S> worlds,
            RoomStorage<S> storage,
            SimulationRunner<S> runner,
            ServerSimulation.Outputs<S> outputs,
            TickSchedule.Alignment alignment,
            Function<BundleLog, SnapshotService> snapshots) {
        this.settings = settings;
        this.origin = origin;
        this.worlds = worlds;
        this.storage = storage;
        this.runner = runner;
        this.outputs = outputs;
        this.alignment = alignment;
        this.snapshots = snapshots;
    }

    /** Makes the room's first match on the caller's thread. */
    MatchParts makeFirst() {
        generation = storage.firstStart().generation();
        return assemble(storage.firstStart(), newLog(), storage.recording());
    }

    /** As {@link #makeFirst}, for a room that is taken over. */
    MatchParts makeInherited(InheritedMatch<S> inherited) {
        MatchStart<S> start = storage.firstStart();
        generation = start.generation();
        MatchParts match = assemble(start, inherited.newLog(logBytes()), storage.recording());
        inherited.handTo(match.core());
        EngineState state = start.replica().state();
        long tick = match.core().tick();
        runner.tell(listener -> listener.onTakeover(outputs.room(), tick));
        if (state.isClosed() && inherited.takeover().reportedTick() < tick) {
            runner.tell(listener -> listener.onEnd(outputs.room(), state.result()));
        }
        if (state.isClosed()) {
            runner.execute(outputs.observer()::onEnded);
        }
        return match;
    }

    /** Has the simulation's thread make a new world, and posts the outcome. */
    void makeNext(DirectBuffer parameters, int seats, int tickRate, RoomInbox inbox) {
        runner.execute(() -> {
            MatchParts made = null;
            try {
                generation = generation.next();
                BundleLog log = newLog();
                MatchStart<S> start = worlds.create(parameters, seats, tickRate, generation);
                made = assemble(start, log, storage.record(start));
            } finally {
                inbox.postMatchMade(made);
            }
        });
    }

    private MatchParts assemble(MatchStart<S> start, BundleLog log, MatchRecording recording) {
        HashQueue hashes = new HashQueue(HASHES_IN_FLIGHT);
        if (start.replica().state().isFinished()) {
            hashes.finish();
        }
        MatchCore core =
                new MatchCore(start.terms(), settings, start.replica().state(), origin.input(), alignment, log, hashes);
        runner.follow(new ServerSimulation<>(start.replica(), log.newReader(), hashes, recording, outputs));
        return new MatchParts(core, snapshots.apply(log), recording, start.header());
    }

    private BundleLog newLog() {
        return new BundleLog(logBytes(), origin.position());
    }

    /**
     * Unless {@code history-size} is set, a room other than the main one sizes its log by {@code max-players}. The
     * default size would waste memory on many small rooms.
     */
    private int logBytes() {
        int bytes = settings.get(Settings.HISTORY_SIZE);
        if (!outputs.room().name().equals(Room.MAIN) && !settings.isSet(Settings.HISTORY_SIZE)) {
            bytes = Math.min(
                    bytes, Math.max(LEAST_LOG_PLAYERS, settings.get(Settings.MAX_PLAYERS)) * LOG_BYTES_A_PLAYER);
        }
        return bytes;
    }
}
