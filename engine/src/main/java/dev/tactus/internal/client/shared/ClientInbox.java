package dev.tactus.internal.client.shared;

import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The way to a client's network thread. The game's thread posts all requests, and the thread that unpacks a snapshot
 * may post a leave. They arrive in order, through the mailbox. Inputs do not pass here: they have a ring of their own.
 */
@ThreadSafe
public final class ClientInbox {
    /** The client's agent, on the network thread. */
    public interface Recipient {
        /** The game has caught up with a subscription, and its inputs may be sent. A spectator has no input stream. */
        void onReady(Subscription subscription, @Nullable Outbound inputs, long[] firstInputs);

        /** The game's hash of a tick differs from the server's. */
        void onDesync(Subscription subscription, long tick);

        /** The game's thread has carried out a {@link TakeoverOrder}, or has failed to. */
        void onTakeover(boolean isHosting);

        /** The game has a message for the lobby, which is dropped unless the client is connected. */
        void onLobbyMessage(DirectBuffer message);

        /**
         * Ends the client, once the server has its last inputs and its goodbye. It does nothing if the client has
         * ended.
         */
        void leave(Reason reason, String message, long nowNs);
    }

    private final Mailbox mailbox;
    private volatile long polledNs;
    private final Map<Integer, byte[]> joinData = new ConcurrentHashMap<>();

    /** Set before the network thread starts, which alone reads it. */
    private @Nullable Recipient recipient;

    ClientInbox(Mailbox mailbox) {
        this.mailbox = mailbox;
    }

    public void deliverTo(Recipient agent) {
        recipient = agent;
    }

    public void postReady(Subscription subscription, @Nullable Outbound inputs, long[] firstInputs) {
        mailbox.post(nowNs -> agent().onReady(subscription, inputs, firstInputs));
    }

    public void postDesync(Subscription subscription, long tick) {
        mailbox.post(nowNs -> agent().onDesync(subscription, tick));
    }

    public void postTakeover(boolean isHosting) {
        mailbox.post(nowNs -> agent().onTakeover(isHosting));
    }

    public void postLobbyMessage(DirectBuffer message) {
        mailbox.post(nowNs -> agent().onLobbyMessage(message));
    }

    /** Replaces the join data of later logins, so that a player who has lost their seat comes back as they had chosen. */
    public void setJoinData(int local, byte[] value) {
        joinData.put(local, value);
    }

    public Optional<byte[]> joinData(int local) {
        return Optional.ofNullable(joinData.get(local));
    }

    public void postLeave(Reason reason, String message) {
        mailbox.post(nowNs -> agent().leave(reason, message, nowNs));
    }

    /** The game's thread has begun a poll, or is waiting for its frame. */
    public void onPoll(long nowNs) {
        polledNs = nowNs;
    }

    /** When the game last polled. The network thread has the held input cleared if that is too long ago. */
    public long polledNs() {
        return polledNs;
    }

    private Recipient agent() {
        return Objects.requireNonNull(recipient);
    }
}
