package dev.tactus.internal.path;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * Limits the probes to addresses that a peer has named, which may be a third party's. An IP address that does not answer
 * gets eight, and then one a minute, whichever channels and ports they are for. Not thread-safe.
 *
 * <p>The count covers all the guests of a host, and reconnections. It is kept for 256 addresses, and no further address
 * is probed while those are taken. Multicast gets no probe, and loopback only if the relay is there too.
 */
final class ProbeBudget {
    private static final int BURST = 8;
    private static final long REFILL_NS = 60_000_000_000L;
    private static final int MAX_ADDRESSES = 256;

    /** When each address has its whole budget again. */
    private final Map<InetAddress, Long> refilledNs = new HashMap<>();

    /**
     * Takes one probe from the budget, and returns whether it may be sent.
     *
     * @param isPeerLocal whether the peer may be on this machine's loopback
     */
    boolean take(InetSocketAddress to, boolean isPeerLocal, long nowNs) {
        InetAddress address = to.getAddress();
        if (to.getPort() == 0
                || address.isAnyLocalAddress()
                || address.isMulticastAddress()
                || (address.isLoopbackAddress() && !isPeerLocal)) {
            return false;
        }
        refilledNs.values().removeIf(atNs -> nowNs - atNs >= 0);
        long atNs = refilledNs.getOrDefault(address, nowNs);
        if (atNs - nowNs > (BURST - 1) * REFILL_NS
                || (refilledNs.size() >= MAX_ADDRESSES && !refilledNs.containsKey(address))) {
            return false;
        }
        refilledNs.put(address, atNs + REFILL_NS);
        return true;
    }

    /** The peer has shown that it receives at this address. */
    void onAnswer(InetSocketAddress from) {
        refilledNs.remove(from.getAddress());
    }

    /** This end is on another network, from which every address deserves a new try. */
    void reset() {
        refilledNs.clear();
    }
}
