package dev.tactus.internal.query;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * How many queries are answered: 20 at once and 10 a second for an address, and 200 at once and 1,000 a second in all.
 * Addresses share a fixed table by a secret hash, so forged ones take no memory. Not thread-safe.
 */
final class QueryLimit {
    static final int BURST = 20;
    static final int TOTAL_BURST = 200;

    private static final long REFILL_NS = 100_000_000;
    private static final long TOTAL_REFILL_NS = 1_000_000;
    private static final int SLOT_BITS = 10;

    /** When each bucket will be full again. */
    private final long[] fullNs = new long[1 << SLOT_BITS];

    private final long multiplier;
    private long totalFullNs;

    QueryLimit(long secret, long nowNs) {
        multiplier = secret | 1;
        totalFullNs = nowNs;
        Arrays.fill(fullNs, nowNs);
    }

    boolean tryTake(InetAddress source, long nowNs) {
        long totalOwedNs = Math.max(0, totalFullNs - nowNs);
        if (totalOwedNs > (TOTAL_BURST - 1) * TOTAL_REFILL_NS) {
            return false;
        }
        int slot = (int) ((keyOf(source) * multiplier) >>> (Long.SIZE - SLOT_BITS));
        long owedNs = Math.max(0, fullNs[slot] - nowNs);
        if (owedNs > (BURST - 1) * REFILL_NS) {
            return false;
        }
        fullNs[slot] = nowNs + owedNs + REFILL_NS;
        totalFullNs = nowNs + totalOwedNs + TOTAL_REFILL_NS;
        return true;
    }

    /** One IPv6 customer has a whole /64, but a LAN's machines all share the link-local one. */
    private static long keyOf(InetAddress address) {
        return address instanceof Inet6Address
                ? ByteBuffer.wrap(address.getAddress()).getLong(address.isLinkLocalAddress() ? Long.BYTES : 0)
                : address.hashCode();
    }
}
