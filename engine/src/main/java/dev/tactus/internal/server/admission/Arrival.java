package dev.tactus.internal.server.admission;

import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.secure.Greeting;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.seat.Connection;
import dev.tactus.internal.server.seat.Switchboard;
import dev.tactus.internal.server.seat.Visitor;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The server's side of a main channel's handshake. Once the keys are agreed it passes everything to a connection. */
public final class Arrival extends Visitor {

    /** The login follows the last handshake message at once, and would be lost while that one is worked on. */
    private static final int EARLY_PACKETS = 8;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final List<DirectBuffer> early = new ArrayList<>();
    private final Context context;
    private final Door door;
    private final HandshakeSteps steps;

    private @Nullable Greeting opening;
    private @Nullable KeyExchange exchange;
    private @Nullable DirectBuffer answer;
    private @Nullable Connection connection;
    private boolean answerOwed;
    private int stepsTaken;
    private boolean closed;

    public Arrival(Context context, Switchboard switchboard, Door door, Channel channel, long nowNs) {
        super(context, switchboard, channel, nowNs);
        this.context = context;
        steps = new HandshakeSteps(context.platform(), context.mailbox(), this::onClosed);
        this.door = door;
    }

    @Override
    protected void receive(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!Link.isPacket(header, buffer, offset, length)) {
            try {
                onGreeting(Greeting.decode(buffer, offset, length));
            } catch (MalformedException | IndexOutOfBoundsException e) {
                context.count(Counter.MALFORMED);
            }
        } else if (connection != null) {
            connection.onDatagram(buffer, offset, length, nowNs);
        } else if (early.size() < EARLY_PACKETS && length <= Channel.MAX_BYTES) {
            byte[] copy = new byte[length];
            buffer.getBytes(offset, copy);
            early.add(new UnsafeBuffer(copy));
        }
    }

    @Override
    protected long service(long nowNs) {
        if (connection != null) {
            return connection.service(nowNs);
        }
        if (nowNs >= expiryNs || switchboard.isShut()) {
            close();
        } else if (channel.isOpen()) {
            // Only now is the address proven, so a forged one costs no key exchange.
            Greeting first = opening;
            opening = null;
            if (first != null && door.allowsHandshake(channel.address(), nowNs)) {
                open(first);
            }
            if (answerOwed && answer != null) {
                answerOwed = !channel.send(answer, 0, answer.capacity());
            }
        }
        return nowNs + (opening != null || answerOwed ? Protocol.REPEAT_NS / 20 : Protocol.REPEAT_NS);
    }

    @Override
    protected void close() {
        closed = true;
        steps.cancel();
        channel.close();
        if (connection != null) {
            connection.close();
        }
    }

    @Override
    protected boolean isClosed() {
        return connection == null ? closed : connection.isClosed();
    }

    private void onGreeting(Greeting greeting) {
        KeyExchange current = exchange;
        if (greeting.step() == 3) {
            if (current != null && stepsTaken == 1) {
                finish(current, greeting);
            }
        } else if (greeting.step() == 2) {
            context.count(Counter.MALFORMED);
        } else if (answer != null) {
            answerOwed = stepsTaken <= 1;
        } else if (stepsTaken == 0 && greeting.protocol() == Protocol.VERSION) {
            opening = greeting;
        } else if (stepsTaken == 0) {
            context.count(Counter.REFUSALS);
            answer = new UnsafeBuffer(Greeting.hello(Protocol.VERSION));
            answerOwed = true;
        }
    }

    private void open(Greeting first) {
        stepsTaken++;
        steps.run(() -> {
            KeyExchange started = new KeyExchange(context.identity(), false);
            started.read(first.noise());
            DirectBuffer second = Greeting.encode(2, started.write());
            return nowNs -> {
                exchange = started;
                answer = second;
                answerOwed = true;
                wake();
            };
        });
    }

    private void finish(KeyExchange current, Greeting third) {
        stepsTaken++;
        InetAddress address = channel.address();
        steps.run(() -> {
            current.read(third.noise());
            Credentials credentials =
                    new Credentials(context, door, steps, address, current.peerFingerprint(), current.handshakeHash());
            PacketCipher cipher = current.finish();
            return nowNs -> connect(credentials, cipher, nowNs);
        });
    }

    private void connect(Credentials credentials, PacketCipher cipher, long nowNs) {
        Connection made = new Connection(context, credentials, this, cipher, nowNs);
        connection = made;
        early.forEach(packet -> made.onDatagram(packet, 0, packet.capacity(), nowNs));
        early.clear();
        wake();
    }
}
