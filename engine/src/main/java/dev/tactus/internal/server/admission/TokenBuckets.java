package dev.tactus.internal.server.admission;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;

/** A token bucket for each of the 4,096 most recent keys. */
final class TokenBuckets {
    private static final int MAX_KEYS = 4096;

    /** When each key's bucket will be full again. */
    private final LinkedHashMap<String, Long> fullNs = new LinkedHashMap<>(16, 0.75f, true);

    private final int burst;
    private final long refillNs;

    /** Buckets of {@code burst} tokens that regain one every {@code refillNs}. */
    TokenBuckets(int burst, long refillNs) {
        this.burst = burst;
        this.refillNs = refillNs;
    }

    /** The key for an address. One IPv6 customer has a whole /64. */
    static String keyOf(InetAddress address) {
        byte[] bytes = address.getAddress();
        return HexFormat.of().formatHex(address instanceof Inet6Address ? Arrays.copyOf(bytes, 8) : bytes);
    }

    boolean allows(String key, long nowNs) {
        return fullNs.getOrDefault(key, nowNs) - nowNs <= (burst - 1) * refillNs;
    }

    /** Returns a token that was taken. */
    void giveBack(String key) {
        fullNs.computeIfPresent(key, (same, timeNs) -> timeNs - refillNs);
    }

    void take(String key, long nowNs) {
        fullNs.put(key, Math.max(nowNs, fullNs.getOrDefault(key, nowNs)) + refillNs);
        if (fullNs.size() > MAX_KEYS) {
            fullNs.remove(fullNs.keySet().iterator().next());
        }
    }
}
