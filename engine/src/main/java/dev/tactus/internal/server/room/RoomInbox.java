package dev.tactus.internal.server.room;

import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The way into a room for other threads: the host's calls and the simulation's reports, in order, through the mailbox.
 */
@ThreadSafe
final class RoomInbox {
    /** The room, on the network thread. */
    interface Recipient {
        void onCall(HostCall call, long nowNs);

        void onCloseRequested(long nowNs);

        /** The simulation has stepped the match's last bundle, and the listener knows. */
        void onMatchEnded();

        void onMatchFailed(long nowNs);

        /** The next match has been made. It is null if the game threw instead. */
        void onMatchMade(@Nullable MatchParts match, long nowNs);
    }

    /** How many commands may wait. As many other calls may wait beside them. */
    private static final int MAX_WAITING = 1024;

    private final AtomicInteger waitingCommands = new AtomicInteger();
    private final AtomicInteger waitingOthers = new AtomicInteger();
    private final Mailbox mailbox;
    private volatile boolean shut;

    /** Set before the room is handed to the network thread, which alone reads it. */
    private @Nullable Recipient recipient;

    RoomInbox(Mailbox mailbox) {
        this.mailbox = mailbox;
    }

    void deliverTo(Recipient room) {
        recipient = room;
    }

    /** Queues a call, or returns false if the room is closed or too many are waiting. */
    boolean offer(HostCall call) {
        if (shut || waitingLike(call).getAndUpdate(count -> Math.min(MAX_WAITING, count + 1)) == MAX_WAITING) {
            return false;
        }
        mailbox.post(nowNs -> room().onCall(call, nowNs));
        return true;
    }

    /** A call has been carried out, which frees its place. */
    void onDone(HostCall call) {
        waitingLike(call).decrementAndGet();
    }

    /** Takes no more calls. */
    void shut() {
        shut = true;
    }

    boolean isShut() {
        return shut;
    }

    void postClose() {
        mailbox.post(nowNs -> room().onCloseRequested(nowNs));
    }

    void postMatchEnded() {
        mailbox.post(nowNs -> room().onMatchEnded());
    }

    void postMatchFailed() {
        mailbox.post(nowNs -> room().onMatchFailed(nowNs));
    }

    void postMatchMade(@Nullable MatchParts match) {
        mailbox.post(nowNs -> room().onMatchMade(match, nowNs));
    }

    private AtomicInteger waitingLike(HostCall call) {
        return call instanceof HostCall.Send ? waitingCommands : waitingOthers;
    }

    private Recipient room() {
        return Objects.requireNonNull(recipient);
    }
}
