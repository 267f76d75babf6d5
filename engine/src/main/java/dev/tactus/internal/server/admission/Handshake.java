package dev.tactus.internal.server.admission;

import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The server's side of a key exchange. Once the keys are agreed, it passes the channel to a {@link Connection}. */
public final class Handshake implements ChannelTable.Handler {
    /** What all handshakes of a server share. */
    public record Parts(
            Platform platform,
            Mailbox mailbox,
            Identity identity,
            Optional<String> password,
            HandshakeLimit limit,
            AdmissionControl admission,
            LinkFactory links,
            LoginHooks hooks) {}

    /**
     * How many packets are kept while a worker processes the last handshake message. The client sends its login right
     * behind that message, so the login would otherwise be dropped.
     */
    private static final int EARLY_PACKETS = 8;

    private record EarlyPacket(DirectBuffer bytes, long position) {}

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final List<EarlyPacket> early = new ArrayList<>();
    private final ChannelTable.Entry entry;
    private final Channel channel;
    private final Parts parts;
    private final HandshakeSteps steps;

    private @Nullable HandshakeMessage opening;
    private @Nullable KeyExchange exchange;
    private @Nullable DirectBuffer answer;
    private boolean answerOwed;
    private int stepsTaken;
    private boolean closed;

    public Handshake(ChannelTable.Entry entry, Parts parts) {
        this.entry = entry;
        this.parts = parts;
        channel = entry.channel();
        steps = new HandshakeSteps(parts.platform(), parts.mailbox(), entry::onClosed);
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!Link.isPacket(header, buffer, offset, length)) {
            try {
                onGreeting(HandshakeMessage.decode(buffer, offset, length));
            } catch (MalformedException | IndexOutOfBoundsException e) {
                count(Counter.MALFORMED);
            }
        } else if (early.size() < EARLY_PACKETS && length <= Channel.MAX_BYTES) {
            byte[] copy = new byte[length];
            buffer.getBytes(offset, copy);
            early.add(new EarlyPacket(new UnsafeBuffer(copy), channel.arrivalPosition()));
        }
    }

    @Override
    public long service(long nowNs) {
        if (nowNs >= entry.expiryNs() || entry.isShuttingDown()) {
            close();
        } else if (channel.isOpen()) {
            // Only now is the address proven, so a forged one costs no key exchange.
            HandshakeMessage first = opening;
            opening = null;
            if (first != null && parts.limit().allows(channel.address(), nowNs)) {
                open(first);
            }
            if (answerOwed && answer != null) {
                answerOwed = !channel.send(answer, 0, answer.capacity());
            }
        }
        return nowNs + (opening != null || answerOwed ? Protocol.REPEAT_NS / 20 : Protocol.REPEAT_NS);
    }

    @Override
    public void close() {
        closed = true;
        steps.cancel();
        channel.close();
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    private void onGreeting(HandshakeMessage greeting) {
        KeyExchange current = exchange;
        if (greeting.step() == 3) {
            if (current != null && stepsTaken == 1) {
                finish(current, greeting);
            }
        } else if (greeting.step() == 2) {
            count(Counter.MALFORMED);
        } else if (answer != null) {
            answerOwed = stepsTaken <= 1;
        } else if (stepsTaken == 0 && greeting.protocol() == Protocol.VERSION) {
            opening = greeting;
        } else if (stepsTaken == 0) {
            count(Counter.REFUSALS);
            answer = new UnsafeBuffer(HandshakeMessage.hello(Protocol.VERSION));
            answerOwed = true;
        }
    }

    private void open(HandshakeMessage first) {
        stepsTaken++;
        steps.run(() -> {
            KeyExchange started = new KeyExchange(parts.identity(), false);
            started.read(first.noise());
            DirectBuffer second = HandshakeMessage.encode(2, started.write());
            return nowNs -> {
                exchange = started;
                answer = second;
                answerOwed = true;
                entry.wake();
            };
        });
    }

    private void finish(KeyExchange current, HandshakeMessage third) {
        stepsTaken++;
        InetAddress address = channel.address();
        steps.run(() -> {
            current.read(third.noise());
            Authenticator authenticator = new Authenticator(
                    parts.platform(),
                    parts.password(),
                    parts.admission(),
                    steps,
                    address,
                    current.peerFingerprint(),
                    current.handshakeHash());
            boolean isPeer = current.peerFingerprint().equals(parts.identity().fingerprint());
            PacketCipher cipher = current.finish();
            return nowNs -> {
                ChannelTable.Handler peer = isPeer ? parts.hooks().onPeer(entry, cipher, nowNs) : null;
                if (peer == null) {
                    connect(authenticator, cipher, nowNs);
                } else {
                    entry.setHandler(peer);
                    entry.wake();
                }
            };
        });
    }

    private void connect(Authenticator authenticator, PacketCipher cipher, long nowNs) {
        Connection connection = new Connection(
                entry, cipher, authenticator, parts.links(), parts.platform().counters(), nowNs);
        entry.setHandler(connection);
        early.forEach(packet -> connection.link().onEarlyDatagram(packet.bytes(), packet.position(), nowNs));
        entry.wake();
    }

    private void count(Counter counter) {
        parts.platform().counters().increment(counter);
    }
}
