package dev.tactus.internal.server.session;

import dev.tactus.internal.server.connection.Connection;
import java.net.InetAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A client's stay in a room, as an extension of the server sees it. It is the same object on each of its connections. */
public interface ClientSession {
    String fingerprint();

    /** The client's random id. */
    long instance();

    boolean isSpectator();

    /** Whether the server has ended its stay with a refusal, such as a kick. */
    boolean wasDismissed();

    /** The connection on which it has been welcomed, or null during an outage. */
    @Nullable
    Connection connection();

    /** Whether its link has lately worked in both directions. */
    boolean isLinkUp(long nowNs);

    /** Whether the client has caught up with the match on its current connection. */
    boolean isCaughtUp();

    /**
     * Says with which {@link SessionTable#version} of the members this client would take the room over. It gets no bundle
     * with an input of a later newcomer until this has risen. {@link Long#MAX_VALUE}, as at first, holds nothing back.
     */
    void setKnownVersion(long version);

    /** The address of its connection, or null during an outage. */
    default @Nullable InetAddress address() {
        Connection connection = connection();
        return connection == null ? null : connection.channel().address();
    }

    /** Queues a control message, or returns false during an outage or if the client has left too much unacknowledged. */
    default boolean send(DirectBuffer message, int length) {
        Connection connection = connection();
        if (connection == null) {
            return false;
        }
        connection.control().draft().putBytes(0, message, 0, length);
        connection.wake();
        return connection.control().send(length);
    }
}
