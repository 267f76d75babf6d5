package dev.tactus.internal.gate;

import dev.tactus.internal.platform.ExpectedClients;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Limits the connections that are not admitted yet. Each holds a permit, which stands for its Aeron logs. An
 * address gets no more once it holds a third as many as are free, so a few addresses cannot take them all. Not
 * thread-safe.
 *
 * <p>So the first address can hold 32 permits, the second 24 and the third 18. An IPv6 /64 counts as one address. A
 * client that is turned away keeps trying, so many clients behind one address get in as permits become free.
 */
public final class PendingConnections {
    /** The permits of all addresses together. */
    public static final int MAX_PERMITS = 128;

    /** The permit of a connection that closes unadmitted is freed only at this age, which limits rapid retries. */
    public static final long MIN_HOLD_NS = TimeUnit.SECONDS.toNanos(1);

    /** New connections come at most this often on average, since each costs the network thread up to a millisecond. */
    static final long SPACING_NS = TimeUnit.MILLISECONDS.toNanos(4);

    static final int BURST = 16;

    private static final int SHARE = 3;
    private static final int IPV6_PREFIX_BYTES = 8;

    private final List<Permit> permits = new ArrayList<>();
    private final ExpectedClients expected = new ExpectedClients();
    private long pacedUntilNs;

    /** Starts with every permit free. */
    public PendingConnections(long nowNs) {
        pacedUntilNs = nowNs;
    }

    /** Lets so many more connections come without spacing in the next seconds. They need permits like any other. */
    public void expect(int connections, long nowNs) {
        expected.add(connections, nowNs);
    }

    /** A permit for a new connection, or null if the client has to try again later. */
    public @Nullable Permit tryAcquire(InetAddress address, long nowNs) {
        if (pacedUntilNs - nowNs >= BURST * SPACING_NS && !expected.hasPlace(nowNs)) {
            return null;
        }
        permits.removeIf(permit -> permit.isAbandoned && nowNs - permit.sinceNs >= MIN_HOLD_NS);
        byte[] origin = origin(address);
        long held = permits.stream()
                .filter(permit -> Arrays.equals(permit.origin, origin))
                .count();
        if (held * SHARE >= MAX_PERMITS - permits.size()) {
            return null;
        }
        if (!expected.take(nowNs)) {
            pacedUntilNs = (pacedUntilNs - nowNs > 0 ? pacedUntilNs : nowNs) + SPACING_NS;
        }
        Permit permit = new Permit(origin, nowNs);
        permits.add(permit);
        return permit;
    }

    /** The part of an address that identifies its owner. For IPv6 that is the /64 prefix. */
    private static byte[] origin(InetAddress address) {
        byte[] bytes = address.getAddress();
        return address instanceof Inet6Address ? Arrays.copyOf(bytes, IPV6_PREFIX_BYTES) : bytes;
    }

    /** What one pending connection holds. */
    public final class Permit {
        private final byte[] origin;
        private final long sinceNs;
        private boolean isAbandoned;

        private Permit(byte[] origin, long sinceNs) {
            this.origin = origin;
            this.sinceNs = sinceNs;
        }

        /** Frees the permit at once. */
        public void admit() {
            permits.remove(this);
        }

        /** Frees the permit, but not before it is {@link #MIN_HOLD_NS} old. */
        public void abandon() {
            isAbandoned = true;
        }
    }
}
