package dev.tactus.internal.path;

import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.relay.ForwardHeader;
import dev.tactus.internal.relay.GuestAllocation;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** What the paths of one guest to one invite share: the two ways to send, and the means of punching. Not thread-safe. */
final class GuestSocket {
    final PathMessages messages = new PathMessages();
    final ProbeBudget budget = new ProbeBudget();
    final Platform platform;
    final RelayDriver<GuestAllocation> relay;
    final OwnAddresses own;

    private final UnsafeBuffer forwarded = new UnsafeBuffer(new byte[ExtensionFrame.MAX_BYTES]);

    GuestSocket(Platform platform, RelayDriver<GuestAllocation> relay) {
        this.platform = platform;
        this.relay = relay;
        own = new OwnAddresses(platform);
    }

    /** Sends to an address, or through the relay if that is null. */
    boolean send(DirectBuffer datagram, int offset, int length, @Nullable InetSocketAddress to) {
        if (to != null) {
            return platform.socket().send(datagram, offset, length, to);
        }
        forwarded.putBytes(ForwardHeader.BYTES, datagram, offset, length);
        return relay.end().wrap(forwarded, 0, length) && relay.send(forwarded, 0, ForwardHeader.BYTES + length);
    }

    /** Sends a probe in the same way. */
    void probe(PathKey key, long token, int length, @Nullable InetSocketAddress to) {
        send(messages.out, 0, messages.writeProbe(key, token, length), to);
    }
}
