package dev.tactus.internal.server.admission;

import dev.tactus.internal.platform.Counters;
import dev.tactus.match.Counter;
import java.net.InetAddress;

/** Limits how many key exchanges start, in all and from each address. */
public final class HandshakeLimit {
    private static final String EVERYBODY = "";
    private static final long EXPECTED_NS = 5_000_000_000L;

    private final TokenBuckets all = new TokenBuckets(64, 5_000_000);
    private final TokenBuckets byAddress = new TokenBuckets(32, 20_000_000);

    /**
     * An address gets its token back when a key exchange leads to a seat, so that many players behind one address get
     * in. This limits how often.
     */
    private final TokenBuckets refunds;

    private final Counters counters;
    private int expected;
    private long expectedUntilNs;

    public HandshakeLimit(int maxClients, Counters counters) {
        refunds = new TokenBuckets(maxClients, 1_000_000_000);
        this.counters = counters;
    }

    /** Allows so many more in the next seconds, for the clients of a room that has been taken over. */
    public void expect(int clients, long nowNs) {
        if (clients > 0) {
            expected = (nowNs < expectedUntilNs ? expected : 0) + clients;
            expectedUntilNs = nowNs + EXPECTED_NS;
        }
    }

    /** Whether a key exchange may start now. If not, the client's next repetition asks again. */
    boolean allows(InetAddress address, long nowNs) {
        if (expected > 0 && nowNs < expectedUntilNs) {
            expected--;
            return true;
        }
        String key = TokenBuckets.keyOf(address);
        if (!all.allows(EVERYBODY, nowNs) || !byAddress.allows(key, nowNs)) {
            counters.increment(Counter.HANDSHAKES_DEFERRED);
            return false;
        }
        all.take(EVERYBODY, nowNs);
        byAddress.take(key, nowNs);
        return true;
    }

    void onAdmitted(InetAddress address, long nowNs) {
        String key = TokenBuckets.keyOf(address);
        if (refunds.allows(key, nowNs)) {
            refunds.take(key, nowNs);
            byAddress.giveBack(key);
        }
    }
}
