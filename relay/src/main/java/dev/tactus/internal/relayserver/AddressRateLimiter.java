package dev.tactus.internal.relayserver;

import dev.tactus.internal.relay.IpAddress;

/**
 * Limits requests by their address in a fixed table, so that forged addresses cost no memory. Addresses share a bucket
 * by a keyed hash, so nobody can choose whose bucket they empty.
 */
final class AddressRateLimiter {
    private static final int BUCKETS = 4096;

    private final RateLimiter[] buckets = new RateLimiter[BUCKETS];
    private final KeyedHashes hashes;

    AddressRateLimiter(int perSecond, int burst, KeyedHashes hashes, long nowNs) {
        this.hashes = hashes;
        for (int i = 0; i < BUCKETS; i++) {
            buckets[i] = new RateLimiter(perSecond, burst, nowNs);
        }
    }

    /** Counts a request, unless it is one too many. */
    boolean admit(IpAddress address, long nowNs) {
        RateLimiter bucket = buckets[(int) hashes.ofCustomer(address) & (BUCKETS - 1)];
        if (!bucket.allows(1, nowNs)) {
            return false;
        }
        bucket.take(1, nowNs);
        return true;
    }
}
