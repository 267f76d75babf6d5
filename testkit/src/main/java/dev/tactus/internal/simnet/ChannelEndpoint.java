package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import java.net.InetAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a simulated channel.
 *
 * <p>As in Aeron, a channel opens through a handshake whose datagrams can be delayed or lost like any other. Each
 * carries a step number. The client sends steps 0, 2 and 4, and repeats each until the server answers with the next
 * number. The server accepts the channel at step 2, but cannot send on it until step 4.
 */
final class ChannelEndpoint implements Channel {
    private static final int SERVER_ACCEPTS = 2;
    private static final int CLIENT_OPENS = 3;
    private static final int SERVER_OPENS = 4;
    private static final int DONE = 5;
    private static final int CLOSING = 6;
    private static final long REPEAT_NS = 100_000_000;
    private static final long UNADMITTED_LIFE_NS = 10_000_000_000L;

    final SimulatedPlatform platform;
    private final SimulatedChannel channel;
    private final boolean isClient;
    private final ScheduledAction timer = ScheduledAction.of(this::onTimer);
    private @Nullable Receiver receiver;
    private int step;
    private boolean open;
    private boolean closed;

    ChannelEndpoint(SimulatedPlatform platform, SimulatedChannel channel, boolean isClient) {
        this.platform = platform;
        this.channel = channel;
        this.isClient = isClient;
    }

    void dial(Receiver value) {
        receiver = value;
        platform.channels++;
        onTimer();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean send(DirectBuffer buffer, int offset, int length) {
        if (length < 1 || length > MAX_BYTES) {
            throw new IllegalArgumentException("A datagram has 1 to " + MAX_BYTES + " bytes, not " + length);
        }
        if (!open || platform.isBackPressured()) {
            return false;
        }
        channel.send(isClient, buffer, offset, length);
        return true;
    }

    @Override
    public InetAddress address() {
        return channel.address;
    }

    @Override
    public void admit() {
        platform.scheduler.cancel(timer);
    }

    @Override
    public void close() {
        if (receiver != null && platform.random.nextBoolean()) {
            channel.sendCode(isClient, CLOSING);
        }
        release();
    }

    void receive(SimulatedDatagram datagram, long nowNs) {
        if (closed || (channel.isStale() && datagram.code != CLOSING)) {
            return;
        }
        Receiver target = receiver;
        if (datagram.code == SimulatedDatagram.DATA) {
            if (target != null) {
                target.onDatagram(datagram.buffer, SimulatedDatagram.OFFSET, datagram.length, nowNs);
            }
        } else if (datagram.code == CLOSING) {
            onRemoteClose(nowNs);
        } else if (isClient) {
            advance(datagram.code);
        } else {
            answer(datagram.code, nowNs);
        }
    }

    private void onRemoteClose(long nowNs) {
        Receiver target = receiver;
        release();
        if (target != null) {
            target.onClosed(nowNs);
        }
    }

    private void advance(int answer) {
        if (answer == step + 1) {
            step = answer + 1;
            open |= answer == CLIENT_OPENS;
            onTimer();
        }
    }

    private void answer(int request, long nowNs) {
        if (request == SERVER_ACCEPTS && receiver == null) {
            platform.channels++;
            platform.scheduler.schedule(timer, platform.scheduler.nowNs() + UNADMITTED_LIFE_NS);
            Receiver accepted = platform.accept(this, channel.lane, nowNs);
            if (closed) {
                platform.channels--;
                return;
            }
            receiver = accepted;
        }
        open |= request == SERVER_OPENS;
        channel.sendCode(false, request + 1);
    }

    private void onTimer() {
        if (!isClient) {
            channel.deliver(true, CLOSING, SimulatedChannel.NO_BYTES, 0);
        } else if (step < DONE && !platform.isStopped()) {
            if (!platform.isFrozen()) {
                channel.sendCode(true, step);
            }
            platform.scheduler.schedule(timer, platform.scheduler.nowNs() + REPEAT_NS);
        }
    }

    private void release() {
        if (receiver != null) {
            platform.channels--;
        }
        receiver = null;
        closed = true;
        open = false;
        platform.scheduler.cancel(timer);
    }
}
