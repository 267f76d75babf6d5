package dev.tactus.internal.client;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.secure.PasswordExchange;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One try at reaching the server: a new channel and its handshake. Once the keys are agreed, an uplink takes over. */
final class Approach implements Receiver {

    /** A handshake that has not moved on for this long is started afresh. */
    private static final long PATIENCE_NS = 3_000_000_000L;

    /** Nothing announces that a channel has opened. */
    private static final long OPEN_POLL_NS = 5_000_000;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Context context;
    private final ClientAgent agent;
    private final HandshakeSteps steps;
    private final Channel channel;
    private @Nullable KeyExchange exchange;
    private @Nullable DirectBuffer greeting;
    private @Nullable Uplink uplink;
    private long greetingDueNs;
    private long movedNs;
    private boolean closed;

    Approach(Context context, ClientAgent agent, long nowNs) {
        this.context = context;
        steps = new HandshakeSteps(
                context.platform(),
                context.mailbox(),
                this::onClosed,
                (cause, at) -> agent.leave(Reason.FAILED, "The key exchange failed: " + cause, at));
        this.agent = agent;
        movedNs = nowNs;
        channel = context.platform().dial(Lane.MAIN, this);
        steps.run(() -> {
            KeyExchange started = new KeyExchange(context.identity(), true);
            DirectBuffer first = HandshakeMessage.encode(1, started.write());
            return at -> {
                exchange = started;
                greeting = first;
                movedNs = at;
            };
        });
    }

    @Nullable
    Uplink uplink() {
        return uplink;
    }

    /** Whether the server has stopped answering on this channel, or never did. */
    boolean isLost(long nowNs) {
        if (closed || uplink == null || greeting != null) {
            return closed || nowNs - movedNs > PATIENCE_NS;
        }
        return uplink.isLost(nowNs);
    }

    /** Sends what is due, and returns when to call again. */
    long service(long nowNs) {
        long dueNs = nowNs + Protocol.REPEAT_NS;
        if (greeting != null) {
            if (nowNs >= greetingDueNs) {
                boolean sent = channel.send(greeting, 0, greeting.capacity());
                greetingDueNs = nowNs + (sent ? Protocol.REPEAT_NS : OPEN_POLL_NS);
            }
            dueNs = greetingDueNs;
        }
        return uplink == null ? dueNs : Math.min(dueNs, uplink.service(nowNs));
    }

    void close() {
        closed = true;
        steps.cancel();
        channel.close();
        if (uplink != null) {
            uplink.close();
        }
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long platformNs) {
        if (!Link.isPacket(header, buffer, offset, length)) {
            try {
                onGreeting(HandshakeMessage.decode(buffer, offset, length), platformNs - context.zeroNs());
            } catch (MalformedException | IndexOutOfBoundsException e) {
                context.count(Counter.MALFORMED);
            }
        } else if (uplink != null && uplink.onDatagram(buffer, offset, length, platformNs - context.zeroNs())) {
            greeting = null;
        }
    }

    @Override
    public void onClosed(long platformNs) {
        close();
    }

    private void onGreeting(HandshakeMessage answer, long nowNs) {
        KeyExchange current = exchange;
        if (current == null) {
            return;
        }
        if (answer.protocol() != Protocol.VERSION) {
            agent.end(
                    Reason.WRONG_PROTOCOL,
                    "The server speaks protocol version " + answer.protocol() + ", and this client speaks version "
                            + Protocol.VERSION + ".");
            return;
        }
        MalformedException.require(answer.step() == 2, "a client's greeting");
        movedNs = nowNs;
        exchange = null;
        greeting = null;
        Optional<String> pin = agent.pin();
        steps.run(() -> finish(current, answer, pin));
    }

    /** The server's key is checked before anything about this client, its key included, has gone out. */
    private LongConsumer finish(KeyExchange current, HandshakeMessage second, Optional<String> pin)
            throws GeneralSecurityException {
        current.read(second.noise());
        String fingerprint = current.peerFingerprint();
        if (pin.isPresent() && !pin.get().equals(fingerprint)) {
            context.count(Counter.WRONG_SERVER_KEYS);
            return refuseServer(fingerprint, "and this client expects " + pin.get() + ".");
        }
        if (pin.isEmpty()
                && context.options().token().length > 0
                && !context.platform().isInMemory()) {
            return refuseServer(
                    fingerprint,
                    "and a token goes only to a pinned server. Set server.fingerprint to the key that the server's"
                            + " host gives you, from Server.fingerprint() or the output of tactus serve.");
        }
        DirectBuffer third = HandshakeMessage.encode(3, current.write());
        PasswordProver prover = context.get(Settings.PASSWORD)
                .map(password ->
                        new PasswordExchange(password, current.handshakeHash(), context.platform()::randomBytes))
                .map(passwords -> new PasswordProver(agent, steps, passwords))
                .orElse(null);
        PacketCipher cipher = current.finish();
        return nowNs -> {
            agent.onServerKey(fingerprint);
            agent.pin(fingerprint);
            greeting = third;
            greetingDueNs = nowNs;
            movedNs = nowNs;
            uplink = new Uplink(context, agent, channel, cipher, prover, nowNs);
        };
    }

    private LongConsumer refuseServer(String fingerprint, String why) {
        return nowNs -> {
            agent.onServerKey(fingerprint);
            agent.end(Reason.WRONG_SERVER_KEY, "The server's key is " + fingerprint + ", " + why);
        };
    }
}
