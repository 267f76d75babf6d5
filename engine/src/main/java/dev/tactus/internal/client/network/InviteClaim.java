package dev.tactus.internal.client.network;

import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relay.RelayPort;
import dev.tactus.internal.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A successor's claim on its host's invite, made from the client's socket before any server is started. */
final class InviteClaim implements RelayPort {
    private final Platform platform;
    private final AddressLookup lookup;
    private final HostRegistration registration;
    private final Runnable stopListening;
    private @Nullable InetSocketAddress relay;

    /** Tells this claim's datagrams from those of the client's place as a guest, on the same socket. */
    private long token;

    /** It throws {@link IllegalArgumentException} if the relay's address is malformed. */
    InviteClaim(Platform platform, String relayAddress, InviteKey key, String serverKey, boolean relayOnly) {
        this.platform = platform;
        lookup = platform.socket().lookUp(relayAddress);
        lookup.refresh(platform::wakeAgent);
        registration = HostRegistration.ofSuccessor(this, key, serverKey, relayOnly);
        stopListening = platform.socket().listen(ExtensionFrame.RELAY, (buffer, offset, length, source, nowNs) -> {
            boolean isOwn = RelayDatagram.check(buffer, offset, length) != RelayDatagram.MALFORMED
                    && RelayDatagram.token(buffer, offset) == token;
            registration.onDatagram(buffer, offset, length, nowNs);
            return isOwn;
        });
    }

    HostRegistration registration() {
        return registration;
    }

    /** Sends what is due, and returns how long until it has to be called again. */
    long work() {
        relay = relay == null ? lookup.next() : relay;
        long platformNs = platform.nowNs();
        return relay == null ? Protocol.REPEAT_NS : registration.work(platformNs) - platformNs;
    }

    /** Leaves the registration to the server that goes on with it. */
    void passOn() {
        stopListening.run();
    }

    /** Gives the invite up, in case the relay has granted it. */
    void release() {
        stopListening.run();
        registration.release();
    }

    @Override
    public void send(DirectBuffer buffer, int offset, int length) {
        token = RelayDatagram.token(buffer, offset);
        if (relay != null) {
            platform.socket().send(buffer, offset, length, relay);
        }
    }

    @Override
    public long randomLong() {
        return platform.randomLong();
    }

    @Override
    public Executor keyWork() {
        return platform.handshakeWork();
    }
}
