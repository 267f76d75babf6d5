package dev.tactus.internal.relayserver;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.relay.NamedSuccessors;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relayserver.SuccessorRights.Right;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides who holds each invite. There is one holder at most. Another host gets the invite only when the holder has
 * released it, or stays silent though it is probed, and a successor only if its {@linkplain SuccessorRights grant stands}.
 *
 * <p>A claimant gets the invite at once if the holder has released it, or had the claimant's own address and port.
 * Otherwise the holder is probed, and keeps the invite by answering. Only one claimant waits at a time. Any other
 * repeats its claim, and then meets the new holder.
 *
 * <p>A relay that has just started does not know who held what. For 2 s it makes successors wait, so that a live host
 * comes first. If two hosts that both held the invite arrive in that time, the later generation wins.
 */
final class InviteTable {
    /** How often a holder is probed while another host waits. */
    static final long PROBE_NS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A holder loses its invite once it has ignored the probes for this long, and been silent for {@link #SILENT_NS}. */
    private static final long PROBING_NS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final long SILENT_NS = TimeUnit.MILLISECONDS.toNanos(1500);

    /** A relay that has just started does not know who held what. Running hosts find it within this time. */
    private static final long START_NS = TimeUnit.SECONDS.toNanos(2);

    private final Map<InviteCode, RegisteredHost> holders = new HashMap<>();
    private final List<RegisteredHost> challenged = new ArrayList<>();
    private final Set<InviteCode> heldSinceStart = new HashSet<>();
    private final SuccessorRights rights;
    private final RelayLimits limits;
    private final EndTable ends;
    private final ReplySender replies;
    private final RelayMetrics metrics;
    private final long startNs;
    private long probeDueNs;

    InviteTable(RelayParts parts, long nowNs) {
        limits = parts.limits();
        ends = parts.ends();
        replies = parts.replies();
        metrics = parts.metrics();
        rights = new SuccessorRights(nowNs);
        startNs = nowNs;
        probeDueNs = nowNs;
    }

    @Nullable
    RegisteredHost holder(InviteCode code) {
        return holders.get(code);
    }

    /** Whether an invite that nobody holds is likely to have a holder again in a moment. */
    boolean awaitsSuccessor(InviteCode code, long nowNs) {
        return rights.awaitsSuccessor(code, nowNs);
    }

    /** Whether a new host's claim cannot be decided yet. It is ignored, and its host repeats it. */
    boolean mustWait(HostClaim claim, long nowNs) {
        RegisteredHost holder = holders.get(claim.code());
        if (holder != null) {
            return holder.challenger != null && !claim.continues(holder.claim);
        }
        return claim.isTakeover() && isStarting(nowNs) && !heldSinceStart.contains(claim.code());
    }

    /** Takes a claim whose signatures hold. */
    void onClaim(HostClaim claim, long nowNs) {
        RegisteredEnd known = ends.find(claim.token(), claim.source());
        if (known instanceof RegisteredHost host) {
            host.update(claim);
            onAnswer(host, nowNs);
        }
        if (known != null || mustWait(claim, nowNs)) {
            return;
        }
        RegisteredHost holder = holders.get(claim.code());
        if (holder != null && claim.continues(holder.claim)) {
            holder.update(claim);
            move(holder, claim, nowNs);
        } else {
            add(claim, nowNs);
        }
    }

    /** A host has shown that it is there. If it is the holder, it keeps its invite. */
    void onAnswer(RegisteredHost host, long nowNs) {
        host.onRefreshed(nowNs);
        if (!host.isHolder) {
            return;
        }
        RegisteredHost challenger = takeChallenger(host);
        if (challenger != null) {
            ends.remove(challenger);
            replies.taken(challenger);
        }
        replies.granted(host, nowNs);
    }

    /** A host gives its invite up, and says for the last time who may have it. */
    void release(RegisteredHost host, NamedSuccessors successors, long nowNs) {
        host.successors = successors;
        remove(host, true, nowNs);
    }

    /** Forgets a host and its guests, and gives its invite to whoever waits for it. */
    void remove(RegisteredHost host, long nowNs) {
        remove(host, false, nowNs);
    }

    private void remove(RegisteredHost host, boolean hasReleased, long nowNs) {
        ends.remove(host);
        if (!host.isHolder) {
            takeChallenger(holders.getOrDefault(host.code, host));
            return;
        }
        holders.remove(host.code);
        rights.onLeft(host, hasReleased, nowNs);
        RegisteredHost challenger = takeChallenger(host);
        if (challenger != null && rights.of(challenger.claim, null, nowNs) == Right.NONE) {
            ends.remove(challenger);
            replies.refuse(challenger.token, challenger.address, RelayRefusal.EXPIRED);
        } else if (challenger != null) {
            grant(challenger, nowNs);
        }
        for (RegisteredGuest guest : host.guests.values()) {
            ends.remove(guest);
            // It asks again at once, and so gets the proof of the next holder.
            replies.challenge(guest.token, guest.address, guest.ip, nowNs);
        }
    }

    /** Whether {@link #work} has anything to do. */
    boolean isProbing() {
        return !challenged.isEmpty();
    }

    /** Probes the holders for whose invites others wait, and replaces those that stay silent. */
    void work(long nowNs) {
        if (challenged.isEmpty() || nowNs - probeDueNs < 0) {
            return;
        }
        probeDueNs = nowNs + PROBE_NS;
        for (RegisteredHost holder : List.copyOf(challenged)) {
            RegisteredHost challenger = holder.challenger;
            if (challenger != null
                    && nowNs - challenger.claimedNs >= PROBING_NS
                    && nowNs - holder.heardNs >= SILENT_NS) {
                replace(holder, nowNs);
            } else {
                replies.probe(holder, nowNs);
            }
        }
    }

    private void add(HostClaim claim, long nowNs) {
        RegisteredHost holder = holders.get(claim.code());
        Right right = rights.of(claim, holder, nowNs);
        if (right == Right.NONE) {
            // A former holder must hear that there is another, or it would not stop.
            replies.refuse(claim.token(), claim.source(), holder == null ? RelayRefusal.EXPIRED : RelayRefusal.TAKEN);
            return;
        }
        AddressUsage usage = ends.usage(claim.source(), nowNs);
        if (holder == null && holders.size() >= limits.hosts()) {
            replies.refuse(claim.token(), claim.source(), RelayRefusal.FULL);
            return;
        } else if (!hasRoom(usage, holder)) {
            replies.refuse(claim.token(), claim.source(), RelayRefusal.ADDRESS_LIMIT);
            return;
        }
        RegisteredHost host = new RegisteredHost(claim, usage, nowNs);
        host.isVouchedFor = right == Right.KNOWN;
        ends.add(host);
        if (holder == null) {
            grant(host, nowNs);
            return;
        }
        holder.challenger = host;
        challenged.add(holder);
        // A host that has proved the holder's very address has taken its socket, as after a restart.
        if (holder.address.equals(host.address)
                || (isStarting(nowNs) && claim.outranks(holder.claim))
                || (!holder.isVouchedFor && claim.disowns(holder.claim))) {
            replace(holder, nowNs);
        } else {
            replies.probe(holder, nowNs);
        }
    }

    private void move(RegisteredHost host, HostClaim claim, long nowNs) {
        AddressUsage usage = ends.usage(claim.source(), nowNs);
        if (hasRoom(usage, host)) {
            ends.move(host, claim.source(), usage);
            onAnswer(host, nowNs);
        } else {
            replies.refuse(claim.token(), claim.source(), RelayRefusal.ADDRESS_LIMIT);
        }
    }

    /** Whether an address may have one more host, or one in place of another that it has. */
    private boolean hasRoom(AddressUsage usage, @Nullable RegisteredHost replaced) {
        return usage.hosts < limits.hostsPerAddress() || (replaced != null && replaced.usage.equals(usage));
    }

    private void replace(RegisteredHost holder, long nowNs) {
        metrics.add(RelayMetric.TAKEOVERS, 1);
        replies.taken(holder);
        remove(holder, nowNs);
    }

    private void grant(RegisteredHost host, long nowNs) {
        host.isHolder = true;
        holders.put(host.code, host);
        rights.onGranted(host);
        if (isStarting(nowNs)) {
            heldSinceStart.add(host.code);
        }
        onAnswer(host, nowNs);
    }

    private @Nullable RegisteredHost takeChallenger(RegisteredHost holder) {
        RegisteredHost challenger = holder.challenger;
        if (challenger != null) {
            holder.challenger = null;
            challenged.remove(holder);
        }
        return challenger;
    }

    private boolean isStarting(long nowNs) {
        return nowNs - startNs < START_NS;
    }
}
