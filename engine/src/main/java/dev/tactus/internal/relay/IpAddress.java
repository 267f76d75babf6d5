package dev.tactus.internal.relay;

import dev.tactus.internal.relaycodec.EndpointEncoder;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/**
 * An IP address as two numbers, which can be written and compared without allocating. One of IPv4 is mapped into IPv6.
 *
 * @param high the first 64 bits
 * @param low the last 64 bits
 */
public record IpAddress(long high, long low) {
    /** All zeros. */
    public static final IpAddress NONE = new IpAddress(0, 0);

    private static final long IPV4_MAPPED = 0xFFFFL << Integer.SIZE;

    /** The numbers of an address. */
    public static IpAddress of(InetAddress address) {
        ByteBuffer bytes = ByteBuffer.wrap(address.getAddress());
        return bytes.remaining() == Integer.BYTES
                ? new IpAddress(0, IPV4_MAPPED | Integer.toUnsignedLong(bytes.getInt()))
                : new IpAddress(bytes.getLong(), bytes.getLong());
    }

    /** What limits count as one address: all of an IPv4 address, and the /64 that one IPv6 customer has. */
    public IpAddress customer() {
        return high == 0 ? this : new IpAddress(high, 0);
    }

    /** Writes it with a port. */
    public void write(EndpointEncoder endpoint, int port) {
        endpoint.high(high).low(low).port(port);
    }

    /** The JDK's form. */
    public InetAddress toInetAddress() {
        try {
            return InetAddress.getByAddress(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array());
        } catch (UnknownHostException e) {
            throw new IllegalStateException("16 bytes are always an address", e);
        }
    }
}
