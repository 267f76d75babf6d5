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

    /** What its channel is for. */
    public Lane lane() {
        return channel.lane;
    }

    /** A copy of its bytes. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** Other bytes for the same channel and direction. */
    public CapturedDatagram withBytes(byte[] value) {
        return new CapturedDatagram(channel, up, value.clone());
    }

    /** The same bytes for the channel and direction of another datagram. */
    public CapturedDatagram onChannelOf(CapturedDatagram other) {
        return other.withBytes(bytes);
    }

    /** Makes it arrive after a delay, past the tap and whatever the conditions. Each call delivers it once more. */
    public void deliverAfter(Duration delay) {
        channel.deliver(up, SimulatedDatagram.DATA, new UnsafeBuffer(bytes), delay.toNanos());
    }
}
