package dev.tactus.internal.path;

import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.RelayedAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;

/** The host's half of punching. It answers admitted guests, and has no timer: their {@link PathSearch} repeats itself. */
final class PunchResponder {
    private final Int2ObjectHashMap<PathKey> admitted = new Int2ObjectHashMap<>();
    private final PathMessages messages = new PathMessages();
    private final ProbeBudget budget = new ProbeBudget();
    private final Platform platform;
    private final PlainSocket socket;
    private final RelayDriver<?> relay;
    private final OwnAddresses own;

    PunchResponder(Platform platform, RelayDriver<?> relay) {
        this.platform = platform;
        this.relay = relay;
        socket = platform.socket();
        own = new OwnAddresses(platform);
        socket.listen(ExtensionFrame.PATH, this::onDatagram);
    }

    void onAdmitted(int channelId, ChannelKey key) {
        // A second key for one channel would repeat nonces.
        if (!admitted.containsKey(channelId)) {
            admitted.put(channelId, new PathKey(channelId, key));
            own.scan(platform.nowNs());
        }
    }

    void onClosed(int channelId) {
        admitted.remove(channelId);
    }

    /** Takes a path message that came directly or through the relay, and returns whether it was valid. */
    boolean onDatagram(DirectBuffer datagram, int offset, int length, SocketAddress source, long nowNs) {
        PathKey key = PathMessages.hasValidLength(length) ? admitted.get(messages.channelId(datagram, offset)) : null;
        if (key == null) {
            return false;
        }
        PathMessages.Kind kind = messages.read(key, datagram, offset, length);
        if (kind == PathMessages.Kind.PROBE) {
            send(messages.writeEcho(key, messages.token(), length), source);
        } else if (kind == PathMessages.Kind.OFFER && source instanceof RelayedAddress guest) {
            onOffer(key, guest, messages.addresses(), nowNs);
        }
        return kind != PathMessages.Kind.INVALID;
    }

    private void onOffer(PathKey key, RelayedAddress guest, List<InetSocketAddress> offered, long nowNs) {
        InetSocketAddress origin = guest.origin();
        if (origin.getPort() == 0) {
            // A guest who hides its own address does not get the host's.
            return;
        }
        // The guest has proved this address to the relay, so it is no third party's.
        punch(key, origin);
        for (InetSocketAddress address : offered) {
            if (!address.equals(origin) && budget.take(address, relay.isOnLoopback(), nowNs)) {
                punch(key, address);
            }
        }
        own.scan(nowNs);
        send(messages.writeOffer(key, own.with(relay.end().observedAddress())), guest);
    }

    private void punch(PathKey key, InetSocketAddress to) {
        send(messages.writeProbe(key, 0, PathMessages.SMALL_BYTES), to);
    }

    private void send(int length, SocketAddress to) {
        if (to instanceof RelayedAddress guest) {
            guest.send(messages.out, 0, length);
        } else {
            socket.send(messages.out, 0, length, (InetSocketAddress) to);
        }
    }
}
