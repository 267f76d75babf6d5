package dev.tactus.internal.path;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.relay.RelayEnd;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where a guest sends the frames of one main channel, and of the bulk channels beside it. The guest alone picks the path:
 * the server follows it as it follows any client to a new address. Not thread-safe.
 */
public final class GuestPath {
    private final GuestSocket socket;
    private final boolean isRelayOnly;
    private @Nullable InetSocketAddress direct;
    private @Nullable PathKey key;
    private @Nullable PathSearch search;
    private @Nullable DirectPathMonitor monitor;
    private boolean isSecured;
    private boolean closed;

    GuestPath(GuestSocket socket, boolean isRelayOnly, @Nullable InetSocketAddress direct) {
        this.socket = socket;
        this.isRelayOnly = isRelayOnly;
        this.direct = direct;
    }

    /** Whether a channel can begin to open. */
    public boolean isReady() {
        return direct != null || socket.relay.end().state() == RelayEnd.State.READY;
    }

    /** Sends a channel's frame, and returns whether the system took it. */
    public boolean send(DirectBuffer frame, int offset, int length) {
        boolean isSent = socket.send(frame, offset, length, direct);
        // The server takes whichever copy comes first, so it is on the relayed path by the time that this end gives up.
        return (monitor != null && monitor.isInDoubt() && socket.send(frame, offset, length, null)) || isSent;
    }

    /** The main channel has its key, so punching can begin. */
    public void secure(int channelId, ChannelKey channelKey) {
        if (!isSecured && !isRelayOnly) {
            key = new PathKey(channelId, channelKey);
            moveTo(key, direct, socket.platform.nowNs());
        }
        isSecured = true;
    }

    /** The main channel has closed. */
    public void close() {
        closed = true;
    }

    boolean isSecured() {
        return isSecured;
    }

    boolean isClosed() {
        return closed;
    }

    @Nullable
    InetSocketAddress direct() {
        return direct;
    }

    /** Does what is due, and returns when to call again. */
    long work(long nowNs) {
        if (key != null && monitor != null && monitor.isDead(nowNs)) {
            moveTo(key, null, nowNs);
        }
        if (monitor != null) {
            return monitor.work(nowNs);
        }
        return search == null ? Agent.NEVER : search.work(nowNs);
    }

    /** Takes a path message of valid length, whose source is null for the relay. Returns whether it was valid here. */
    boolean onDatagram(DirectBuffer datagram, int offset, int length, @Nullable InetSocketAddress source, long nowNs) {
        PathMessages messages = socket.messages;
        if (key == null || messages.channelId(datagram, offset) != key.channelId) {
            return false;
        }
        PathMessages.Kind kind = messages.read(key, datagram, offset, length);
        if (kind == PathMessages.Kind.ECHO && monitor != null) {
            monitor.onEcho(messages.token(), nowNs);
        } else if (kind == PathMessages.Kind.ECHO && search != null) {
            InetSocketAddress found = search.onEcho(messages.token(), length);
            if (found != null) {
                moveTo(key, found, nowNs);
            }
        } else if (kind == PathMessages.Kind.OFFER && search != null) {
            search.onOffer(messages.addresses(), nowNs);
        } else if (kind == PathMessages.Kind.PROBE && search != null && source != null) {
            search.onPunch(source, nowNs);
        }
        return kind != PathMessages.Kind.INVALID;
    }

    private void moveTo(PathKey pathKey, @Nullable InetSocketAddress address, long nowNs) {
        search = address == null ? new PathSearch(socket, pathKey, direct, nowNs) : null;
        direct = address;
        monitor = address == null ? null : new DirectPathMonitor(socket, pathKey, address, nowNs);
    }
}
