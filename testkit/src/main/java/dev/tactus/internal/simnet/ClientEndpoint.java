package dev.tactus.internal.simnet;

import dev.tactus.internal.path.GuestPath;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The end of a simulated channel that dialled. */
final class ClientEndpoint extends ChannelEndpoint {
    private static final long REPEAT_NS = 100_000_000;

    private final SimulatedRemoteServer server;
    private @Nullable InetSocketAddress address;
    private @Nullable GuestPath path;
    private boolean hasBegun;
    private int step;

    ClientEndpoint(SimulatedRemoteServer server, SimulatedChannel channel) {
        super(server.platform, channel, true);
        this.server = server;
    }

    /** Sends to the address or on the path. With neither, the channel never opens. */
    void dial(Receiver value, @Nullable InetSocketAddress to, @Nullable GuestPath over) {
        receiver = value;
        address = to;
        path = over;
        platform.channels++;
        beginIfReady();
    }

    void beginIfReady() {
        if (!hasBegun && (path == null || path.isReady())) {
            hasBegun = true;
            onTimer();
        }
    }

    @Override
    public InetAddress address() {
        throw new UnsupportedOperationException("Only the server asks");
    }

    @Override
    public void secure(ChannelKey key) {
        if (path != null && channel.lane == Lane.MAIN) {
            path.secure(channel.id, key);
        }
    }

    @Override
    public void admit() {}

    @Override
    void transmit(int length) {
        if (path != null) {
            path.send(channel.frame, 0, length);
        } else if (address != null) {
            platform.socket.send(channel.frame, 0, length, address);
        }
    }

    @Override
    void onFrame(int code, DirectBuffer bytes, int offset, int length, SocketAddress source, long nowNs) {
        if (code == SimulatedChannel.DATA && receiver != null) {
            receiver.onDatagram(bytes, offset, length, nowNs);
        } else if (code == CHALLENGE) {
            send(ECHO, bytes, offset, length);
        } else if (code == step + 1 && code <= DONE) {
            step = code + 1;
            open |= code == CLIENT_OPENS;
            onTimer();
        }
    }

    @Override
    void onTimer() {
        if (step < DONE && !platform.isStopped()) {
            if (!platform.isFrozen()) {
                sendCode(step);
            }
            platform.scheduler.schedule(timer, platform.scheduler.nowNs() + REPEAT_NS);
        }
    }

    @Override
    void onReleased() {
        server.onClosed(this);
        if (path != null && channel.lane == Lane.MAIN) {
            path.close();
        }
    }
}
