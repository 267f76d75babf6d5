package dev.tactus.internal.relayserver;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.relay.IpAddress;
import dev.tactus.internal.relaycodec.AllocateDecoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.secure.Digests;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Gives guests whose address is proven their places, within the limits. */
final class GuestAdmission {
    private final RelayParts parts;
    private final InviteTable invites;

    GuestAdmission(RelayParts parts, InviteTable invites) {
        this.parts = parts;
        this.invites = invites;
    }

    /** Answers a guest whose address is not proven, and keeps nothing. */
    void onFirstContact(AllocateDecoder allocate, InetSocketAddress source, IpAddress ip, long nowNs) {
        RegisteredHost host = invites.holder(codeOf(allocate));
        if (host == null) {
            parts.replies().challenge(allocate.token(), source, ip, nowNs);
        } else {
            parts.replies().offer(allocate.token(), source, ip, host, nowNs);
        }
    }

    void onAllocate(AllocateDecoder allocate, InetSocketAddress source, IpAddress ip, long nowNs) {
        long token = allocate.token();
        RegisteredHost host = invites.holder(codeOf(allocate));
        RegisteredEnd known = parts.ends().find(token, source);
        AddressUsage usage = parts.ends().usage(source, nowNs);
        if (host == null && invites.awaitsSuccessor(codeOf(allocate), nowNs)) {
            // The guest keeps asking, and knows that the relay is there.
            parts.replies().challenge(token, source, ip, nowNs);
        } else if (host == null) {
            parts.replies().refuse(token, source, RelayRefusal.UNKNOWN_INVITE);
        } else if (known == null && usage.guests >= parts.limits().guestsPerAddress()) {
            parts.replies().refuse(token, source, RelayRefusal.ADDRESS_LIMIT);
        } else if (known == null) {
            add(
                    new RegisteredGuest.Request(
                            token, idOf(token, source), allocate.flags().hidden(), source),
                    host,
                    usage,
                    nowNs);
        } else if (known instanceof RegisteredGuest guest && guest.host.equals(host)) {

            confirm(guest, nowNs);
        }
    }

    void remove(RegisteredGuest guest) {
        parts.ends().remove(guest);
        guest.host.guests.remove(parts.hashes().index(guest.id));
    }

    private static InviteCode codeOf(AllocateDecoder allocate) {
        byte[] id = new byte[InviteCode.ID_BYTES];
        allocate.getInvite(id, 0);
        return InviteCode.ofId(id);
    }

    /** It takes no secret, so that a restarted relay gives the same id. The host cannot tell what it is made of. */
    private static long idOf(long token, InetSocketAddress source) {
        return ByteBuffer.wrap(Digests.ofValues("guest", token, IpAddress.of(source.getAddress()), source.getPort()))
                .getLong();
    }

    private void add(RegisteredGuest.Request request, RegisteredHost host, AddressUsage usage, long nowNs) {
        RelayLimits limits = parts.limits();
        long index = parts.hashes().index(request.id());
        if (parts.metrics().get(RelayMetric.GUESTS) >= limits.guests()
                || host.guests.size() >= limits.guestsPerHost()
                || host.guests.containsKey(index)) {
            parts.replies().refuse(request.token(), request.source(), RelayRefusal.FULL);
            return;
        }
        RegisteredGuest guest = new RegisteredGuest(request, host, usage, limits, nowNs);
        parts.ends().add(guest);
        host.guests.put(index, guest);
        confirm(guest, nowNs);
    }

    private void confirm(RegisteredGuest guest, long nowNs) {
        boolean isHidden = guest.isHidden || guest.host.isHidden;
        guest.shownIp = isHidden ? parts.hashes().standIn(guest.ip, guest.host.code) : guest.ip;
        guest.shownPort = isHidden ? 0 : guest.address.getPort();
        guest.onRefreshed(nowNs);
        parts.replies().allocated(guest);
    }
}
