package dev.tactus.internal.cluster.replication;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.HandshakeSteps;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.KeyExchange;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.wire.Protocol;
import java.security.GeneralSecurityException;
import java.util.function.ObjLongConsumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The dialling side of a key exchange between two servers. It succeeds only if the other has this server's own key. */
final class ServerHandshake {
    private static final long OPEN_POLL_NS = 5_000_000;

    private final Identity identity;
    private final HandshakeSteps steps;
    private final ObjLongConsumer<PacketCipher> onAgreed;
    private final Runnable wake;
    private @Nullable KeyExchange exchange;
    private @Nullable DirectBuffer pending;
    private long pendingDueNs;

    ServerHandshake(ServerContext server, ObjLongConsumer<PacketCipher> onAgreed, Runnable onFailed, Runnable wake) {
        this.onAgreed = onAgreed;
        this.wake = wake;
        identity = server.identity();
        steps = new HandshakeSteps(server.platform(), server.mailbox(), nowNs -> onFailed.run());
        steps.run(() -> {
            KeyExchange started = new KeyExchange(identity, true);
            DirectBuffer first = HandshakeMessage.encode(1, started.write());
            return nowNs -> {
                exchange = started;
                repeat(first);
            };
        });
    }

    /** Takes a datagram that came before there were keys. It throws if that is malformed. */
    void onDatagram(DirectBuffer buffer, int offset, int length) {
        HandshakeMessage answer = HandshakeMessage.decode(buffer, offset, length);
        KeyExchange current = exchange;
        if (current == null || answer.step() != 2) {
            return;
        }
        exchange = null;
        pending = null;
        steps.run(() -> {
            current.read(answer.noise());
            if (!current.peerFingerprint().equals(identity.fingerprint())) {
                throw new GeneralSecurityException("The other server has another key");
            }
            DirectBuffer last = HandshakeMessage.encode(3, current.write());
            PacketCipher cipher = current.finish();
            return nowNs -> {
                repeat(last);
                onAgreed.accept(cipher, nowNs);
            };
        });
    }

    /** Repeats the last message if that is due, and returns when to call again. */
    long service(Channel channel, long nowNs) {
        if (pending != null && nowNs >= pendingDueNs) {
            pendingDueNs = nowNs + (channel.send(pending, 0, pending.capacity()) ? Protocol.REPEAT_NS : OPEN_POLL_NS);
        }
        return pending == null ? nowNs + Protocol.REPEAT_NS : pendingDueNs;
    }

    void cancel() {
        steps.cancel();
    }

    private void repeat(DirectBuffer message) {
        pending = message;
        pendingDueNs = 0;
        wake.run();
    }
}
