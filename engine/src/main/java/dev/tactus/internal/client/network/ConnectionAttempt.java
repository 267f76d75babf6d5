package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One try at reaching the server: a new channel and its handshake. Once the keys are agreed, it holds the connection. */
final class ConnectionAttempt implements Receiver {
    /** Makes the connection once the keys are agreed. */
    interface Connector {
        ServerConnection connect(
                DialledServer contact,
                Channel channel,
                PacketCipher cipher,
                @Nullable PasswordProver prover,
                boolean showsToken,
                long nowNs);
    }

    /** A handshake that has not moved on for this long is started afresh. */
    private static final long HANDSHAKE_TIMEOUT_NS = 3_000_000_000L;

    /** A channel does not announce that it has opened, so a send that failed is tried again this soon. */
    private static final long OPEN_POLL_NS = 5_000_000;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Counters counters;
    private final ClientClock clock;
    private final ClientCredentials credentials;
    private final ServerTrust trust;
    private final DialledServer contact;
    private final Connector connector;
    private final HandshakeSteps steps;
    private final Channel channel;
    private @Nullable KeyExchange exchange;

    /** The handshake message that is repeated until the server answers. */
    private @Nullable DirectBuffer pending;

    private @Nullable ServerConnection connection;

    /** The key of the invite's holder when this attempt first knew of one. */
    private String holderKey = "";

    private long pendingDueNs;
    private long progressNs;
    private boolean closed;

    ConnectionAttempt(
            ClientPlatform platform,
            Mailbox mailbox,
            ClientClock clock,
            ClientCredentials credentials,
            ServerTrust trust,
            DialledServer contact,
            Connector connector,
            long nowNs) {
        counters = platform.counters();
        this.clock = clock;
        this.credentials = credentials;
        this.trust = trust;
        this.contact = contact;
        this.connector = connector;
        steps = new HandshakeSteps(
                platform,
                mailbox,
                this::onClosed,
                (cause, at) -> contact.leave(Reason.FAILED, "The key exchange failed: " + cause, at));
        progressNs = nowNs;
        channel = contact.remote().dial(Lane.MAIN, this);
        steps.run(() -> {
            KeyExchange started = credentials.startExchange();
            DirectBuffer first = HandshakeMessage.encode(1, started.write());
            return at -> {
                exchange = started;
                pending = first;
                progressNs = at;
            };
        });
    }

    @Nullable
    ServerConnection connection() {
        return connection;
    }

    /** Whether the server has stopped answering on this channel, or never did. */
    boolean isLost(long nowNs) {
        if (closed || connection == null || pending != null) {
            return closed || nowNs - progressNs > HANDSHAKE_TIMEOUT_NS;
        }
        return connection.isLost(nowNs);
    }

    /** Notes who holds the invite that was dialled, and returns whether that has changed during this attempt. */
    boolean isForOtherThan(String serverKey) {
        holderKey = holderKey.isEmpty() ? serverKey : holderKey;
        return !holderKey.equals(serverKey);
    }

    /** Sends what is due, and returns when to call again. */
    long service(long nowNs) {
        long dueNs = nowNs + Protocol.REPEAT_NS;
        if (pending != null) {
            if (nowNs >= pendingDueNs) {
                boolean sent = channel.send(pending, 0, pending.capacity());
                pendingDueNs = nowNs + (sent ? Protocol.REPEAT_NS : OPEN_POLL_NS);
            }
            dueNs = pendingDueNs;
        }
        return connection == null ? dueNs : Math.min(dueNs, connection.service(nowNs));
    }

    void close() {
        closed = true;
        steps.cancel();
        channel.close();
        if (connection != null) {
            connection.close();
        }
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long platformNs) {
        if (!Link.isPacket(header, buffer, offset, length)) {
            try {
                onHandshakeMessage(HandshakeMessage.decode(buffer, offset, length), clock.fromPlatform(platformNs));
            } catch (MalformedException | IndexOutOfBoundsException e) {
                counters.increment(Counter.MALFORMED);
            }
        } else if (connection != null
                && connection.onDatagram(buffer, offset, length, clock.fromPlatform(platformNs))) {
            pending = null;
        }
    }

    @Override
    public void onOtherProtocol(int version) {
        contact.end(
                Reason.WRONG_PROTOCOL,
                "The server speaks protocol version " + version + ", and this client speaks version " + Protocol.VERSION
                        + ".");
    }

    @Override
    public void onClosed(long platformNs) {
        close();
    }

    private void onHandshakeMessage(HandshakeMessage answer, long nowNs) {
        KeyExchange current = exchange;
        if (current == null) {
            return;
        }
        if (answer.protocol() != Protocol.VERSION) {
            onOtherProtocol(answer.protocol());
            return;
        }
        MalformedException.require(answer.step() == 2, "a client's greeting");
        progressNs = nowNs;
        exchange = null;
        pending = null;
        ServerTrust.Expectation expected = trust.expect(contact);
        if (contact.isInvite() && expected.pin().isEmpty()) {
            // A code pins its server, so there is no trust on first use.
            close();
            return;
        }
        steps.run(() -> {
            ClientCredentials.Result result = credentials.finishExchange(current, answer, expected.pin());
            return atNs -> onExchanged(result, expected, atNs);
        });
    }

    private void onExchanged(ClientCredentials.Result result, ServerTrust.Expectation expected, long nowNs) {
        if (result instanceof ClientCredentials.Refused refused) {
            contact.onKey(refused.serverKey());
            contact.end(Reason.WRONG_SERVER_KEY, "The server's key is " + refused.serverKey() + ", " + refused.why());
        } else if (result instanceof ClientCredentials.Agreed agreed) {
            contact.onKey(agreed.serverKey());
            trust.onAccepted(agreed.serverKey(), expected);
            pending = agreed.lastMessage();
            pendingDueNs = nowNs;
            progressNs = nowNs;
            PasswordProver prover = agreed.password()
                    .map(password -> new PasswordProver(trust, contact, steps, password))
                    .orElse(null);
            connection = connector.connect(contact, channel, agreed.cipher(), prover, !expected.isSuccessor(), nowNs);
        }
    }
}
