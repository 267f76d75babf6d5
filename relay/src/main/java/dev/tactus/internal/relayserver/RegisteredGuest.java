package dev.tactus.internal.relayserver;

import dev.tactus.internal.relay.IpAddress;
import java.net.InetSocketAddress;

/** A guest of one host. */
final class RegisteredGuest extends RegisteredEnd {
    final RegisteredHost host;

    /** What the host calls it. */
    final long id;

    final RateLimiter toGuest;
    final RateLimiter fromGuest;

    /** What the host is told as its address: the real one, or a stand-in with port 0. */
    IpAddress shownIp = IpAddress.NONE;

    int shownPort;

    /** A guest's request for a place. */
    record Request(long token, long id, boolean isHidden, InetSocketAddress source) {}

    RegisteredGuest(Request request, RegisteredHost host, AddressUsage usage, RelayLimits limits, long nowNs) {
        super(request.token(), request.isHidden(), request.source(), usage, nowNs);
        this.host = host;
        id = request.id();
        toGuest = RateLimiter.ofBytes(limits.toGuestRate(), nowNs);
        fromGuest = RateLimiter.ofBytes(limits.fromGuestRate(), nowNs);
    }
}
