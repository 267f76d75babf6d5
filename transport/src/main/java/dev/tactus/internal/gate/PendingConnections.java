package dev.tactus.internal.gate;

import dev.tactus.internal.platform.Lane;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Rations the places of connections that are not admitted yet. A place stands for up to about 1 MiB of logs. One address may
 * hold a third of what is free, so a few addresses cannot fill the lobby however hard they try. Not thread-safe.
 */
public final class PendingConnections {
    /** Places in all. */
    public static final int MAX_PERMITS = 128;

    /** A place given up without admission stays taken until it is this old, which limits the churn of one address. */
    public static final long MIN_HOLD_NS = TimeUnit.SECONDS.toNanos(1);

    /** New connections come at most this often on average, since each costs the network thread up to a millisecond. */
    static final long SPACING_NS = TimeUnit.MILLISECONDS.toNanos(4);

    static final int BURST = 16;

    private static final int BULK_PERMITS = 3;
    private static final int SHARE = 3;
    private static final int IPV6_PREFIX_BYTES = 8;

    private final List<Permit> permits = new ArrayList<>();
    private long pacedUntilNs;

    /** An empty lobby. */
    public PendingConnections(long nowNs) {
        pacedUntilNs = nowNs;
    }

    /** A place for a new connection, or null if it has to come back later. */
    public @Nullable Permit tryAcquire(InetAddress address, Lane lane, long nowNs) {
        if (pacedUntilNs - nowNs >= BURST * SPACING_NS) {
            return null;
        }
        permits.removeIf(permit -> permit.isAbandoned && nowNs - permit.sinceNs >= MIN_HOLD_NS);
        byte[] origin = origin(address);
        int free = MAX_PERMITS;
        int held = 0;
        for (Permit permit : permits) {
            free -= permit.size;
            held += Arrays.equals(permit.origin, origin) ? permit.size : 0;
        }
        int size = lane == Lane.BULK ? BULK_PERMITS : 1;
        if (size > free || held * SHARE >= free) {
            return null;
        }
        pacedUntilNs = (pacedUntilNs - nowNs > 0 ? pacedUntilNs : nowNs) + SPACING_NS;
        Permit permit = new Permit(origin, size, nowNs);
        permits.add(permit);
        return permit;
    }

    /** Whoever has one IPv6 address usually has its whole /64. */
    private static byte[] origin(InetAddress address) {
        byte[] bytes = address.getAddress();
        return address instanceof Inet6Address ? Arrays.copyOf(bytes, IPV6_PREFIX_BYTES) : bytes;
    }

    /** One connection's share of the lobby. */
    public final class Permit {
        private final byte[] origin;
        private final int size;
        private final long sinceNs;
        private boolean isAbandoned;

        private Permit(byte[] origin, int size, long sinceNs) {
            this.origin = origin;
            this.size = size;
            this.sinceNs = sinceNs;
        }

        /** Frees the place at once. */
        public void admit() {
            permits.remove(this);
        }

        /** Frees the place, but not before {@link #MIN_HOLD_NS}. */
        public void abandon() {
            isAbandoned = true;
        }
    }
}
