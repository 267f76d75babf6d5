package dev.tactus.internal.relayserver;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;
import static dev.tactus.internal.relay.RelayDatagram.VERSION;

import dev.tactus.internal.platform.DatagramSender;
import dev.tactus.internal.relay.IpAddress;
import dev.tactus.internal.relay.NamedSuccessors;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relaycodec.AllocateDecoder;
import dev.tactus.internal.relaycodec.ForwardDecoder;
import dev.tactus.internal.relaycodec.RefreshDecoder;
import dev.tactus.internal.relaycodec.RegisterDecoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relaycodec.ReleaseDecoder;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A relay without a socket, thread or clock, so that it also runs on a simulated network. It stores nothing for an
 * address until that has echoed a cookie, and answers it with no more bytes than it got. One thread uses it.
 */
public final class RelayCore {
    /** A host or guest that has not refreshed its place for this long loses it. */
    private static final long LEASE_NS = TimeUnit.SECONDS.toNanos(15);

    private static final long SWEEP_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long MIN_REFRESH_NS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Requests a second from one address that are answered, for each host and guest that it may have. */
    private static final int REQUESTS_PER_END = 4;

    private final UnsafeBuffer copy = new UnsafeBuffer(ByteBuffer.allocateDirect(RelayDatagram.MAX_BYTES));
    private final RefreshDecoder refresh = new RefreshDecoder();
    private final RelayMetrics metrics = new RelayMetrics();
    private final Predicate<RegisteredEnd> isOver = this::isOver;
    private final LongSupplier epochSeconds;
    private final KeyedHashes hashes;
    private final EndTable ends;
    private final ReplySender replies;
    private final AddressRateLimiter requests;
    private final AddressRateLimiter provenRequests;
    private final InviteTable invites;
    private final ClaimChecker claims;
    private final GuestAdmission guests;
    private final Forwarder forwarder;
    private long sweptNs;
    private long sweptS;

    /**
     * A relay that knows nobody.
     *
     * @param keyWork where signatures are checked
     * @param randomSecret at least 16 bytes that nobody can guess
     * @param epochSeconds the time since 1970, by which the rights of successors expire
     */
    public RelayCore(
            RelayOptions options,
            DatagramSender sender,
            Executor keyWork,
            byte[] randomSecret,
            LongSupplier epochSeconds,
            long nowNs) {
        RelayLimits limits = options.limits();
        this.epochSeconds = epochSeconds;
        hashes = new KeyedHashes(randomSecret);
        ends = new EndTable(limits, hashes, metrics);
        replies = new ReplySender(sender, hashes, epochSeconds, metrics);
        int requestRate = Math.max(100, REQUESTS_PER_END * (limits.hostsPerAddress() + limits.guestsPerAddress()));
        requests = new AddressRateLimiter(requestRate, requestRate, hashes, nowNs);
        provenRequests = new AddressRateLimiter(requestRate, requestRate, hashes, nowNs);
        RelayParts parts = new RelayParts(limits, ends, replies, hashes, metrics, epochSeconds);
        invites = new InviteTable(parts, nowNs);
        claims = new ClaimChecker(parts, invites, options.hostSecret(), keyWork, nowNs);
        guests = new GuestAdmission(parts, invites);
        forwarder = new Forwarder(parts, sender, nowNs);
        sweptNs = nowNs;
    }

    /** What it has counted. */
    public RelayMetrics metrics() {
        return metrics;
    }

    /** Takes any datagram. Afterwards {@link #work} may be due sooner than it said. */
    public void onDatagram(DirectBuffer buffer, int offset, int length, InetSocketAddress source, long nowNs) {
        int template = RelayDatagram.check(buffer, offset, length);
        if (template == RelayDatagram.MALFORMED || source.getPort() == 0) {
            metrics.add(RelayMetric.MALFORMED_DROPS, 1);
            return;
        }
        copy.putBytes(0, buffer, offset, length);
        long token = RelayDatagram.token(copy, 0);
        RegisteredEnd end = ends.find(token, source);
        switch (template) {
            case ForwardDecoder.TEMPLATE_ID -> {
                if (end != null) {
                    forwarder.forward(end, copy, length, nowNs);
                } else {
                    metrics.add(RelayMetric.UNROUTABLE_DROPS, 1);
                    onRequest(template, token, source, nowNs);
                }
            }
            case RefreshDecoder.TEMPLATE_ID -> {
                refresh.wrap(copy, BODY_OFFSET, RefreshDecoder.BLOCK_LENGTH, VERSION);
                if (!keepsPlace(end, nowNs)) {
                    onRequest(template, token, source, nowNs);
                }
            }
            case RegisterDecoder.TEMPLATE_ID, AllocateDecoder.TEMPLATE_ID -> onRequest(template, token, source, nowNs);
            case ReleaseDecoder.TEMPLATE_ID -> onRelease(end, nowNs);
            // Its own kinds of message get no answer, so two relays cannot be set on each other.
            default -> metrics.add(RelayMetric.MALFORMED_DROPS, 1);
        }
    }

