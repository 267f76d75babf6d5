package dev.tactus.internal.relayserver;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteProof;
import dev.tactus.internal.relay.NamedSuccessors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a grant still stands. It does while the host that made it names it, and for a minute after that host has
 * lost its place. That minute runs on under the next holder, which may fail before it has made grants of its own.
 *
 * <p>The last holder may also come back at any time, unless it released the invite over a minute ago.
 *
 * <p>In its first minute, a relay that has not heard from the owner takes a successor on trust. That successor loses
 * the invite at once to an owner that comes back, still running, and does not name it or the successor that its grant
 * comes from. A successor that hosts, and cannot reach a restarted relay in that minute, keeps its match but takes no
 * more newcomers.
 */
final class SuccessorRights {
    /** What a claim is worth. */
    enum Right {
        NONE,
        /** The relay has restarted, and has not heard from the owner whom it names. */
        PRESUMED,
        KNOWN
    }

    private static final long KEEP_NS = TimeUnit.SECONDS.toNanos(60);

    /** Time for several successors to try in turn, and short enough that a guest still hears why its code fails. */
    private static final long SUCCESSION_NS = TimeUnit.SECONDS.toNanos(5);

    /** Beyond this many invites without their first holder, the oldest is forgotten, and its grants with it. */
    private static final int MAX_INVITES = 8192;

    private static final int MAX_HOLDERS = 4;

    private record Holder(
            InviteProof proof, NamedSuccessors successors, boolean isVouchedFor, boolean hasReleased, long leftNs) {
        Holder(RegisteredHost host, boolean hasReleased, long leftNs) {
            this(host.claim.proof(), host.successors, host.isVouchedFor, hasReleased, leftNs);
        }

        boolean names(InviteProof claim) {
            // The last generation hands on its own key.
            return claim.descendsFrom(proof)
                    ? successors.contains(claim.grantId(proof.generation() + 1))
                    : claim.hasKeyOf(proof);
        }
    }

    /** The former holders of each invite, the latest first. */
    private final Map<InviteCode, List<Holder>> former = new LinkedHashMap<>();

    private final long startNs;

    SuccessorRights(long nowNs) {
        startNs = nowNs;
    }

    Right of(HostClaim claim, @Nullable RegisteredHost holder, long nowNs) {
        InviteProof proof = claim.proof();
        if (proof.generation() == 0) {
            return Right.KNOWN;
        }
        List<Holder> holders = new ArrayList<>(former.getOrDefault(claim.code(), List.of()));
        if (holder != null) {
            holders.removeIf(earlier -> earlier.proof().hasKeyOf(holder.claim.proof()));
            holders.add(0, new Holder(holder, false, nowNs));
        }
        for (int i = 0; i < holders.size(); i++) {
            Holder each = holders.get(i);
            boolean isBack = i == 0 && !each.hasReleased() && proof.hasKeyOf(each.proof());
            if (isBack || (nowNs - each.leftNs() < KEEP_NS && each.names(proof))) {
                return each.isVouchedFor() ? Right.KNOWN : Right.PRESUMED;
            }
        }
        boolean isUnknown = nowNs - startNs < KEEP_NS && holders.stream().noneMatch(Holder::isVouchedFor);
        return isUnknown ? Right.PRESUMED : Right.NONE;
    }

    /** Whether a holder has only just left, and has named successors. */
    boolean awaitsSuccessor(InviteCode code, long nowNs) {
        return former.getOrDefault(code, List.of()).stream()
                .anyMatch(holder -> nowNs - holder.leftNs() < SUCCESSION_NS
                        && !holder.successors().equals(NamedSuccessors.NONE));
    }

    /** An owner that is back has the match, or has begun another, so what earlier holders said is void. */
    void onGranted(RegisteredHost holder) {
        if (holder.claim.proof().generation() == 0) {
            former.remove(holder.code);
        }
    }

    void onLeft(RegisteredHost holder, boolean hasReleased, long nowNs) {
        List<Holder> holders = new ArrayList<>(List.of(new Holder(holder, hasReleased, nowNs)));
        former.getOrDefault(holder.code, List.of()).stream()
                .filter(earlier ->
                        nowNs - earlier.leftNs() < KEEP_NS && !earlier.proof().hasKeyOf(holder.claim.proof()))
                .limit(MAX_HOLDERS - 1)
                .forEach(holders::add);
        former.remove(holder.code);
        former.put(holder.code, holders);
        if (former.size() > MAX_INVITES) {
            former.remove(former.keySet().iterator().next());
        }
    }
}
