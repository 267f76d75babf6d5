package dev.tactus.internal.server.match;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.TickRateDecoder;
import dev.tactus.internal.codec.TickRateEncoder;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.server.takeover.Lineage;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.Succession;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Room;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One match as a deterministic state machine: events and the time go in, and bundles come out in a log. The same calls
 * with the same times give the same bytes.
 */
public final class MatchCore {
    /** Stands for the time of the next tick while the match is not ticking. */
    public static final long NEVER = Long.MAX_VALUE;

    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[Protocol.BUNDLE_BYTES]);
    private final MatchTerms terms;

    private final TickSchedule schedule;
    private final BundleLog log;
    private final HashSource hashes;
    private final Sequencer sequencer;
    private final PlayerEvents players;
    private MatchState state = MatchState.LOBBY;
    private int minPlayers;

    // What the host has asked for. The next tick announces whatever differs from what the peers know.
    private boolean pauseRequested;
    private int requestedRate;
    private boolean pauseAnnounced;

    private Lineage lineage = Lineage.NONE;
    private boolean hasTicked;
    private boolean held;
    private long changes;

    /**
     * Goes on from the engine's part of a state, which is a new one, a loaded one, or another core's.
     *
     * @param firstInput the input number before a new seat's first
     */
    public MatchCore(
            MatchTerms terms,
            Settings settings,
            EngineState from,
            long firstInput,
            TickSchedule.Alignment alignment,
            BundleLog log,
            HashSource hashes) {
        this.terms = terms;
        this.log = log;
        this.hashes = hashes;
        minPlayers = settings.get(Settings.MIN_PLAYERS);
        requestedRate = from.tickRate();
        pauseAnnounced = from.isPaused();
        schedule = new TickSchedule(from.tickRate(), alignment);
        Sequencer.Rules rules = new Sequencer.Rules(
                terms.maxSeats(),
                settings.get(Settings.INPUT_MAX_PER_TICK),
                settings.get(Settings.INPUT_MAX_BYTES_PER_TICK),
                terms.inputDelayNs(),
                from.tickRate() + 1);
        sequencer = new Sequencer(rules, from.tick());
        players = new PlayerEvents(
                sequencer, from.roster(), terms.maxSeats(), firstInput, settings.get(Settings.LOBBY_ENABLED));
    }

    public MatchState state() {
        return state;
    }

    /** The state as the host sees it, where a pause lasts from the tick that announces it to the tick that ends it. */
    public Room.Phase phase() {
        return switch (state) {
            case LOBBY, DISCARDED, RUNNING, PAUSED, ENDING ->
                isWaitingForPlayers() ? Room.Phase.WAITING : pauseAnnounced ? Room.Phase.PAUSED : Room.Phase.RUNNING;
            case ENDED, STOPPED -> Room.Phase.ENDED;
            case FAILED -> Room.Phase.FAILED;
        };
    }

    public MatchTerms terms() {
        return terms;
    }

    /** Takes joins, inputs and leaves. */
    public PlayerEvents players() {
        return players;
    }

    public BundleLog log() {
        return log;
    }

    public TickSchedule schedule() {
        return schedule;
    }

    /** The last closed tick. */
    public long tick() {
        return sequencer.tick();
    }

    public Lineage lineage() {
        return lineage;
    }

    public void setLineage(Lineage value) {
        lineage = value;
    }

    /** Whether it has closed a tick, here or on an earlier server of its room. */
    public boolean hasTicked() {
        return hasTicked;
    }

    public boolean isPauseRequested() {
        return pauseRequested;
    }

    public int requestedRate() {
        return requestedRate;
    }

    /** A number that rises with each change that a successor must know of, and that no bundle shows. */
    public long changes() {
        return changes + players.forgottenCount();
    }

    /** Whether a next tick is scheduled. */
    public boolean isTicking() {
        return state.isTicking() && !held;
    }

    /** Closes no ticks for now, or lets them go on. Unlike a pause, this is no event of the match. */
    public void hold(boolean value, long nowNs) {
        if (held && !value) {
            schedule.restart(tick(), nowNs);
        }
        held = value;
    }

    /** Appends a bundle that an earlier server has closed. It comes before anything is queued. */
    public void adopt(DirectBuffer bundle, IntFunction<Optional<SeatAssignment>> keys) {
        sequencer.skipTick();
        log.append(bundle, bundle.capacity());
        EventReader event = new EventReader();
        for (event.begin(bundle); event.next(); ) {
            EventType type = event.type();
            if (event.player() != Event.SERVER) {
                players.adopt(event);
                keys.apply(event.player())
                        .filter(key -> type == EventType.JOINED)
                        .ifPresent(log::append);
            } else if (type == EventType.PAUSED || type == EventType.RESUMED) {
                pauseAnnounced = type == EventType.PAUSED;
            } else if (type == EventType.TICK_RATE) {
                int rate = new TickRateDecoder()
                        .wrap(event.payload(), 0, TickRateDecoder.BLOCK_LENGTH, TickRateDecoder.SCHEMA_VERSION)
                        .tickRate();
                MatchTerms.requireTickRate(rate);
                schedule.presetRate(rate);
                sequencer.limitAhead(rate + 1);
            } else if (type == EventType.CLOSED) {
                state = MatchState.ENDED;
            }
        }
    }

    /**
     * Goes on where an earlier server stopped, once its bundles are adopted.
     *
     * @param closed whether the state that this core was made from had had its last bundle
     */
    public void succeed(Succession succession, Membership.Terms earlier, boolean closed) {
        lineage = new Lineage(succession, tick(), log.appendPosition());
        pauseRequested = earlier.paused();
        requestedRate = earlier.tickRate();
        hasTicked = !earlier.waiting();
        if (closed || state == MatchState.ENDED) {
            players.releaseJoins();
            state = MatchState.ENDED;
        } else if (hasTicked) {
            begin();
            state = pauseAnnounced ? MatchState.PAUSED : state;
        }
    }

    public boolean isWaitingForPlayers() {
        return state == MatchState.DISCARDED
                || (state == MatchState.LOBBY && (players.holdsJoins() || players.readyCount() < minPlayers));
    }

    /** Waits for no more players. Those who join before the next {@link #advance} are in the first tick. */
    public void begin() {
        if (state == MatchState.LOBBY) {
            changes++;
            minPlayers = 0;
            players.releaseJoins();
        }
    }

    /** Whether no player's input has entered a bundle, and none will unless the match begins. */
    public boolean isUnplayed() {
        return state == MatchState.LOBBY || state == MatchState.DISCARDED || players.holdsJoins();
    }

    /** Whether the players that the lobby waited for have come, so that the next {@link #advance} starts the ticks. */
    public boolean isReadyToStart() {
        return state == MatchState.LOBBY && !isWaitingForPlayers();
    }

    /** Whether another tick follows the last at the same pace, so that its readers can take several at a time. */
    public boolean isSteady() {
        return state == MatchState.RUNNING && !schedule.changesRateAfter(tick());
    }

    /** Has the next tick announce another rate. */
    public void setTickRate(int value) {
        requestedRate = value;
        changes++;
    }

    /** Has the next tick announce a pause, or lets the ticks go on. */
    public void setPaused(boolean value) {
        pauseRequested = value;
        changes++;
    }

    /** Queues a command from the host, or returns false if its queue is full for now. A match that is over drops it. */
    public boolean offerCommand(DirectBuffer payload, long nowNs) {
        return offer(EventType.COMMAND, payload, nowNs);
    }

    /** As {@link #offerCommand}, for the host's result. */
    public boolean offerResult(DirectBuffer payload, long nowNs) {
        beginEnding(nowNs);
        return offer(EventType.END, payload, nowNs);
    }

    /**
     * Makes the match tick until it has ended, even if it is paused or in its lobby. Call it when a result is on its
     * way.
     */
    public void beginEnding(long nowNs) {
        if (state.canBecome(MatchState.ENDING)) {
            enterTicking(MatchState.ENDING, nowNs);
        }
    }

    /** Makes the transitions that are due, and returns when the next tick closes, or {@link #NEVER}. */
    public long advance(long nowNs) {
        if (hashes.hasResult()) {
            beginEnding(nowNs);
        }
        if (isReadyToStart() || (state == MatchState.PAUSED && !pauseRequested)) {
            enterTicking(MatchState.RUNNING, nowNs);
        }
        return nextCloseNs();
    }

    /** When the next tick closes, as of the last {@link #advance}, or {@link #NEVER}. */
    public long nextCloseNs() {
        return isTicking() ? schedule.closeNs(tick() + 1) : NEVER;
    }

    /** Closes the next tick, and appends its bundle. The match must be ticking, and the log must have space. */
    public void closeTick() {
        boolean ending = state == MatchState.ENDING;
        boolean hasLastHash = hashes.hasLastHash();
        boolean closing = announceHashes() && hasLastHash && ending;
        if (pauseAnnounced != (pauseRequested && !ending)) {
            pauseAnnounced = !pauseAnnounced;
            sequencer.notice(pauseAnnounced ? EventType.PAUSED : EventType.RESUMED, draft, 0);
        }
        boolean changesRate = requestedRate != schedule.rate() && !ending;
        if (changesRate) {
            sequencer.notice(
                    EventType.TICK_RATE,
                    draft,
                    new TickRateEncoder().wrap(draft, 0).tickRate(requestedRate).limit());
        }
        if (closing) {
            sequencer.notice(EventType.CLOSED, draft, 0);
        }

        int length = sequencer.close(schedule.closeNs(tick() + 1), draft);
        changes += hasTicked ? 0 : 1;
        hasTicked = true;
        log.append(draft, length);
        players.appendAssignments(draft, length, log);

        if (changesRate) {
            schedule.changeRate(tick(), requestedRate);
            sequencer.limitAhead(requestedRate + 1);
        }
        if (closing) {
            enter(MatchState.ENDED);
        } else if (pauseAnnounced) {
            enter(MatchState.PAUSED);
        }
    }

    /**
     * Closes ticks ahead of their time until no command waits, for a room that is about to close. A match in its lobby
     * is not started for this.
     */
    public void flushCommands(long nowNs) {
        while (state != MatchState.LOBBY && !state.isOver() && log.hasSpace() && sequencer.hasWaitingCommands()) {
            pauseRequested = false;
            advance(nowNs);
            closeTick();
        }
    }

    /** The host's commands that are waiting for a tick. */
    public List<byte[]> waitingHostCommands() {
        return sequencer.waitingServerCommands();
    }

    public boolean hasWaitingHostCommands() {
        return sequencer.hasServerEvents();
    }

    /** Gives up a match that has not begun, without a tick or a result. */
    public void discard() {
        enter(MatchState.DISCARDED);
    }

    /** Closes no more ticks, since the room is closing. */
    public void stop() {
        if (!state.isOver()) {
            enter(MatchState.STOPPED);
        }
    }

    /** Closes no more ticks, since the simulation cannot follow them. */
    public void fail() {
        enter(MatchState.FAILED);
    }

    /** Returns whether the next bundle takes every hash that is waiting. */
    private boolean announceHashes() {
        DirectBuffer hash = hashes.peek();
        for (; hash != null && sequencer.hasSpaceForNotice(); hash = hashes.peek()) {
            sequencer.notice(EventType.HASH, hash, hash.capacity());
            hashes.remove();
        }
        return hash == null;
    }

    private boolean offer(EventType type, DirectBuffer payload, long nowNs) {
        if (!state.isOver() && sequencer.hasSpace(Event.SERVER, payload.capacity())) {
            sequencer.event(Event.SERVER, type, payload, payload.capacity(), nowNs);
            return true;
        }
        return state.isOver();
    }

    private void enterTicking(MatchState next, long nowNs) {
        if (!state.isTicking()) {
            schedule.restart(tick(), nowNs);
        }
        enter(next);
    }

    private void enter(MatchState next) {
        if (!state.canBecome(next)) {
            throw new IllegalStateException("A match cannot go from " + state + " to " + next);
        }
        state = next;
        changes++;
    }
}
