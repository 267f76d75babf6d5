package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.MatchState;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.session.SessionTable;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Member;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A room on the network thread: one match after another, from its opening until it closes. Each turn carries out the
 * host's calls, closes the ticks that are due, sends their bundles, and looks after the clients.
 */
public final class HostedRoom implements RoomInbox.Recipient, SessionTable.Observer {
    /** The table that opens and closes the room. */
    interface Owner {
        /** The room has had a turn. */
        void afterTurn(HostedRoom room, long nowNs);

        void onCloseRequested(HostedRoom room, long nowNs);
    }

    private static final DirectBuffer NO_RESULT = new UnsafeBuffer(new byte[0]);

    /** How soon a room is looked at again while a call or a snapshot waits. */
    private static final long BUSY_NS = 10_000_000;

    /**
     * Waking the simulation's thread costs more than a small step does, so at high rates it gets several ticks at a
     * time.
     */
    private static final long WAKE_GAP_NS = 8_000_000;

    private final SharedRoomParts shared;
    private final RoomScheduler.Slot slot;
    private final HostCallQueue calls;
    private final SessionTable sessions;
    private final BundleFanOut fanOut;
    private final Autosave autosave;
    private final SlowRoomDetector slowness;
    private @Nullable Owner owner;
    private MatchParts match;
    private NextMatchState nextMatch = NextMatchState.PLAYING;
    private boolean resultOffered;
    private boolean stopped;

    /** Whether the next match is being made as a rematch, and not for a start in the queue. */
    private boolean rematching;

    /** Whether the host has asked for the next match to begin as soon as it is there. */
    private boolean beginsNext;

    /** Whether the game could not make the last start's match. A begin was meant for that one, so it is dropped. */
    private boolean startFailed;

    private int nextTickRate;
    private long wokenNs;

    HostedRoom(
            SharedRoomParts shared,
            RoomScheduler.Slot slot,
            Settings settings,
            MatchParts first,
            Function<SessionTable.Observer, SessionTable> sessions,
            Function<SessionTable, BundleFanOut> fanOut,
            SlowRoomDetector slowness) {
        this.shared = shared;
        this.slot = slot;
        this.slowness = slowness;
        match = first;
        nextTickRate = settings.get(Settings.TICK_RATE);
        calls = new HostCallQueue(this::apply, shared.inbox()::onDone);
        autosave = new Autosave(shared.storage().saves(), settings.get(Settings.SAVE_INTERVAL));
        this.sessions = sessions.apply(this);
        this.fanOut = fanOut.apply(this.sessions);
    }

    public SessionTable sessions() {
        return sessions;
    }

    SharedRoomParts shared() {
        return shared;
    }

    /** Lets the room tick. */
    void begin(Owner value, long nowNs) {
        owner = value;
        autosave.restart(core().tick(), nowNs);
        fanOut.send(0, nowNs);
        slot.start(this::takeTurn);
        shared.simulation().start();
    }

    @Nullable
    Refusal examine(Applicant applicant, long nowNs) {
        return core().state() == MatchState.FAILED ? Refusal.GAME_FAILED : sessions.examine(applicant, nowNs);
    }

    /** Whether the current match was made from these parameters. */
    boolean hasParameters(DirectBuffer parameters) {
        return core().terms().parameters().equals(parameters);
    }

    void setTickRate(int value) {
        nextTickRate = value;
        core().setTickRate(value);
    }

    /** Closes extra ticks for the commands that are waiting, stops the match, and sends everybody away. */
    void stop(Refusal refusal, long nowNs) {
        shared.inbox().shut();
        stopped = true;
        long tick;
        do {
            tick = core().tick();
            drainCalls(nowNs);
            core().flushCommands(nowNs);
        } while (core().tick() != tick);
        reportDropped();
        core().log().commit(core().log().appendPosition());
        core().stop();
        shared.status().publish(core());
        shared.simulation().wake();
        sessions.expel(member -> true, refusal, nowNs);
        slot.stop();
    }

