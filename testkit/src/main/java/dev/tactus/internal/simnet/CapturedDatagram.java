package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Lane;
import java.time.Duration;
import org.agrona.concurrent.UnsafeBuffer;

/** A copy of a datagram that a {@link DatagramTap} saw. Immutable. */
public final class CapturedDatagram {
    private final SimulatedChannel channel;
    private final boolean up;
    private final byte[] bytes;

    CapturedDatagram(SimulatedChannel channel, boolean up, byte[] bytes) {
        this.channel = channel;
        this.up = up;
        this.bytes = bytes;
    }

    /** Whether it went from the client to the server. */
    public boolean isUp() {
        return up;
    }

    /** The lane of its channel. */
    public Lane lane() {
        return channel.lane;
    }

    /** A copy of its bytes. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** A datagram with other bytes, on the same channel and in the same direction. */
    public CapturedDatagram withBytes(byte[] value) {
        return new CapturedDatagram(channel, up, value.clone());
    }

    /** A datagram with these bytes, on the channel and in the direction of {@code other}. */
    public CapturedDatagram onChannelOf(CapturedDatagram other) {
        return other.withBytes(bytes);
    }

    /** Delivers this datagram after a delay, bypassing the tap and the conditions. Each call delivers it again. */
    public void deliverAfter(Duration delay) {
        channel.deliver(up, SimulatedChannel.DATA, new UnsafeBuffer(bytes), delay.toNanos());
    }
}
