package dev.tactus.internal.path;

import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The guest's half of punching. In each round it offers its addresses through the relay, the host punches towards those
 * and offers its own, and the guest probes them. An address that echoes a small probe gets one of the largest size.
 */
final class PathSearch {
    private static final long FIRST_GAP_NS = 50_000_000;
    private static final long LONGEST_GAP_NS = 60_000_000_000L;

    /** An offer may be lost, or come before the host has admitted the guest. It is repeated this often at least. */
    private static final long UNANSWERED_GAP_NS = 500_000_000;

    /** After so many offers without an answer, the host most likely has {@code relay.only}. */
    private static final int UNANSWERED_OFFERS = 24;

    /** The longest gap after a direct path has died, since that is likely to come back. */
    private static final long RETURN_GAP_NS = 5_000_000_000L;

    private static final int GAP_FACTOR = 3;
    private static final int MAX_CANDIDATES = 2 * PathMessages.MAX_ADDRESSES;

    /** The token of each address that was probed. Only who receives there learns it. */
    private final Map<InetSocketAddress, Long> tokens = new LinkedHashMap<>();

    private final Set<InetSocketAddress> probedInRound = new HashSet<>();
    private final GuestSocket socket;
    private final PathKey key;
    /** The path that has died. The host has answered there, so it is no third party's and needs no budget. */
    private final @Nullable InetSocketAddress former;

    private @Nullable InetSocketAddress observed;
    private boolean hasHostOffered;
    private boolean awaitsOffer;
    private boolean awaitsPunch;
    private int offers;
    private long gapNs = FIRST_GAP_NS;
    private long dueNs;

    PathSearch(GuestSocket socket, PathKey key, @Nullable InetSocketAddress former, long nowNs) {
        this.former = former;
        this.socket = socket;
        this.key = key;
        observed = socket.relay.end().observedAddress();
        dueNs = nowNs;
    }

    /** Begins a round if one is due, and returns when the next is. */
    long work(long nowNs) {
        InetSocketAddress seen = socket.relay.end().observedAddress();
        if (!Objects.equals(seen, observed)) {
            observed = seen;
            socket.budget.reset();
            restart(nowNs);
        }
        if (nowNs - dueNs >= 0) {
            socket.own.scan(nowNs);
            // A host that has not offered its own addresses is told none.
            int length = socket.messages.writeOffer(key, hasHostOffered ? socket.own.with(observed) : List.of());
            socket.send(socket.messages.out, 0, length, null);
            boolean isEager = awaitsOffer && ++offers < UNANSWERED_OFFERS;
            awaitsOffer = true;
            awaitsPunch = true;
            probedInRound.clear();
            dueNs = nowNs + (isEager ? Math.min(gapNs, UNANSWERED_GAP_NS) : gapNs);
            gapNs = Math.min(gapNs * GAP_FACTOR, former == null ? LONGEST_GAP_NS : RETURN_GAP_NS);
        }
        return dueNs;
    }

    /** Takes the host's addresses, once in a round. */
    void onOffer(List<InetSocketAddress> addresses, long nowNs) {
        if (!awaitsOffer) {
            return;
        }
        awaitsOffer = false;
        offers = 0;
        addresses.forEach(address -> probe(address, nowNs));
        if (!hasHostOffered) {
            hasHostOffered = true;
            restart(nowNs + FIRST_GAP_NS);
        }
    }

    /** The host's probe has got through, so its source is worth a try even if no offer names it. */
    void onPunch(InetSocketAddress source, long nowNs) {
        if (awaitsPunch) {
            awaitsPunch = false;
            probe(source, nowNs);
        }
    }

    /** Takes an echo, and returns the address if that has now carried the largest datagram both ways. */
    @Nullable
    InetSocketAddress onEcho(long token, int length) {
        for (Map.Entry<InetSocketAddress, Long> candidate : tokens.entrySet()) {
            if (candidate.getValue() == token) {
                socket.budget.onAnswer(candidate.getKey());
                if (length == PathMessages.LARGE_BYTES) {
                    return candidate.getKey();
                }
                socket.probe(key, token, PathMessages.LARGE_BYTES, candidate.getKey());
            }
        }
        return null;
    }

    private void restart(long atNs) {
        offers = 0;
        gapNs = GAP_FACTOR * FIRST_GAP_NS;
        dueNs = atNs;
    }

    private void probe(InetSocketAddress address, long nowNs) {
        if (probedInRound.add(address)
                && (address.equals(former) || socket.budget.take(address, socket.relay.isOnLoopback(), nowNs))) {
            if (tokens.size() == MAX_CANDIDATES && !tokens.containsKey(address)) {
                tokens.remove(tokens.keySet().iterator().next());
            }
            long token = tokens.computeIfAbsent(address, added -> socket.platform.randomLong());
            socket.probe(key, token, PathMessages.SMALL_BYTES, address);
        }
    }
}
