package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import java.net.SocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The two endpoints of a channel, and the frames between them. A frame has a header as long as Aeron's, with the channel's
 * id, its direction and a code. The engine's bytes pass the tap of the machine that dialled.
 */
final class SimulatedChannel {
    static final DirectBuffer NO_BYTES = new UnsafeBuffer(new byte[0]);
    static final int HEADER_BYTES = 24;

    /** The code of a frame that carries the engine's bytes. The others open, move or close the channel. */
    static final int DATA = -1;

    private static final int ID = 8;
    private static final int CODE = 12;
    private static final int IS_UP = 16;

    final int id;
    final Lane lane;
    final ClientEndpoint clientEnd;

    /** The frame that was written last. */
    final UnsafeBuffer frame = new UnsafeBuffer(new byte[HEADER_BYTES + Channel.MAX_BYTES]);

    private final SimulatedPlatform dialler;
    private final int channelBreaks;
    private @Nullable ServerEndpoint serverEnd;

    SimulatedChannel(SimulatedRemoteServer server, Lane lane) {
        this.lane = lane;
        dialler = server.platform;
        id = ++dialler.network.lastChannelId;
        channelBreaks = dialler.channelBreaks;
        clientEnd = new ClientEndpoint(server, this);
        dialler.network.channels.put(id, this);
    }

    /** Hands a frame that has reached a platform to its endpoint there, if it has one. */
    static void receive(
            SimulatedPlatform at, DirectBuffer bytes, int offset, int length, SocketAddress source, long nowNs) {
        SimulatedChannel channel = length < HEADER_BYTES ? null : at.network.channels.get(bytes.getInt(offset + ID));
        ChannelEndpoint end = channel == null ? null : channel.endAt(at, bytes.getByte(offset + IS_UP) != 0);
        if (end != null) {
            end.receive(
                    bytes.getInt(offset + CODE), bytes, offset + HEADER_BYTES, length - HEADER_BYTES, source, nowNs);
        }
    }

    /** Whether {@link ClientNode#breakChannels} was called since the dial, after which the channel delivers nothing. */
    boolean isBroken() {
        return channelBreaks != dialler.channelBreaks;
    }

    /** Shows the engine's bytes to the tap, and returns whether they may go on. */
    boolean passesTap(boolean up, DirectBuffer buffer, int offset, int length) {
        DatagramTap tap = dialler.tap;
        if (tap == null) {
            return true;
        }
        byte[] bytes = new byte[length];
        buffer.getBytes(offset, bytes);
        return tap.passes(new CapturedDatagram(this, up, bytes));
    }

    /** Writes {@link #frame}, and returns its length. */
    int write(boolean up, int code, DirectBuffer buffer, int offset, int length) {
        frame.putInt(ID, id);
        frame.putInt(CODE, code);
        frame.putByte(IS_UP, (byte) (up ? 1 : 0));
        frame.putBytes(HEADER_BYTES, buffer, offset, length);
        return HEADER_BYTES + length;
    }

    /** Makes a frame arrive after a delay, whatever the conditions, as if it had come directly from the other end. */
    void deliver(boolean up, int code, DirectBuffer bytes, long delayNs) {
        if (serverEnd != null) {
            SimulatedSocket server = serverEnd.platform.socket;
            int length = write(up, code, bytes, 0, bytes.capacity());
            dialler.network.routing.deliver(
                    up ? server : dialler.socket, (up ? dialler.socket : server).address(), frame, 0, length, delayNs);
        }
    }

    /** One of the ends has closed. */
    void onClosed() {
        if (clientEnd.closed && (serverEnd == null || serverEnd.closed || serverEnd.platform.isStopped())) {
            dialler.network.channels.remove(id);
        }
    }

    private @Nullable ChannelEndpoint endAt(SimulatedPlatform at, boolean up) {
        if (!up) {
            return at.equals(dialler) ? clientEnd : null;
        }
        if (serverEnd == null && at instanceof SimulatedServerPlatform server) {
            serverEnd = new ServerEndpoint(server, this);
        }
        return serverEnd != null && at.equals(serverEnd.platform) ? serverEnd : null;
    }
}
