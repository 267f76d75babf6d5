package dev.tactus.bench.micro;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Both ends of an encrypted link, in memory. */
@State(Scope.Thread)
public class LinkBenchmark {
    private static final int STREAM = 1;
    private static final int STREAM_BYTES = 64 * 1024;
    private static final long ONE_WAY_NS = 500_000;

    /** The size of a framed Arena input. */
    private final UnsafeBuffer message = new UnsafeBuffer(new byte[13]);

    private End client;
    private End server;
    private long nowNs;

    /** Runs the real key exchange. */
    @Setup
    public void connect() throws GeneralSecurityException {
        KeyExchange initiator = new KeyExchange(newIdentity(), true);
        KeyExchange responder = new KeyExchange(newIdentity(), false);
        responder.read(initiator.write());
        initiator.read(responder.write());
        responder.read(initiator.write());
        client = new End(initiator.finish(), true);
        server = new End(responder.finish(), false);
    }

    /** Sends a message and gets it back: two packets, each written, sealed, opened, read and acknowledged. */
    @Benchmark
    public int linkRoundTrip() {
        return carry(server, client, carry(client, server, message)).capacity();
    }

    private DirectBuffer carry(End from, End to, DirectBuffer record) {
        from.out.release(from.outbound.delivered());
        from.out.append(record, record.capacity());
        from.link.flush(nowNs);
        nowNs += ONE_WAY_NS;
        to.link.onDatagram(from.wire.datagram, 0, from.wire.length, nowNs);
        DirectBuffer received = to.reader.peek(to.in);
        if (received == null) {
            throw new IllegalStateException("The link held a message back");
        }
        to.reader.release(to.in);
        return received;
    }

    private static Identity newIdentity() {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        return new Identity(key);
    }

    private static final class End {
        final Wire wire = new Wire();
        final StreamBuffer in = new StreamBuffer(STREAM_BYTES, 0);
        final StreamBuffer out = new StreamBuffer(STREAM_BYTES, 0);
        final Outbound outbound = new Outbound(STREAM, out, 0);
        final RecordReader reader = new RecordReader(Channel.MAX_BYTES);
        final Link link;

        End(PacketCipher cipher, boolean isClient) {
            link = new Link(
                    wire,
                    cipher,
                    new Link.Role(Lane.MAIN, isClient, 0),
                    Sideband.NONE,
                    new PacketBuffers(new Counters()),
                    0);
            link.send(StreamSlot.DATA, outbound);
            link.receive(StreamSlot.DATA, new Inbound(STREAM, in));
        }
    }

    /** Keeps the last datagram. */
    private static final class Wire implements Channel {
        final UnsafeBuffer datagram = new UnsafeBuffer(new byte[MAX_BYTES]);
        int length;

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public boolean send(DirectBuffer buffer, int offset, int bytes) {
            datagram.putBytes(0, buffer, offset, bytes);
            length = bytes;
            return true;
        }

        @Override
        public InetAddress address() {
            return InetAddress.getLoopbackAddress();
        }

        @Override
        public void admit() {}

        @Override
        public void close() {}
    }
}
