package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Lane;
import java.time.Duration;
import org.agrona.concurrent.UnsafeBuffer;

/** A copy of a datagram that a {@link Tap} saw. Immutable. */
public final class Captured {
    private final Connection connection;
    private final boolean up;
    private final byte[] bytes;

    Captured(Connection connection, boolean up, byte[] bytes) {
        this.connection = connection;
        this.up = up;
        this.bytes = bytes;
    }

    /** Whether it went from the client to the server. */
    public boolean isUp() {
        return up;
    }

    /** What its channel is for. */
    public Lane lane() {
        return connection.lane;
    }

    /** A copy of its bytes. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** Other bytes for the same channel and direction. */
    public Captured withBytes(byte[] value) {
        return new Captured(connection, up, value.clone());
    }

    /** The same bytes for the channel and direction of another datagram. */
    public Captured onChannelOf(Captured other) {
        return other.withBytes(bytes);
    }

    /** Makes it arrive after a delay, past the tap and whatever the conditions. Each call delivers it once more. */
    public void deliverAfter(Duration delay) {
        connection.deliver(up, Datagram.DATA, new UnsafeBuffer(bytes), delay.toNanos());
    }
}