    /** After {@link #stop}, has the room saved and its files finished. The task runs on the simulation's thread. */
    void finish(Runnable onFinished) {
        shared.closer().closeAfter(core().log(), onFinished);
    }

    @Override
    public void onCall(HostCall call, long nowNs) {
        if (!stopped) {
            calls.add(call, nowNs);
            slot.wake();
        }
    }

    @Override
    public void onCloseRequested(long nowNs) {
        Objects.requireNonNull(owner).onCloseRequested(this, nowNs);
    }

    @Override
    public void onMatchEnded() {
        onMatchOver();
    }

    @Override
    public void onMatchFailed(long nowNs) {
        core().fail();
        shared.status().publish(core());
        sessions.expel(member -> true, Refusal.GAME_FAILED, nowNs);
        onMatchOver();
    }

    @Override
    public void onMatchMade(@Nullable MatchParts next, long nowNs) {
        nextMatch = NextMatchState.NEXT_MADE;
        if (stopped) {
            return;
        }
        if (next != null) {
            match = next;
            core().setTickRate(nextTickRate);
            autosave.restart(core().tick(), nowNs);
            sessions.follow(next.core(), next.snapshots());
            if (beginsNext) {
                sessions.lobby().requestBegin(core());
            }
        }
        beginsNext = false;
        startFailed = next == null && !rematching;
        if (rematching) {
            rematching = false;
            adoptNextMatch();
        }
        drainCalls(nowNs);
        shared.status().publish(core());
        slot.wake();
    }

    @Override
    public void onReadyToStart() {
        slot.wake();
    }

    @Override
    public void onRematchWanted() {
        if (nextMatch == NextMatchState.FINISHED && !calls.hasStart() && !stopped) {
            rematching = true;
            makeNextMatch(core().terms().parameters());
        }
    }

    @Override
    public void onChat(Member member, String text) {
        shared.notifier().onChat(member, text);
    }

    @Override
    public void onDesync(Member member, long tick) {
        shared.notifier().onDesync(member, tick);
    }

    @Override
    public void onNoFreeSeat(long nowNs) {
        shared.notifier().onSeatsFull(sessions.seats().capacity(), nowNs);
    }

    private MatchCore core() {
        return match.core();
    }

    private void takeTurn(long nowNs) {
        drainCalls(nowNs);
        if (beginsNext) {
            onRematchWanted();
        }
        int ticks = closeTicks(nowNs);
        shared.status().publish(core());
        fanOut.send(ticks, nowNs);
        if (ticks > 0 && (nowNs - wokenNs >= WAKE_GAP_NS || !core().isSteady())) {
            wokenNs = nowNs;
            shared.simulation().wake();
        }

        sessions.sweep(nowNs);
        Optional<Path> saveFile = shared.storage().files().save();
        if (saveFile.isPresent() && !core().state().isOver() && autosave.isDue(core().tick(), nowNs)) {
            save(saveFile.get(), false);
        }
        slowness.check(nextMatch == NextMatchState.PLAYING ? shared.handle().behindNs() : 0, nowNs);
        boolean busy = !calls.isEmpty() || sessions.isQueueing();
        slot.schedule(core().advance(nowNs), nowNs + (busy ? BUSY_NS : Protocol.REPEAT_NS));
        Objects.requireNonNull(owner).afterTurn(this, nowNs);
    }

    /**
     * Closes the ticks that are due, and returns how many. Each bundle is committed at once, since no other server has
     * to confirm it.
     */
    private int closeTicks(long nowNs) {
        MatchCore core = core();
        int count = 0;
        for (; core.advance(nowNs) <= nowNs; count++) {
            if (!core.log().hasSpace()) {
                shared.simulation().abandon(core.log());
                shared.notifier().onOverrun();
                onMatchFailed(nowNs);
                break;
            }
            core.closeTick();
            core.log().commit(core.log().appendPosition());
        }
        return count;
    }

