package dev.tactus.internal.relayserver;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.relay.NamedSuccessors;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** A host whose proof has been checked. It holds its invite, or waits to see whether the holder answers. */
final class RegisteredHost extends RegisteredEnd {
    final InviteCode code;

    /** Its guests, by the {@linkplain KeyedHashes#index index} of their ids. */
    final Long2ObjectHashMap<RegisteredGuest> guests = new Long2ObjectHashMap<>();

    final HostClaim claim;
    final long claimedNs;
    final long expiresS;
    boolean isHolder;

    /** Whether the relay has seen each step by which the invite came from its owner to this host. */
    boolean isVouchedFor;

    NamedSuccessors successors;
    int revision;

    /** Who waits for this holder's invite. */
    @Nullable
    RegisteredHost challenger;

    RegisteredHost(HostClaim claim, AddressUsage usage, long nowNs) {
        super(claim.token(), claim.isHidden(), claim.source(), usage, nowNs);
        this.claim = claim;
        code = claim.code();
        claimedNs = nowNs;
        expiresS = claim.proof().expiresS();
        successors = claim.successors();
        revision = claim.revision();
    }

    /** Takes the successors from a further signed claim of this host, unless it is a late or replayed one. */
    void update(HostClaim later) {
        if (later.continues(claim) && later.revision() > revision) {
            successors = later.successors();
            revision = later.revision();
        }
    }
}
