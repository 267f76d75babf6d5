package dev.tactus.internal.platform;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a server sends a client's datagrams, when that client's address may change. It follows the path validation of
 * QUIC (RFC 9000, sections 8 and 9). The source of the newest authentic packet becomes the candidate, and gets at most
 * three times the bytes that it sent until it has echoed a challenge. Until then the proven address still gets
 * everything, so somebody who races a copy of a packet from elsewhere takes nothing from the client. Not thread-safe.
 *
 * @param <A> an address
 */
public final class ClientPath<A> {
    /** The width of a challenge. */
    public static final int CHALLENGE_BITS = 44;

    private static final int AMPLIFICATION = 3;
    private static final long CHALLENGE_GAP_NS = 25_000_000;

    private final LongSupplier random;
    private A proven;
    private @Nullable A candidate;
    private long creditBytes;
    private long challenge;
    private long challengeDueNs;

    /** Starts at an address that the client has proved. No client may be able to guess the random numbers. */
    public ClientPath(A proven, LongSupplier random) {
        this.proven = proven;
        this.random = random;
    }

    /** The address at which the client last proved that it receives. */
    public A proven() {
        return proven;
    }

    /** What the candidate has to echo. */
    public long challenge() {
        return challenge;
    }

    /** Notes an authentic packet that is no replay, and returns whether to send the challenge to the candidate now. */
    public boolean onPacket(A source, int bytes, boolean isNewest, long nowNs) {
        if (source.equals(proven)) {
            candidate = isNewest ? null : candidate;
            return false;
        }
        if (!source.equals(candidate)) {
            if (!isNewest) {
                return false;
            }
            candidate = source;
            creditBytes = 0;
            challenge = random.getAsLong() >>> (Long.SIZE - CHALLENGE_BITS);
            challengeDueNs = nowNs;
        }
        creditBytes += (long) AMPLIFICATION * bytes;
        if (nowNs - challengeDueNs < 0) {
            return false;
        }
        challengeDueNs = nowNs + CHALLENGE_GAP_NS;
        return true;
    }

    /** Takes an authentic echo. One of the current challenge, from the candidate, proves that address. */
    public void onEcho(A source, long value) {
        if (source.equals(candidate) && value == challenge) {
            proven = source;
            candidate = null;
        }
    }

    /** Charges a datagram to the candidate and returns that address, or null if there is none that may have it. */
    public @Nullable A chargeCandidate(int bytes) {
        if (candidate == null || bytes > creditBytes) {
            return null;
        }
        creditBytes -= bytes;
        return candidate;
    }
}
