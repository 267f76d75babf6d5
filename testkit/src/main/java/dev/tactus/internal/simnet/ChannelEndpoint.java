package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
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
 *
 * <p>The server follows a client to a new address by the same {@link dev.tactus.internal.platform.ClientPath} as on UDP.
 */
final class ChannelEndpoint implements Channel {
    private static final int SERVER_ACCEPTS = 2;
    private static final int CLIENT_OPENS = 3;
    private static final int SERVER_OPENS = 4;
    private static final int DONE = 5;
    private static final int CLOSING = 6;
    private static final int CHALLENGE = 7;
    private static final int ECHO = 8;
    private static final long REPEAT_NS = 100_000_000;
    private static final long UNADMITTED_LIFE_NS = 10_000_000_000L;

    final SimulatedPlatform platform;
    private final SimulatedChannel channel;
    private final boolean isClient;
    private final ScheduledAction timer = ScheduledAction.of(this::onTimer);
    private @Nullable Receiver receiver;
    private @Nullable SimulatedDatagram arrival;
    private int step;
    private boolean secured;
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
        if (length < MIN_BYTES || length > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "A datagram has " + MIN_BYTES + " to " + MAX_BYTES + " bytes, not " + length);
        }
        if (!open || platform.isBackPressured()) {
            return false;
        }
        channel.send(isClient, buffer, offset, length);
        return true;
    }

    @Override
    public InetAddress address() {
        return channel.path().proven().getAddress();
    }

    @Override
    public void onAuthentic(boolean isNewest) {
        if (isClient || arrival == null) {
            return;
        }
        int bytes = SimulatedChannel.payloadBytes(arrival.length);
        if (channel.path().onPacket(arrival.address(), bytes, isNewest, platform.scheduler.nowNs())) {
            channel.challenge(CHALLENGE);
        }
    }

    @Override
    public void secure(ChannelKey key) {
        secured = true;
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
        if (closed || (channel.isBroken() && datagram.code != CLOSING) || !isAddressed(datagram)) {
            return;
        }
        Receiver target = receiver;
        if (datagram.code == SimulatedDatagram.DATA) {
            if (target != null) {
                arrival = datagram;
                target.onDatagram(datagram.buffer, SimulatedDatagram.OFFSET, datagram.length, nowNs);
                arrival = null;
            }
        } else if (datagram.code == CHALLENGE) {
            channel.transmit(true, ECHO, datagram.buffer, SimulatedDatagram.OFFSET, datagram.length);
        } else if (datagram.code == ECHO) {
            channel.path().onEcho(datagram.address(), datagram.buffer.getLong(SimulatedDatagram.OFFSET));
        } else if (datagram.code == CLOSING) {
            onRemoteClose(nowNs);
        } else if (isClient) {
            advance(datagram.code);
        } else {
            if (!open) {
                channel.openFrom(datagram.address());
            }
            answer(datagram.code, nowNs);
        }
    }

    /** As on UDP, a key exchange has to come from the address that opened the channel. */
    private boolean isAddressed(SimulatedDatagram datagram) {
        if (isClient) {
            return channel.isClientAt(datagram.address());
        }
        return secured
                || datagram.code != SimulatedDatagram.DATA
                || channel.lane == Lane.BULK
                || datagram.address().equals(channel.path().proven());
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
