package dev.tactus.bench.process;

import dev.tactus.bench.load.LoadResult;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;

/**
 * The rate and size of one player's datagrams in one direction, which the bare UDP contender copies.
 *
 * @param perSecond how many
 * @param bytes the mean UDP payload
 */
public record DatagramRate(double perSecond, int bytes) {
    /** The most that Tactus puts in a datagram. */
    static final int MAX_BYTES = 1152;

    /** Adds Aeron's header and its mean padding to the engine's own packets. Aeron's control frames are left out. */
    public static DatagramRate of(LoadResult.Flow flow, int players) {
        double packetBytes = flow.datagrams() == 0 ? 0 : flow.bytes() / flow.datagrams();
        double bytes = packetBytes + DataHeaderFlyweight.HEADER_LENGTH + FrameDescriptor.FRAME_ALIGNMENT / 2.0;
        return new DatagramRate(flow.datagrams() / players, (int) Math.min(MAX_BYTES, Math.round(bytes)));
    }

    /** With the headers of UDP and IPv4. */
    public double bytesPerSecond() {
        return perSecond * (bytes + 8 + 20);
    }
}
