package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.ClientPath;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.RelayedAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The server's end of a simulated channel. It follows a client to a new address by the same {@link ClientPath} as on UDP. */
final class ServerEndpoint extends ChannelEndpoint {
    private static final long UNADMITTED_LIFE_NS = 10_000_000_000L;

    private final UnsafeBuffer challenge = new UnsafeBuffer(new byte[MAX_BYTES]);
    private final SimulatedServerPlatform server;
    private ClientPath<SocketAddress> path;
    private @Nullable ChannelKey key;
    private boolean isInvited;
    private long challenges;

    // The frame that the receiver is reading.
    private @Nullable SocketAddress arrivalSource;
    private int arrivalBytes;

    ServerEndpoint(SimulatedServerPlatform server, SimulatedChannel channel) {
        super(server, channel, false);
        this.server = server;
        path = newPath(channel.clientEnd.platform.socket.address());
    }

    @Override
    public InetAddress address() {
        return RelayedAddress.originOf(path.proven()).getAddress();
    }

    @Override
    public void onAuthentic(boolean isNewest) {
        if (arrivalSource == null) {
            return;
        }
        long nowNs = platform.scheduler.nowNs();
        switch (path.onPacket(arrivalSource, Routing.payloadBytes(arrivalBytes), isNewest, nowNs)) {
            case CHALLENGE -> sendToCandidate(writeChallenge(path.challenge(), Long.BYTES));
            case TEST_SIZE -> sendTo(path.proven(), writeChallenge(path.sizeChallenge(), MAX_BYTES));
            case CLOSE -> {
                sendCode(CLOSING);
                onTimer();
            }
            case NONE -> {}
        }
    }

    @Override
    public void secure(ChannelKey value) {
        key = value;
    }

    @Override
    public boolean isInvited() {
        return isInvited;
    }

    @Override
    public void admit() {
        platform.scheduler.cancel(timer);
        if (server.paths != null && key != null && channel.lane == Lane.MAIN) {
            server.paths.onAdmitted(channel.id, key);
        }
    }

    @Override
    void transmit(int length) {
        sendToCandidate(length);
        sendTo(path.proven(), length);
    }

    @Override
    void onFrame(int code, DirectBuffer bytes, int offset, int length, SocketAddress source, long nowNs) {
        if (code == ECHO) {
            path.onEcho(source, bytes.getLong(offset), length == MAX_BYTES);
        } else if (code != SimulatedChannel.DATA) {
            if (!open) {
                path = newPath(source);
                isInvited = source instanceof RelayedAddress;
            }
            answer(code, nowNs);
        } else if (receiver != null && (key != null || channel.lane == Lane.BULK || source.equals(path.proven()))) {
            // As on UDP, a key exchange has to come from the address that opened the channel.
            arrivalSource = source;
            arrivalBytes = SimulatedChannel.HEADER_BYTES + length;
            receiver.onDatagram(bytes, offset, length, nowNs);
            arrivalSource = null;
        }
    }

    /** Closes this end in the network thread's next turn. */
    @Override
    void onTimer() {
        channel.deliver(true, CLOSING, SimulatedChannel.NO_BYTES, 0);
    }

    @Override
    void onReleased() {
        if (server.paths != null && channel.lane == Lane.MAIN) {
            server.paths.onClosed(channel.id);
        }
    }

    private void answer(int request, long nowNs) {
        if (request == SERVER_ACCEPTS && receiver == null) {
            platform.channels++;
            platform.scheduler.schedule(timer, platform.scheduler.nowNs() + UNADMITTED_LIFE_NS);
            Receiver accepted = server.accept(this, channel.lane, nowNs);
            if (closed) {
                platform.channels--;
                return;
            }
            receiver = accepted;
        }
        open |= request == SERVER_OPENS;
        sendCode(request + 1);
    }

    private ClientPath<SocketAddress> newPath(SocketAddress proven) {
        // Nobody guesses here, so challenges only have to differ.
        return new ClientPath<>(proven, () -> Long.reverse(++challenges));
    }

    private int writeChallenge(long value, int length) {
        challenge.putLong(0, value);
        return channel.write(false, CHALLENGE, challenge, 0, length);
    }

    private void sendToCandidate(int length) {
        SocketAddress candidate = path.chargeCandidate(Routing.payloadBytes(length));
        if (candidate != null) {
            sendTo(candidate, length);
        }
    }

    private void sendTo(SocketAddress to, int length) {
        if (to instanceof RelayedAddress guest) {
            guest.send(channel.frame, 0, length);
        } else {
            platform.socket.send(channel.frame, 0, length, (InetSocketAddress) to);
        }
    }
}
