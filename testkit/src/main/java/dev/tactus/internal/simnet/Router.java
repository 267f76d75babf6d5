package dev.tactus.internal.simnet;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A NAT with one public address. It lets a datagram in only from an address and port that the receiver has sent to in the
 * last 30 s. The machines behind it reach each other at their own addresses, and not at the public one.
 */
public final class Router {
    /** How a router picks public ports. */
    public enum Kind {
        /** One port for each socket, whoever it sends to. Punching works. */
        HOME,
        /** Another port for each destination, as a carrier's NAT may pick. Punching fails. */
        RANDOM_PORT
    }

    private static final long MAPPING_LIFE_NS = 30_000_000_000L;

    private final Map<InetSocketAddress, Map<InetSocketAddress, Flow>> byInside = new HashMap<>();
    private final Map<InetSocketAddress, Map<InetSocketAddress, Flow>> byOutside = new HashMap<>();
    private final InetAddress address;
    private final Kind kind;
    private int lastPort = 20_000;

    /** The traffic between one socket and one remote address. */
    private static final class Flow {
        final InetSocketAddress inside;
        final InetSocketAddress outside;
        long sentNs;

        Flow(InetSocketAddress inside, InetSocketAddress outside) {
            this.inside = inside;
            this.outside = outside;
        }
    }

    Router(InetAddress address, Kind kind) {
        this.address = address;
        this.kind = kind;
    }

    /** The public address. */
    public InetAddress address() {
        return address;
    }

    /** Forgets every mapping, so that each socket gets a new public port. */
    public void restart() {
        byInside.clear();
        byOutside.clear();
    }

    /** The public source of a datagram that leaves. */
    InetSocketAddress translateOut(InetSocketAddress inside, InetSocketAddress remote, long nowNs) {
        Map<InetSocketAddress, Flow> flows = byInside.computeIfAbsent(inside, added -> new HashMap<>());
        Flow flow = flows.get(remote);
        if (flow == null) {
            InetSocketAddress outside = kind == Kind.HOME && !flows.isEmpty()
                    ? flows.values().iterator().next().outside
                    : new InetSocketAddress(address, ++lastPort);
            flow = new Flow(inside, outside);
            flows.put(remote, flow);
            byOutside.computeIfAbsent(outside, added -> new HashMap<>()).put(remote, flow);
        }
        flow.sentNs = nowNs;
        return flow.outside;
    }

    /** The private destination of a datagram that arrives, or null if it is dropped. */
    @Nullable
    InetSocketAddress translateIn(InetSocketAddress outside, InetSocketAddress remote, long nowNs) {
        Flow flow = byOutside.getOrDefault(outside, Map.of()).get(remote);
        return flow == null || nowNs - flow.sentNs > MAPPING_LIFE_NS ? null : flow.inside;
    }
}
