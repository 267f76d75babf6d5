package dev.tactus.internal.relayserver;

import dev.tactus.internal.relay.IpAddress;
import dev.tactus.internal.relaycodec.RegisterDecoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.wire.MalformedException;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.agrona.collections.LongHashSet;

/**
 * Checks the claims of hosts whose address is proven, and passes the good ones to the {@link InviteTable}. Signatures are
 * checked on another thread, so that they hold up no forwarding.
 */
final class ClaimChecker {
    /** The most claims that wait for their signatures to be checked. */
    private static final int MAX_WAITING = 256;

    private static final int CHECKS_PER_SECOND = 10;

    private record Verdict(HostClaim claim, boolean isSigned) {}

    private final Queue<Verdict> verdicts = new ConcurrentLinkedQueue<>();
    private final LongHashSet waiting = new LongHashSet();
    private final AddressRateLimiter checks;
    private final RelayParts parts;
    private final InviteTable invites;
    private final String hostSecret;
    private final Executor keyWork;

    ClaimChecker(RelayParts parts, InviteTable invites, String hostSecret, Executor keyWork, long nowNs) {
        this.parts = parts;
        this.invites = invites;
        this.hostSecret = hostSecret;
        this.keyWork = keyWork;
        checks = new AddressRateLimiter(
                CHECKS_PER_SECOND, 2 * parts.limits().hostsPerAddress() + 2, parts.hashes(), nowNs);
    }

    void onRegister(RegisterDecoder register, InetSocketAddress source, IpAddress ip, long nowNs) {
        long token = register.token();
        if (parts.ends().find(token, source) instanceof RegisteredHost host) {
            invites.onAnswer(host, nowNs);
            if (register.revision() <= host.revision) {
                return;
            }
        }
        HostClaim claim;
        try {
            claim = new HostClaim(register, source);
        } catch (MalformedException e) {
            parts.metrics().add(RelayMetric.MALFORMED_DROPS, 1);
            return;
        }
        if (waiting.contains(keyOf(claim)) || invites.mustWait(claim, nowNs)) {
            return;
        }
        if (waiting.size() >= MAX_WAITING || !checks.admit(ip, nowNs)) {
            parts.metrics().add(RelayMetric.SHED_REQUESTS, 1);
        } else if (!claim.knows(hostSecret)) {
            parts.replies().refuse(token, source, RelayRefusal.WRONG_SECRET);
        } else if (claim.proof().expiresS() <= parts.epochSeconds().getAsLong()) {
            parts.replies().refuse(token, source, RelayRefusal.EXPIRED);
        } else {
            waiting.add(keyOf(claim));
            keyWork.execute(() -> check(claim));
            work(nowNs);
        }
    }

    /** Whether {@link #work} may soon have something to do. */
    boolean isChecking() {
        return !waiting.isEmpty();
    }

    /** Acts on the checks that have finished. */
    void work(long nowNs) {
        for (Verdict verdict = verdicts.poll(); verdict != null; verdict = verdicts.poll()) {
            HostClaim claim = verdict.claim();
            waiting.remove(keyOf(claim));
            if (verdict.isSigned()) {
                invites.onClaim(claim, nowNs);
            } else {
                parts.replies().refuse(claim.token(), claim.source(), RelayRefusal.BAD_PROOF);
            }
        }
    }

    private long keyOf(HostClaim claim) {
        return parts.hashes().ofEnd(claim.token(), claim.source());
    }

    private void check(HostClaim claim) {
        boolean isSigned = false;
        try {
            isSigned = claim.isSigned();
        } finally {
            verdicts.add(new Verdict(claim, isSigned));
        }
    }
}
