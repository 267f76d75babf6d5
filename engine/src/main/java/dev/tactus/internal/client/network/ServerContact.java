package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.platform.InviteHolder;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One server that a client may dial, and the attempt at it that is under way. */
final class ServerContact implements DialledServer {
    /** Hears the {@link ConnectionEvents} of several contacts. */
    interface Observer {
        boolean onWelcome(ServerContact from, Welcome welcome, long nowNs);

        void onMessage(ServerContact from, DirectBuffer message, MessageHeaderDecoder header, long nowNs);

        void leave(ServerContact from, Reason reason, String message, long nowNs);

        void end(ServerContact from, Reason reason, String message);

        /** The timeline that this server may go on with, if there is one. */
        @Nullable
        Timeline resumableAt(ServerContact to);
    }

    /** The least time between two attempts, in case channels fail at once. */
    private static final long REDIAL_NS = 250_000_000;

    private final RemoteServer remote;
    private final String namedKey;
    private final boolean isInvite;
    private final ConnectionFactory connections;
    private final Observer observer;
    private @Nullable ConnectionAttempt attempt;
    private String shownKey = "";
    private String refusedHolder = "";
    private String keyRefusal = "";
    private long dialledNs = Long.MIN_VALUE / 2;
    private boolean welcomed;
    private boolean dropped;

    /** The key is the fingerprint that another server has vouched for, or empty if none has. */
    ServerContact(RemoteServer remote, String namedKey, ConnectionFactory connections, Observer observer) {
        this.remote = remote;
        this.namedKey = namedKey;
        this.connections = connections;
        this.observer = observer;
        isInvite = InviteCode.isValid(remote.name());
    }

    @Override
    public RemoteServer remote() {
        return remote;
    }

    @Override
    public boolean isInvite() {
        return isInvite;
    }

    @Override
    public String namedKey() {
        return namedKey;
    }

    @Override
    public String shownKey() {
        return shownKey;
    }

    @Override
    public void onKey(String fingerprint) {
        shownKey = fingerprint;
        keyRefusal = "";
    }

    @Override
    public @Nullable Timeline resumable() {
        return observer.resumableAt(this);
    }

    /** The connection, once the server has answered the attempt and proved its key. */
    @Nullable
    ServerConnection connection() {
        return attempt == null ? null : attempt.connection();
    }

    /** Why the last key that an invite led to was refused, or the empty string. */
    String keyRefusal() {
        return keyRefusal;
    }

    /** Whether the client plays on this attempt. */
    boolean isWelcomed() {
        return welcomed;
    }

    /** Whether the invite has passed to another server than the one that this attempt has reached. */
    boolean hasNewHolder() {
        return isInvite
                && attempt != null
                && remote.holder().isPresent()
                && attempt.isForOtherThan(remote.holder().get().serverKey());
    }

    /** Closes an attempt that has failed or was dropped, and returns whether it did. */
    boolean hangUpIfLost(long nowNs) {
        boolean isLost = attempt != null && (dropped || attempt.isLost(nowNs));
        if (isLost) {
            hangUp(nowNs);
        }
        return isLost;
    }

    @Override
    public void drop() {
        dropped = attempt != null;
    }

    /** Makes sure that an attempt is under way, unless the last has only just begun. */
    void dial(long nowNs) {
        if (attempt == null && nowNs - dialledNs >= REDIAL_NS) {
            dialledNs = nowNs;
            attempt = connections.dial(this, nowNs);
        }
    }

    /** Sends what is due, and returns when to call again. */
    long service(long nowNs) {
        return attempt == null ? Long.MAX_VALUE : attempt.service(nowNs);
    }

    void hangUp(long nowNs) {
        ServerConnection connection = connection();
        if (connection != null && dropped) {
            connection.acknowledge(nowNs);
        }
        closeAttempt();
    }

    void close() {
        closeAttempt();
        remote.close();
    }

    @Override
    public boolean onWelcome(Welcome welcome, long nowNs) {
        welcomed = !dropped && observer.onWelcome(this, welcome, nowNs);
        return welcomed;
    }

    @Override
    public void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (!dropped) {
            observer.onMessage(this, message, header, nowNs);
        }
    }

    @Override
    public void onMalformed(String what, long nowNs) {
        connections.counters().increment(Counter.MALFORMED);
        leave(Reason.BAD_DATA, ClientStatus.badData(what), nowNs);
    }

    @Override
    public void leave(Reason reason, String message, long nowNs) {
        if (!dropped) {
            observer.leave(this, reason, message, nowNs);
        }
    }

    @Override
    public void end(Reason reason, String message) {
        if (reason == Reason.WRONG_SERVER_KEY && isInvite && !shownKey.equals(refusedHolder)) {
            // The invite may have changed hands, and the new holder's proof can be late. So a refusal is final only
            // for a key that the relay had named before the attempt.
            refusedHolder = remote.holder()
                    .map(InviteHolder::serverKey)
                    .filter(shownKey::equals)
                    .orElse("");
            keyRefusal = message;
            drop();
        } else if (!dropped) {
            observer.end(this, reason, message);
        }
    }

    private void closeAttempt() {
        if (attempt != null) {
            attempt.close();
            attempt = null;
        }
        welcomed = false;
        dropped = false;
    }
}
