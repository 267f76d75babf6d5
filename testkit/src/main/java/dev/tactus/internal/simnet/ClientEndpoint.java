package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import java.net.InetAddress;
import java.net.SocketAddress;
import org.agrona.DirectBuffer;

/** The end of a simulated channel that dialled. */
final class ClientEndpoint extends ChannelEndpoint {
    private static final long REPEAT_NS = 100_000_000;

    private final SimulatedRemoteServer server;
    private int step;

    ClientEndpoint(SimulatedRemoteServer server, SimulatedChannel channel) {
        super(server.platform, channel, true);
        this.server = server;
    }

    void dial(Receiver value) {
        receiver = value;
        platform.channels++;
        onTimer();
    }

    @Override
    public InetAddress address() {
        throw new UnsupportedOperationException("Only the server asks");
    }

    @Override
    public void secure(ChannelKey key) {
        if (channel.lane == Lane.MAIN) {
            server.onSecured(channel.id, key);
        }
    }

    @Override
    public void admit() {}

    @Override
    void transmit(int length) {
        server.send(channel.frame, length);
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
    }
}
