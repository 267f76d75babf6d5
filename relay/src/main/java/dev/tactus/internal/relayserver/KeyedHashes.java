package dev.tactus.internal.relayserver;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.relay.IpAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.concurrent.TimeUnit;

/**
 * The values that only this run of the relay can compute. Each is 64 bits of the SHA-256 of a secret and an input of
 * fixed length, as with SYN cookies. The JDK's HMAC would allocate for each keep-alive. Not thread-safe.
 */
final class KeyedHashes {
    /** A cookie is valid for between one and two periods. */
    private static final long COOKIE_PERIOD_NS = TimeUnit.SECONDS.toNanos(16);

    /** Stand-ins lie in fd00::/8, which is routed nowhere. */
    private static final long STAND_IN_PREFIX = 0xFDL << 56;

    private static final int COOKIE = 1 << 16;
    private static final int CUSTOMER = 2 << 16;
    private static final int STAND_IN = 3 << 16;
    private static final int INDEX = 4 << 16;
    private static final int END = 5 << 16;

    private final ByteBuffer block = ByteBuffer.allocate(4 * Long.BYTES + Integer.BYTES);
    private final byte[] secret;
    private final MessageDigest sha256;
    private final long indexFactor;
    private final long addressFactor;

    KeyedHashes(byte[] secret) {
        this.secret = secret.clone();
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        indexFactor = hash(INDEX, IpAddress.NONE, 0, 0) | 1;
        addressFactor = hash(INDEX, IpAddress.NONE, 1, 0) | 1;
    }

    /** What a token's owner must echo to prove that it receives at an address. It is never 0. */
    long cookie(IpAddress address, int port, long token, long nowNs) {
        return hash(COOKIE | port, address, token, Math.floorDiv(nowNs, COOKIE_PERIOD_NS)) | 1;
    }

    boolean holds(long cookie, IpAddress address, int port, long token, long nowNs) {
        return cookie == cookie(address, port, token, nowNs)
                || cookie == cookie(address, port, token, nowNs - COOKIE_PERIOD_NS);
    }

    long ofCustomer(IpAddress address) {
        return hash(CUSTOMER, address.customer(), 0, 0);
    }

    /** An address that is the same for one customer and invite, and from which the real one cannot be told. */
    IpAddress standIn(IpAddress address, InviteCode invite) {
        ByteBuffer id = ByteBuffer.wrap(invite.id());
        long bits = hash(STAND_IN, address.customer(), id.getLong(), id.getShort());
        return new IpAddress(STAND_IN_PREFIX | (bits >>> Byte.SIZE), 1);
    }

    /** A key for a hash table, different for each value. Peers choose their tokens, but cannot make them collide. */
    long index(long value) {
        return Long.reverse(value * indexFactor);
    }

    /** Such a key for a token at an address, without allocating. IPv6 addresses can be chosen so that it collides. */
    long index(long token, InetSocketAddress address) {
        long place = (long) address.getAddress().hashCode() << Short.SIZE | address.getPort();
        return index(token + place * addressFactor);
    }

    /** A slower key for a token at an address, which nobody can make collide. */
    long ofEnd(long token, InetSocketAddress address) {
        return hash(END | address.getPort(), IpAddress.of(address.getAddress()), token, 0);
    }

    private long hash(int purpose, IpAddress address, long first, long second) {
        block.clear().putInt(purpose).putLong(address.high()).putLong(address.low());
        block.putLong(first).putLong(second);
        sha256.update(secret);
        sha256.update(block.array());
        try {
            sha256.digest(block.array(), 0, block.capacity());
        } catch (DigestException e) {
            throw new IllegalStateException(e);
        }
        return block.getLong(0);
    }
}
