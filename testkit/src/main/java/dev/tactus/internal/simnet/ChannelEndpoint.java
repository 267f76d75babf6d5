package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import java.net.SocketAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What both ends of a simulated channel share.
 *
 * <p>As in Aeron, a channel opens through a handshake whose datagrams can be delayed or lost like any other. Each
 * carries a step number. The client sends steps 0, 2 and 4, and repeats each until the server answers with the next
 * number. The server accepts the channel at step 2, but cannot send on it until step 4.
 */
abstract class ChannelEndpoint implements Channel {
    static final int SERVER_ACCEPTS = 2;
    static final int CLIENT_OPENS = 3;
    static final int SERVER_OPENS = 4;
    static final int DONE = 5;
    static final int CLOSING = 6;
    static final int CHALLENGE = 7;
    static final int ECHO = 8;

    final SimulatedPlatform platform;
    final SimulatedChannel channel;
    final ScheduledAction timer = ScheduledAction.of(this::onTimer);
    boolean open;
    boolean closed;

    @Nullable
    Receiver receiver;

    private final boolean isClient;

    ChannelEndpoint(SimulatedPlatform platform, SimulatedChannel channel, boolean isClient) {
        this.platform = platform;
        this.channel = channel;
        this.isClient = isClient;
    }

    /** Sends the channel's frame, which has this length, to the other end. */
    abstract void transmit(int length);

    /** Takes a frame of the other end that does not close the channel. */
    abstract void onFrame(int code, DirectBuffer bytes, int offset, int length, SocketAddress source, long nowNs);

    abstract void onTimer();

    /** This end has closed. It is called once. */
    abstract void onReleased();

    @Override
    public final boolean isOpen() {
        return open;
    }

    @Override
    public final boolean send(DirectBuffer buffer, int offset, int length) {
        if (length < MIN_BYTES || length > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "A datagram has " + MIN_BYTES + " to " + MAX_BYTES + " bytes, not " + length);
        }
        if (!open || platform.isBackPressured()) {
            return false;
        }
        if (channel.passesTap(isClient, buffer, offset, length)) {
            send(SimulatedChannel.DATA, buffer, offset, length);
        }
        return true;
    }

    @Override
    public final void close() {
        if (receiver != null && platform.random.nextBoolean()) {
            sendCode(CLOSING);
        }
        release();
    }

    final void sendCode(int code) {
        send(code, SimulatedChannel.NO_BYTES, 0, 0);
    }

    final void send(int code, DirectBuffer buffer, int offset, int length) {
        if (!channel.isBroken()) {
            transmit(channel.write(isClient, code, buffer, offset, length));
        }
    }

    final void receive(int code, DirectBuffer bytes, int offset, int length, SocketAddress source, long nowNs) {
        if (code == CLOSING) {
            Receiver target = receiver;
            release();
            if (target != null) {
                target.onClosed(nowNs);
            }
        } else if (!closed && !channel.isBroken()) {
            onFrame(code, bytes, offset, length, source, nowNs);
        }
    }

    private void release() {
        if (closed) {
            return;
        }
        if (receiver != null) {
            platform.channels--;
        }
        receiver = null;
        closed = true;
        open = false;
        platform.scheduler.cancel(timer);
        onReleased();
        channel.onClosed();
    }
}
