package dev.tactus.internal.relayserver;

import dev.tactus.internal.relay.IpAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The hosts and guests, and how many each address has. An end is its token at its address, so whoever has seen a token can
 * take nothing from its owner by using it elsewhere.
 */
final class EndTable {
    private final Long2ObjectHashMap<RegisteredEnd> byToken = new Long2ObjectHashMap<>();
    private final Map<Long, AddressUsage> byCustomer = new HashMap<>();
    private final List<RegisteredEnd> selected = new ArrayList<>();
    private final RelayLimits limits;
    private final KeyedHashes hashes;
    private final RelayMetrics metrics;

    EndTable(RelayLimits limits, KeyedHashes hashes, RelayMetrics metrics) {
        this.limits = limits;
        this.hashes = hashes;
        this.metrics = metrics;
    }

    @Nullable
    RegisteredEnd find(long token, InetSocketAddress address) {
        RegisteredEnd end = byToken.get(hashes.index(token, address));
        return end != null && end.token == token && end.address.equals(address)
                ? end
                : byToken.get(hashes.ofEnd(token, address));
    }

    /** What an address has taken. The table keeps it only once an end with it is added. */
    AddressUsage usage(InetSocketAddress address, long nowNs) {
        AddressUsage usage = byCustomer.get(hashes.ofCustomer(IpAddress.of(address.getAddress())));
        return usage != null ? usage : new AddressUsage(RateLimiter.ofBytes(limits.addressRate(), nowNs));
    }

    void add(RegisteredEnd end) {
        long quickKey = hashes.index(end.token, end.address);
        end.key = byToken.containsKey(quickKey) ? hashes.ofEnd(end.token, end.address) : quickKey;
        byToken.put(end.key, end);
        count(end, 1);
    }

    void remove(RegisteredEnd end) {
        byToken.remove(end.key);
        count(end, -1);
    }

    void move(RegisteredEnd end, InetSocketAddress address, AddressUsage usage) {
        remove(end);
        end.address = address;
        end.ip = IpAddress.of(address.getAddress());
        end.usage = usage;
        add(end);
        metrics.add(RelayMetric.ADDRESS_CHANGES, 1);
    }

    /** The ends that pass a test, in a list that the next call reuses. The table may be changed while that is read. */
    List<RegisteredEnd> select(Predicate<RegisteredEnd> test) {
        selected.clear();
        for (RegisteredEnd end : byToken.values()) {
            if (test.test(end)) {
                selected.add(end);
            }
        }
        return selected;
    }

    private void count(RegisteredEnd end, int change) {
        AddressUsage usage = end.usage;
        if (end instanceof RegisteredHost) {
            usage.hosts += change;
            metrics.add(RelayMetric.HOSTS, change);
        } else {
            usage.guests += change;
            metrics.add(RelayMetric.GUESTS, change);
        }
        if (usage.hosts + usage.guests == 0) {
            byCustomer.remove(hashes.ofCustomer(end.ip));
        } else {
            byCustomer.put(hashes.ofCustomer(end.ip), usage);
        }
    }
}
