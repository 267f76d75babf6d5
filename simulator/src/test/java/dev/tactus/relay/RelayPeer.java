package dev.tactus.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.relay.ForwardHeader;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.relay.RelayPort;
import dev.tactus.internal.simnet.DatagramNode;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A machine on the simulated network that runs one end of the relay's protocol, and sends texts through it. */
final class RelayPeer<E extends RelayEnd> implements RelayPort {
    final DatagramNode node;
    final E end;

    /** The texts that were forwarded to it. */
    final List<String> texts = new ArrayList<>();

    /** Its datagrams, as somebody on the path would see them. */
    final List<byte[]> sent = new ArrayList<>();

    /** Whether its end has been handed to another machine. */
    boolean isRetired;

    private final InetSocketAddress relay;

    RelayPeer(DatagramNode node, InetSocketAddress relay, Function<RelayPort, E> newEnd) {
        this.node = node;
        this.relay = relay;
        end = newEnd.apply(this);
        node.start(
                (datagram, offset, length, source, nowNs) -> {
                    if (!isRetired && end.onDatagram(datagram, offset, length, nowNs)) {
                        texts.add(datagram.getStringWithoutLengthUtf8(
                                offset + ForwardHeader.BYTES, length - ForwardHeader.BYTES));
                    }
                    return true;
                },
                nowNs -> isRetired ? Agent.NEVER : end.work(nowNs));
    }

    boolean isReady() {
        return end.state() == RelayEnd.State.READY;
    }

    /** The token in its last datagram. */
    long token() {
        return RelayDatagram.token(new UnsafeBuffer(sent.get(sent.size() - 1)), 0);
    }

    /** Sends a text to the host, or from a host to the guest that it heard last. */
    void say(String text) {
        say(text, end instanceof HostRegistration host ? host.guestId() : 0);
    }

    void say(String text, long guestId) {
        byte[] payload = text.getBytes(UTF_8);
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[ForwardHeader.BYTES + payload.length]);
        buffer.putBytes(ForwardHeader.BYTES, payload);
        if (end instanceof HostRegistration host
                ? host.wrap(buffer, 0, payload.length, guestId)
                : ((GuestAllocation) end).wrap(buffer, 0, payload.length)) {
            send(buffer, 0, buffer.capacity());
        }
    }

    /** The last datagram that it sent with this message. */
    byte[] last(int template) {
        return sent.stream()
                .filter(datagram -> datagram[9] == template)
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .clone();
    }

    @Override
    public void send(DirectBuffer buffer, int offset, int length) {
        byte[] copy = new byte[length];
        buffer.getBytes(offset, copy);
        sent.add(copy);
        node.send(buffer, offset, length, relay);
    }

    @Override
    public long randomLong() {
        byte[] bytes = new byte[Long.BYTES];
        node.randomBytes(bytes);
        return ByteBuffer.wrap(bytes).getLong();
    }

    @Override
    public Executor keyWork() {
        return Runnable::run;
    }
}