    /** Does what is due, and returns when to call it again at the latest. */
    public long work(long nowNs) {
        claims.work(nowNs);
        invites.work(nowNs);
        if (nowNs - sweptNs >= SWEEP_NS) {
            sweep(nowNs);
        }
        if (claims.isChecking()) {
            return nowNs + POLL_NS;
        }
        return invites.isProbing() ? nowNs + InviteTable.PROBE_NS / 4 : sweptNs + SWEEP_NS;
    }

    /** Answers the keep-alive of an end at its address, if the cookie holds. */
    private boolean keepsPlace(@Nullable RegisteredEnd end, long nowNs) {
        if (end == null || !hashes.holds(refresh.cookie(), end.ip, end.address.getPort(), end.token, nowNs)) {
            return false;
        }
        if (nowNs - end.refreshedNs < MIN_REFRESH_NS) {
            metrics.add(RelayMetric.SHED_REQUESTS, 1);
        } else if (end instanceof RegisteredHost host) {
            invites.onAnswer(host, nowNs);
        } else {
            end.onRefreshed(nowNs);
            replies.granted(end, nowNs);
        }
        return true;
    }

    /** Takes a message whose source may be forged. */
    private void onRequest(int template, long token, InetSocketAddress source, long nowNs) {
        IpAddress ip = IpAddress.of(source.getAddress());
        boolean isClaim = template == RegisterDecoder.TEMPLATE_ID || template == AllocateDecoder.TEMPLATE_ID;
        boolean isProven = isClaim && hashes.holds(cookieOfClaim(template), ip, source.getPort(), token, nowNs);
        // Forged requests must not use up what the real owner of an address may ask, so each kind has its own limit.
        if (!(isProven ? provenRequests : requests).admit(ip, nowNs)) {
            metrics.add(RelayMetric.SHED_REQUESTS, 1);
        } else if (template == RefreshDecoder.TEMPLATE_ID && refresh.protocol() != VERSION) {
            replies.refuse(token, source, RelayRefusal.WRONG_VERSION);
        } else if (!isProven && template == AllocateDecoder.TEMPLATE_ID) {
            guests.onFirstContact(allocate(), source, ip, nowNs);
        } else if (!isProven) {
            replies.challenge(token, source, ip, nowNs);
        } else if (template == RegisterDecoder.TEMPLATE_ID) {
            claims.onRegister(register(), source, ip, nowNs);
        } else {
            guests.onAllocate(allocate(), source, ip, nowNs);
        }
    }

    private long cookieOfClaim(int template) {
        return template == RegisterDecoder.TEMPLATE_ID
                ? register().cookie()
                : allocate().cookie();
    }

    private RegisterDecoder register() {
        return new RegisterDecoder().wrap(copy, BODY_OFFSET, RegisterDecoder.BLOCK_LENGTH, VERSION);
    }

    private AllocateDecoder allocate() {
        return new AllocateDecoder().wrap(copy, BODY_OFFSET, AllocateDecoder.BLOCK_LENGTH, VERSION);
    }

    private void onRelease(@Nullable RegisteredEnd end, long nowNs) {
        if (end == null) {
            return;
        }
        byte[] secret = new byte[ReleaseDecoder.secretLength()];
        ReleaseDecoder release = new ReleaseDecoder().wrap(copy, BODY_OFFSET, ReleaseDecoder.BLOCK_LENGTH, VERSION);
        release.getSecret(secret, 0);
        if (end instanceof RegisteredGuest guest && RelayDatagram.guestToken(secret) == guest.token) {
            guests.remove(guest);
        } else if (end instanceof RegisteredHost host && host.claim.isReleasedBy(secret)) {
            invites.release(host, NamedSuccessors.decode(release::successors), nowNs);
        }
    }

    private void sweep(long nowNs) {
        sweptNs = nowNs;
        sweptS = epochSeconds.getAsLong();
        List<RegisteredEnd> over = ends.select(isOver);
        for (int i = 0; i < over.size(); i++) {
            RegisteredEnd end = over.get(i);
            // A host takes its guests with it.
            if (!end.equals(ends.find(end.token, end.address))) {
                continue;
            }
            if (end instanceof RegisteredHost host) {
                invites.remove(host, nowNs);
            } else {
                guests.remove((RegisteredGuest) end);
            }
        }
    }

    private boolean isOver(RegisteredEnd end) {
        return sweptNs - end.refreshedNs >= LEASE_NS || (end instanceof RegisteredHost host && host.expiresS <= sweptS);
    }
}
