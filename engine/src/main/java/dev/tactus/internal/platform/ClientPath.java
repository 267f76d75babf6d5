package dev.tactus.internal.platform;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a server sends a client's datagrams, when that client's address may change. It follows the path validation of
 * QUIC (RFC 9000, sections 8 and 9). The source of the newest authentic packet becomes the candidate, and gets at most
 * three times the bytes that it sent until it has echoed a challenge. Until then the proven address still gets
 * everything, so somebody who races a copy of a packet from elsewhere takes nothing from the client.
 *
 * <p>A newly proven address must then carry a challenge and an echo of the largest size. Otherwise the channel closes,
 * since it would pass small packets for ever and never a large one. Not thread-safe.
 *
 * @param <A> an address
 */
public final class ClientPath<A> {
    /** The width of a challenge. */
    public static final int CHALLENGE_BITS = 44;

    /** What the channel has to do about a packet. */
    public enum Action {
        NONE,
        /** Send {@link #challenge} to the candidate. */
        CHALLENGE,
        /** Send {@link #sizeChallenge} to the proven address, in a datagram of the largest size. */
        TEST_SIZE,
        /** Close, because the proven address carries no large datagram. */
        CLOSE
    }

    private static final int SIZE_TESTS = 20;
    private static final long SIZE_TEST_GAP_NS = 200_000_000;
    private static final int AMPLIFICATION = 3;
    private static final long CHALLENGE_GAP_NS = 25_000_000;

    private final LongSupplier random;
    private A proven;
    private @Nullable A candidate;
    private long creditBytes;
    private long challenge;
    private long challengeDueNs;
    private boolean isSizeProven = true;
    private int sizeTests;
    private long sizeChallenge;
    private long sizeTestNs;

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

    /** What the proven address has to echo in a datagram of the largest size. */
    public long sizeChallenge() {
        return sizeChallenge;
    }

    /** Notes an authentic packet that is no replay. */
    public Action onPacket(A source, int bytes, boolean isNewest, long nowNs) {
        if (source.equals(proven)) {
            candidate = isNewest ? null : candidate;
            return isSizeProven ? Action.NONE : testSize(nowNs);
        }
        if (!source.equals(candidate)) {
            if (!isNewest) {
                return Action.NONE;
            }
            candidate = source;
            creditBytes = 0;
            challenge = newChallenge();
            challengeDueNs = nowNs;
        }
        creditBytes += (long) AMPLIFICATION * bytes;
        if (nowNs - challengeDueNs < 0) {
            return Action.NONE;
        }
        challengeDueNs = nowNs + CHALLENGE_GAP_NS;
        return Action.CHALLENGE;
    }

    /** Takes an authentic echo. One of the current challenge, from the candidate, proves that address. */
    public void onEcho(A source, long value, boolean isLargest) {
        if (source.equals(candidate) && value == challenge) {
            proven = source;
            candidate = null;
            isSizeProven = false;
            sizeTests = 0;
            sizeChallenge = newChallenge();
        } else if (isLargest && source.equals(proven) && value == sizeChallenge) {
            isSizeProven = true;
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

    private Action testSize(long nowNs) {
        if (sizeTests > 0 && nowNs - sizeTestNs < SIZE_TEST_GAP_NS) {
            return Action.NONE;
        }
        sizeTestNs = nowNs;
        return ++sizeTests > SIZE_TESTS ? Action.CLOSE : Action.TEST_SIZE;
    }

    private long newChallenge() {
        return random.getAsLong() >>> (Long.SIZE - CHALLENGE_BITS);
    }
}
