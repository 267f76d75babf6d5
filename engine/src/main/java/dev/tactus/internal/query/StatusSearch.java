package dev.tactus.internal.query;

import dev.tactus.match.ServerInfo;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.agrona.DirectBuffer;

/** The asking side: makes requests, and lists each server that has lately answered one of them, once. Not thread-safe. */
public final class StatusSearch {
    /** More servers are not listed. */
    public static final int MAX_SERVERS = 256;

    /** A server that has not answered for this long leaves the list. */
    static final long FORGET_NS = 5_000_000_000L;

    private static final int MAX_REQUESTS = 1024;

    private final QueryMessages messages = new QueryMessages();
    private final Map<Long, Long> sentNsByNonce = new LinkedHashMap<>();
    private final Map<Long, Entry> byInstance = new LinkedHashMap<>();
    private final LongSupplier random;

    private record Entry(InetSocketAddress source, ServerStatus status, long roundTripNs, long heardNs)
            implements ServerInfo {
        @Override
        public String address() {
            String host = source.getAddress().getHostAddress();
            return (isIpv4() ? host : "[" + host + "]") + ":" + source.getPort();
        }

        @Override
        public String name() {
            return status.name();
        }

        @Override
        public String game() {
            return status.game();
        }

        @Override
        public int version() {
            return status.version();
        }

        @Override
        public int players() {
            return status.players();
        }

        @Override
        public int maxPlayers() {
            return status.maxPlayers();
        }

        @Override
        public boolean needsPassword() {
            return status.needsPassword();
        }

        boolean isIpv4() {
            return source.getAddress() instanceof Inet4Address;
        }
    }

    /** Takes its nonces from numbers that nobody can guess. */
    public StatusSearch(LongSupplier random) {
        this.random = random;
    }

    /**
     * A request for the caller to send at once, valid until the next call.
     *
     * @param clockNs read when the request is ready, so that making it is no part of the round trip
     */
    public DirectBuffer request(LongSupplier clockNs) {
        if (sentNsByNonce.size() == MAX_REQUESTS) {
            sentNsByNonce.remove(sentNsByNonce.keySet().iterator().next());
        }
        long nonce = random.getAsLong();
        DirectBuffer request = messages.request(nonce);
        sentNsByNonce.put(nonce, clockNs.getAsLong());
        return request;
    }

    /** Takes any datagram, and ignores all but the answers to its own requests. */
    public void onDatagram(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
        messages.readAnswer(datagram, offset, length).ifPresent(answer -> {
            Long sentNs = sentNsByNonce.get(answer.nonce());
            if (sentNs != null) {
                list(new Entry(source, answer.status(), nowNs - sentNs, nowNs));
            }
        });
    }

    /** The servers in the order in which they were found. */
    public List<ServerInfo> servers(long nowNs) {
        forget(nowNs);
        return List.copyOf(byInstance.values());
    }

    /** A server keeps the address that answered first, except that IPv4 replaces IPv6, being easier to read. */
    private void list(Entry heard) {
        forget(heard.heardNs());
        long instance = heard.status().instance();
        // A server that has restarted on its port replaces its earlier run.
        byInstance
                .values()
                .removeIf(other ->
                        other.source().equals(heard.source()) && other.status().instance() != instance);
        Entry known = byInstance.get(instance);
        if (known == null
                ? byInstance.size() < MAX_SERVERS
                : known.source().equals(heard.source()) || (heard.isIpv4() && !known.isIpv4())) {
            byInstance.put(instance, heard);
        }
    }

    private void forget(long nowNs) {
        byInstance.values().removeIf(entry -> nowNs - entry.heardNs() >= FORGET_NS);
    }
}
