package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.MatchState;
import dev.tactus.internal.server.session.SessionTable;
import dev.tactus.internal.server.takeover.Lineage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Carries out the host's calls on a room's match, and replaces the match when it is over or a start asks for that. */
final class MatchRotation {
    private static final DirectBuffer NO_RESULT = new UnsafeBuffer(new byte[0]);

    private final SharedRoomParts shared;
    private final RoomScheduler.Slot slot;
    private final HostCallQueue calls;
    private final SessionTable sessions;
    private final Autosave autosave;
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

    MatchRotation(
            SharedRoomParts shared,
            RoomScheduler.Slot slot,
            Settings settings,
            MatchParts first,
            SessionTable sessions) {
        this.shared = shared;
        this.slot = slot;
        this.sessions = sessions;
        match = first;
        nextTickRate =
                core().lineage().equals(Lineage.NONE) ? settings.get(Settings.TICK_RATE) : core().requestedRate();
        calls = new HostCallQueue(this::apply, shared.inbox()::onDone);
        autosave = new Autosave(shared.storage().saves(), settings.get(Settings.SAVE_INTERVAL));
    }

    MatchParts match() {
        return match;
    }

    void begin(long nowNs) {
        autosave.restart(core().tick(), nowNs);
    }

    /** Takes no more calls, and begins no other match. */
    void stop() {
        shared.inbox().shut();
        stopped = true;
    }

    boolean hasWaitingCalls() {
        return !calls.isEmpty();
    }

    /** Whether the simulation has yet to finish the current match. */
    boolean isPlaying() {
        return nextMatch == NextMatchState.PLAYING;
    }

    /** Whether the match has ended, the listener has been told, and no other match is on its way. */
    boolean isAtRest() {
        return nextMatch == NextMatchState.FINISHED && !calls.hasStart();
    }

    void setTickRate(int value) {
        nextTickRate = value;
        core().setTickRate(value);
    }

    void onCall(HostCall call, long nowNs) {
        if (!stopped) {
            calls.add(call, nowNs);
            slot.wake();
        }
    }

    /** Does what comes before the ticks of a turn. */
    void prepareTurn(long nowNs) {
        drainCalls(nowNs);
        if (beginsNext) {
            onRematchWanted();
        }
    }

    void saveIfDue(long nowNs) {
        Optional<Path> saveFile = shared.storage().files().save();
        if (saveFile.isPresent() && !core().state().isOver() && autosave.isDue(core().tick(), nowNs)) {
            save(saveFile.get(), false);
        }
    }

    void onMatchMade(@Nullable MatchParts next, long nowNs) {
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

    void onRematchWanted() {
        if (nextMatch == NextMatchState.FINISHED && !calls.hasStart() && !stopped) {
            rematching = true;
            makeNextMatch(core().terms().parameters());
        }
    }

    void drainCalls(long nowNs) {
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

    /**
     * Tells the host and the clients of the commands for which the closing room has no tick. A room that leaves for
     * another server takes along those that its match has accepted.
     */
    void reportDropped(boolean isLeaving) {
        List<byte[]> queued =
                core().state() == MatchState.LOBBY && !isLeaving ? core().waitingHostCommands() : List.of();
        if (!calls.isEmpty() || !queued.isEmpty()) {
            shared.notifier().onCallsDropped();
        }
        Stream.concat(queued.stream().map(UnsafeBuffer::new), calls.commands())
                .forEach(shared.notifier()::onCommandDropped);
        if (!isLeaving) {
            sessions.reportUnplayed();
        }
    }

    void onMatchOver() {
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

    private MatchCore core() {
        return match.core();
    }
}