    private void drainCalls(long nowNs) {
        calls.drain(nowNs);
        while (canDiscard() && calls.startsBeforeEnding() && !stopped) {
            core().discard();
            sessions.lobby().cancelBegin();
            core().waitingHostCommands()
                    .forEach(command -> shared.notifier().onCommandDropped(new UnsafeBuffer(command)));
            nextMatch = NextMatchState.FINISHED;
            calls.drain(nowNs);
        }
        if (calls.hasEnding() && !(canDiscard() && calls.startsBeforeEnding())) {
            core().beginEnding(nowNs);
        }
    }

    /** A match that has not begun is replaced without an end. */
    private boolean canDiscard() {
        return core().state() == MatchState.LOBBY && core().isWaitingForPlayers();
    }

    private boolean apply(HostCall call, long nowNs) {
        if (call instanceof HostCall.Send send) {
            if (core().state().isOver()) {
                shared.notifier().onCommandDropped(send.command());
            }
            return core().offerCommand(send.command(), nowNs);
        } else if (call instanceof HostCall.End end) {
            return core().offerResult(end.result(), nowNs);
        } else if (call instanceof HostCall.Start start) {
            return advanceToNextMatch(start.parameters(), nowNs);
        } else if (call instanceof HostCall.Begin) {
            beginMatch();
        } else if (call instanceof HostCall.Chat chat) {
            sessions.lobby().announce(chat.text());
        } else if (call instanceof HostCall.SetPaused pause) {
            core().setPaused(pause.paused());
        } else if (call instanceof HostCall.SetTickRate rate) {
            setTickRate(rate.tickRate());
        } else if (call instanceof HostCall.Kick kick) {
            sessions.expel(kick.whom(), kick.refusal(), nowNs);
        } else if (call instanceof HostCall.Forget forget) {
            sessions.forget(forget.player());
        } else if (call instanceof HostCall.Save save) {
            sessions.seats().keepAbsentPlayers();
            save(save.file(), true);
        }
        return true;
    }

    /** Takes the next step towards a new match, and returns whether it has begun, or failed to. */
    private boolean advanceToNextMatch(DirectBuffer parameters, long nowNs) {
        if (nextMatch == NextMatchState.PLAYING && !resultOffered && !canDiscard()) {
            resultOffered = core().offerResult(NO_RESULT, nowNs);
        } else if (nextMatch == NextMatchState.FINISHED && !stopped) {
            makeNextMatch(parameters);
        } else if (nextMatch == NextMatchState.NEXT_MADE) {
            adoptNextMatch();
            return true;
        }
        return false;
    }

    private void makeNextMatch(DirectBuffer parameters) {
        nextMatch = NextMatchState.MAKING_NEXT;
        shared.matches().makeNext(parameters, sessions.seats().capacity(), nextTickRate, shared.inbox());
    }

    /** If the game could not make the next match, the last one is still there, and over. */
    private void adoptNextMatch() {
        nextMatch = core().state().isOver() ? NextMatchState.FINISHED : NextMatchState.PLAYING;
        resultOffered = false;
    }

    private void beginMatch() {
        MatchState state = core().state();
        if (state == MatchState.LOBBY) {
            sessions.lobby().requestBegin(core());
        } else if (state == MatchState.ENDING || state.isOver() || calls.hasEnding()) {
            beginsNext = !startFailed;
        }
    }

    /** Tells the host and the clients of the commands for which the closing room has no tick. */
    private void reportDropped() {
        List<byte[]> queued = core().state() == MatchState.LOBBY ? core().waitingHostCommands() : List.of();
        if (!calls.isEmpty() || !queued.isEmpty()) {
            shared.notifier().onCallsDropped();
        }
        Stream.concat(queued.stream().map(UnsafeBuffer::new), calls.commands())
                .forEach(shared.notifier()::onCommandDropped);
        sessions.reportUnplayed();
    }

    private void onMatchOver() {
        if (nextMatch == NextMatchState.PLAYING) {
            nextMatch = NextMatchState.FINISHED;
        }
        slot.wake();
    }

    private void save(Path file, boolean asked) {
        shared.storage()
                .requestSave(match.recording(), file, asked)
                .ifPresent(task -> shared.simulation().withState(core().log(), task));
    }
}
