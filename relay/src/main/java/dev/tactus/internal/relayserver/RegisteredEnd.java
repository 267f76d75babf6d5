package dev.tactus.internal.relayserver;

import dev.tactus.internal.relay.IpAddress;
import java.net.InetSocketAddress;

/** A host or guest that the relay knows, at an address where it has proved that it receives. */
abstract sealed class RegisteredEnd permits RegisteredHost, RegisteredGuest {
    final long token;

    /** Whether it has {@code relay.only}. */
    final boolean isHidden;

    InetSocketAddress address;
    IpAddress ip;
    AddressUsage usage;
    /** Under which the {@link EndTable} has it. */
    long key;
    /** When it last echoed a cookie. Nothing else keeps its place, since anything else could have a forged source. */
    long refreshedNs;

    /** When anything last came from it. */
    long heardNs;

    RegisteredEnd(long token, boolean isHidden, InetSocketAddress address, AddressUsage usage, long nowNs) {
        this.token = token;
        this.isHidden = isHidden;
        this.address = address;
        this.usage = usage;
        ip = IpAddress.of(address.getAddress());
        refreshedNs = nowNs;
        heardNs = nowNs;
    }

    final void onRefreshed(long nowNs) {
        refreshedNs = nowNs;
        heardNs = nowNs;
    }
}
