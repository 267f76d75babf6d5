package dev.tactus.internal.server.room;

import dev.tactus.config.Settings;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.MatchState;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.server.session.SessionTable;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A room on the network thread: one match after another, from its opening until it closes. Each turn carries out the
 * host's calls, closes the ticks that are due, sends their bundles, and looks after the clients.
 */
public final class HostedRoom implements RoomInbox.Recipient, SessionTable.Observer {
    /** What a room itself tells an extension of the server. */
    public interface Hooks {
        /** The room has closed its last tick, and its clients are about to be sent away. */
        default void onRoomStopping(HostedRoom room, long nowNs) {}

        /** A client has had its first welcome on a connection. */
        default void onAdmitted(HostedRoom room, ClientSession client, long nowNs) {}

        /** Returns whether it has taken a control message that the engine does not know. It throws for a malformed one. */
        default boolean onMessage(
                HostedRoom room, ClientSession client, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
            return false;
        }
    }

    /** The table that opens and closes the room. */
    interface Owner {
        /** The room has had a turn. */
        void afterTurn(HostedRoom room, long nowNs);

        void onCloseRequested(HostedRoom room, long nowNs);
    }

    /** How soon a room is looked at again while a call or a snapshot waits. */
    private static final long BUSY_NS = 10_000_000;

    private final SharedRoomParts shared;
    private final RoomScheduler.Slot slot;
    private final SessionTable sessions;
    private final BundleFanOut fanOut;
    private final TickCommitter committer;
    private final MatchRotation rotation;
    private final SlowRoomDetector slowness;
    private final Hooks hooks;
    private @Nullable Owner owner;

    HostedRoom(
            SharedRoomParts shared,
            RoomScheduler.Slot slot,
            Settings settings,
            MatchParts first,
            Function<SessionTable.Observer, SessionTable> sessions,
            Function<SessionTable, BundleFanOut> fanOut,
            SlowRoomDetector slowness,
            Hooks hooks) {
        this.shared = shared;
        this.slot = slot;
        this.slowness = slowness;
        this.hooks = hooks;
        this.sessions = sessions.apply(this);
        this.fanOut = fanOut.apply(this.sessions);
        committer = new TickCommitter(this.sessions, this.fanOut, shared, slot);
        rotation = new MatchRotation(shared, slot, settings, first, this.sessions);
    }

    public String name() {
        return shared.handle().name();
    }

    /** The room as the host has it. */
    public Room handle() {
        return shared.handle();
    }

    public SessionTable sessions() {
        return sessions;
    }

    /** The current match. */
    public MatchCore match() {
        return rotation.match().core();
    }

    /** What a file or a successor is told of the current match. */
    public MatchHeader header() {
        return rotation.match().header();
    }

    public TickCommitter committer() {
        return committer;
    }

    /** The generation of the takeover that brought the room here, or 0. */
    public long generation() {
        return match().lineage().generation();
    }

    public Membership membership() {
        return sessions.membership();
    }

    /** A number that rises whenever the {@link #membership} may have changed. */
    public long membershipVersion() {
        return sessions.version();
    }

    /** The bans that the room's files held when it opened. */
    public Set<String> storedBans() {
        return shared.storage().storedBans();
    }

    /** The last tick that the listener has heard of. A match's very last counts only once the host has acted on it. */
    public long reportedTick() {
        boolean owesEnd = match().state() == MatchState.ENDED && !rotation.isAtRest();
        return Math.min(shared.simulation().steppedTick(), match().tick() - (owesEnd ? 1 : 0));
    }

    /** Whether it is ending a match, making the next or holding calls of the host, none of which a successor would know. */
    public boolean isChanging() {
        return rotation.hasWaitingCalls()
                || match().state() == MatchState.ENDING
                || (match().state().isOver() && !rotation.isAtRest());
    }

    /** Calls the host's listener, on the room's simulation thread. */
    public void tell(Consumer<ServerListener<?>> message) {
        shared.simulation().tell(message::accept);
    }

    /** Carries out the host's waiting calls, which a turn does not while the ticks are {@linkplain TickCommitter#hold held}. */
    public void carryOutCalls(long nowNs) {
        rotation.prepareTurn(nowNs);
    }

