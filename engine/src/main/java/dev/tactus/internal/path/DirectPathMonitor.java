package dev.tactus.internal.path;

import java.net.InetSocketAddress;

/**
 * Watches a direct path with probes. It gives the path up only when the host answers through the relay and not directly,
 * so neither a dead relay nor a frozen host ends it.
 *
 * <p>After 250 ms without an echo, the guest sends every frame both ways, and probes through the relay too. If the
 * relay brings an echo and the direct path none for 250 ms more, the guest uses only the relay, and punches again.
 */
final class DirectPathMonitor {
    private static final long PROBE_GAP_NS = 100_000_000;
    private static final long DOUBTFUL_GAP_NS = 50_000_000;

    /** After this long without an echo the path is in doubt, and after as long again it may be given up. */
    private static final long SILENCE_NS = 250_000_000;

    private final GuestSocket socket;
    private final PathKey key;
    private final InetSocketAddress address;
    private final long directToken;
    private long relayedToken;
    private boolean isInDoubt;
    private boolean hasRelayedEcho;
    private long heardNs;
    private long relayedEchoNs;
    private long dueNs;

    DirectPathMonitor(GuestSocket socket, PathKey key, InetSocketAddress address, long nowNs) {
        this.socket = socket;
        this.key = key;
        this.address = address;
        directToken = socket.platform.randomLong();
        relayedToken = directToken + 1;
        heardNs = nowNs;
        dueNs = nowNs;
    }

    /** Whether the channel should send through the relay too. */
    boolean isInDoubt() {
        return isInDoubt;
    }

    /** The direct path has had time to answer since the relayed one did. */
    boolean isDead(long nowNs) {
        return hasRelayedEcho && nowNs - relayedEchoNs >= SILENCE_NS;
    }

    /** Sends the probes that are due, and returns when to call again. */
    long work(long nowNs) {
        if (nowNs - dueNs >= 0) {
            isInDoubt = nowNs - heardNs >= SILENCE_NS;
            socket.probe(key, directToken, PathMessages.SMALL_BYTES, address);
            if (isInDoubt) {
                socket.probe(key, relayedToken, PathMessages.SMALL_BYTES, null);
            }
            dueNs = nowNs + (nowNs - heardNs >= SILENCE_NS - PROBE_GAP_NS ? DOUBTFUL_GAP_NS : PROBE_GAP_NS);
        }
        return dueNs;
    }

    void onEcho(long token, long nowNs) {
        if (token == directToken) {
            // Echoes through the relay that are still under way must not count towards the next doubt.
            relayedToken += isInDoubt ? 1 : 0;
            isInDoubt = false;
            hasRelayedEcho = false;
            heardNs = nowNs;
        } else if (token == relayedToken && isInDoubt && !hasRelayedEcho) {
            hasRelayedEcho = true;
            relayedEchoNs = nowNs;
        }
    }
}
