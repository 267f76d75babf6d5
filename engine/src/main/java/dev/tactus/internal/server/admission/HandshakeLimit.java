package dev.tactus.internal.server.admission;

import dev.tactus.internal.platform.ExpectedClients;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.match.Counter;
import java.net.InetAddress;

/** Limits how many key exchanges start, in all and from each address. */
public final class HandshakeLimit {
    private static final String EVERYBODY = "";

    private final TokenBuckets all = new TokenBuckets(64, 5_000_000);
    private final TokenBuckets byAddress = new TokenBuckets(32, 20_000_000);

    /**
     * An address gets its token back when a key exchange leads to a seat, so that many players behind one address get
     * in. This limits how often.
     */
    private final TokenBuckets refunds;

    private final ExpectedClients expected = new ExpectedClients();
    private final ServerPlatform platform;

    public HandshakeLimit(int maxClients, ServerPlatform platform) {
        refunds = new TokenBuckets(maxClients, 1_000_000_000);
        this.platform = platform;
    }

    /** Allows so many more key exchanges and channels in the next seconds, for the clients of an arriving room. */
    public void expect(int clients, long nowNs) {
        expected.add(clients, nowNs);
        platform.expectChannels(clients);
    }

    /** Whether a key exchange may start now. If not, the client's next repetition asks again. */
    boolean allows(InetAddress address, long nowNs) {
        if (expected.take(nowNs)) {
            return true;
        }
        String key = TokenBuckets.keyOf(address);
        if (!all.allows(EVERYBODY, nowNs) || !byAddress.allows(key, nowNs)) {
            platform.counters().increment(Counter.HANDSHAKES_DEFERRED);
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