    /** Gives the room a turn before the network thread sleeps. */
    public void wake() {
        slot.wake();
    }

    SharedRoomParts shared() {
        return shared;
    }

    /** Lets the room tick. */
    void begin(Owner value, long nowNs) {
        owner = value;
        rotation.begin(nowNs);
        sessions.begin(nowNs);
        fanOut.send(0, 0, nowNs);
        slot.start(this::takeTurn);
        shared.simulation().start();
    }

    @Nullable
    Refusal examine(Applicant applicant, long nowNs) {
        return match().state() == MatchState.FAILED ? Refusal.GAME_FAILED : sessions.examine(applicant, nowNs);
    }

    /** Whether the current match was made from these parameters. */
    boolean hasParameters(DirectBuffer parameters) {
        return match().terms().parameters().equals(parameters);
    }

    void setTickRate(int value) {
        rotation.setTickRate(value);
    }

    /** Closes extra ticks for the commands that are waiting, and then no more. */
    void closeLastTicks(long nowNs) {
        rotation.stop();
        do {
            rotation.drainCalls(nowNs);
        } while (committer.flushCommands(nowNs));
        committer.hold(true);
    }

    /** After {@link #closeLastTicks}, stops the match and sends everybody away. */
    void stop(Refusal refusal, long nowNs) {
        rotation.reportDropped(false);
        stopMatch(nowNs);
        sessions.expel(member -> true, refusal, nowNs);
        slot.stop();
    }

    /** Stops the match without another commit, since it goes on elsewhere, and sends everybody there. */
    void leave(@Nullable Redirect redirect, long nowNs) {
        rotation.stop();
        rotation.reportDropped(true);
        stopMatch(nowNs);
        sessions.sendOn(redirect, nowNs);
        slot.stop();
    }

    /** Once it has stopped, has the room saved and its files finished. The task runs on the simulation's thread. */
    void finish(Runnable onFinished) {
        shared.closer().closeAfter(match().log(), onFinished);
    }

    @Override
    public void onCall(HostCall call, long nowNs) {
        rotation.onCall(call, nowNs);
    }

    @Override
    public void onCloseRequested(long nowNs) {
        Objects.requireNonNull(owner).onCloseRequested(this, nowNs);
    }

    @Override
    public void onMatchEnded() {
        rotation.onMatchOver();
    }

    @Override
    public void onMatchFailed(long nowNs) {
        match().fail();
        committer.abandon();
        shared.status().publish(match());
        sessions.expel(member -> true, Refusal.GAME_FAILED, nowNs);
        rotation.onMatchOver();
    }

    @Override
    public void onMatchMade(@Nullable MatchParts next, long nowNs) {
        rotation.onMatchMade(next, nowNs);
    }

    @Override
    public void onReadyToStart() {
        slot.wake();
    }

    @Override
    public void onRematchWanted() {
        rotation.onRematchWanted();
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

    @Override
    public void onWelcomeWaiting() {
        slot.wake();
    }

    @Override
    public void onWelcomed(ClientSession client, long nowNs) {
        hooks.onAdmitted(this, client, nowNs);
    }

    @Override
    public boolean onOtherMessage(ClientSession client, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        return hooks.onMessage(this, client, message, header, nowNs);
    }

    private void stopMatch(long nowNs) {
        hooks.onRoomStopping(this, nowNs);
        match().stop();
        shared.status().publish(match());
        shared.simulation().wake();
    }

    private void takeTurn(long nowNs) {
        if (!committer.isHeld()) {
            rotation.prepareTurn(nowNs);
        }
        if (!committer.closeTicks(nowNs)) {
            shared.simulation().abandon(match().log());
            shared.notifier().onOverrun();
            onMatchFailed(nowNs);
        }
        sessions.sweep(nowNs);
        rotation.saveIfDue(nowNs);
        slowness.check(rotation.isPlaying() ? shared.handle().behindNs() : 0, nowNs);
        boolean busy = rotation.hasWaitingCalls() || sessions.isQueueing() || committer.isHeld();
        slot.schedule(match().advance(nowNs), nowNs + (busy ? BUSY_NS : Protocol.REPEAT_NS));
        Objects.requireNonNull(owner).afterTurn(this, nowNs);
    }
}
