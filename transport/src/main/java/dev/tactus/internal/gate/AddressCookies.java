package dev.tactus.internal.gate;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Issues and checks cookies: keyed hashes of a client's address, which the client must echo. An echo proves that the
 * client really receives at that address, and the server stores nothing until then. Not thread-safe.
 *
 * <p>A cookie is 32 bits of an HMAC-SHA-256 over source address, port, session and stream, under a secret that is drawn
 * at the server's start.
 */
public final class AddressCookies {
    /** A cookie is valid for between one and two periods. */
    public static final long PERIOD_NS = TimeUnit.SECONDS.toNanos(16);

    private static final String ALGORITHM = "HmacSHA256";

    private final ByteBuffer input = ByteBuffer.allocate(64);
    private final Mac mac;

    /** The secret must be random. */
    public AddressCookies(byte[] secret) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has " + ALGORITHM, e);
        }
    }

    /** The cookie for a client's stream. Never 0, which stands for none. */
    public int issue(InetSocketAddress source, int sessionId, int streamId, long nowNs) {
        int cookie = sign(source, sessionId, streamId, Math.floorDiv(nowNs, PERIOD_NS));
        return cookie == 0 ? 1 : cookie;
    }

    /** Whether this cookie was issued for this stream and address, and still holds. */
    public boolean holds(int cookie, InetSocketAddress source, int sessionId, int streamId, long nowNs) {
        return cookie != 0
                && (cookie == issue(source, sessionId, streamId, nowNs)
                        || cookie == issue(source, sessionId, streamId, nowNs - PERIOD_NS));
    }

    private int sign(InetSocketAddress source, int sessionId, int streamId, long period) {
        input.clear().putLong(period).putInt(sessionId).putInt(streamId);
        input.putInt(source.getPort()).put(source.getAddress().getAddress());
        mac.update(input.flip());
        return ByteBuffer.wrap(mac.doFinal()).getInt();
    }
}
