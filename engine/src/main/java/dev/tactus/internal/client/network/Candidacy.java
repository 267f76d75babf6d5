package dev.tactus.internal.client.network;

import dev.tactus.config.Settings;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.TakeoverOrder;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.HandoverDecoder;
import dev.tactus.internal.codec.InviteGrantDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.VolunteerEncoder;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.ReservedPort;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.KeyWrap;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Rivals;
import dev.tactus.internal.wire.Successors;
import dev.tactus.internal.wire.Texts;
import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A willing client's offer to succeed its host, and what that host has handed it for the purpose.
 *
 * <p>Without an invite, the client keeps its port and key however often it hosts. Those in the other half of a split
 * cannot hear of a new offer, and look for it where it was named to them.
 */
final class Candidacy {
    /** The right to claim the invite, and where. */
    record Grant(InviteKey key, String relayAddress, boolean relayOnly) {}

    private static final System.Logger LOG = System.getLogger(Candidacy.class.getName());
    private static final String LOOPBACK = "127.0.0.1";

    private final ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    private final byte[] grantKey = new byte[KeyWrap.KEY_BYTES];
    private final ClientPlatform platform;
    private final Settings clientSettings;
    private final Settings hosting;
    private @Nullable ReservedPort port;

    /** The port of the offer, also while this client's last server still has it, or 0. */
    private int offeredPort;

    /** Completes when that server has closed. */
    private CompletableFuture<Void> portFreed = CompletableFuture.completedFuture(null);

    private @Nullable Grant grant;
    private byte @Nullable [] handover;
    private byte[] privateKey = {};
    private String serverKey = "";
    private String bind = LOOPBACK;
    private boolean hasOffered;

    /** The connection on which the offer was last made. */
    private @Nullable ServerConnection offeredOn;

    Candidacy(ClientPlatform platform, Settings clientSettings, Settings hosting) {
        this.platform = platform;
        this.clientSettings = clientSettings;
        this.hosting = hosting;
    }

    /** The fingerprint that its server would have, or empty before the first offer. */
    String serverKey() {
        return serverKey;
    }

    /** Where the client would reach that server. */
    String ownHost() {
        boolean isWildcard = bind.matches("[0.:\\[\\]]+");
        return isWildcard ? LOOPBACK : bind.contains(":") && !bind.startsWith("[") ? "[" + bind + "]" : bind;
    }

    @Nullable
    Grant grant() {
        return grant;
    }

    /** Whether it has all that it takes to succeed a host with these successors. */
    boolean isEquipped(Successors successors) {
        return offeredPort != 0
                && handover != null
                && (grant != null || successors.invite().isEmpty());
    }

    /** Takes the offered port back if this client's last server has freed it, and returns whether it has the port. */
    boolean reclaimPort() {
        if (port == null && offeredPort != 0 && portFreed.isDone()) {
            bindPort(offeredPort);
        }
        return port != null;
    }

    /**
     * Makes the offer, once on each connection. Without a port there is no first offer. Later ones are made all the same,
     * since a host that has had one may hold this client's bundles back until it has sent a handover.
     */
    void offer(ServerConnection connection, boolean isExposed, boolean showsAddress) {
        boolean isPortLost = portFreed.isDone() && !reclaimPort();
        if (connection == offeredOn) {
            return;
        }
        offeredOn = connection;
        pieces.reset();
        platform.randomBytes(grantKey);
        if (isPortLost) {
            reserve(isExposed);
        }
        hasOffered |= offeredPort != 0;
        if (hasOffered) {
            ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
            int length = new VolunteerEncoder()
                    .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                    .port(showsAddress && !hosting.get(Settings.RELAY_ONLY) ? offeredPort : 0)
                    .serverKey(serverKey)
                    .putGrantKey(grantKey, 0, grantKey.length)
                    .limit();
            connection.send(new UnsafeBuffer(draft, 0, length));
        }
    }

    void onHandover(HandoverDecoder in) {
        MalformedException.require(offeredOn != null, "a handover that was not asked for");
        boolean isLast = in.last() == Flag.YES;
        byte[] piece = new byte[in.bytesLength()];
        MalformedException.require(
                pieces.size() + piece.length <= Protocol.HANDOVER_BYTES, "a handover that is too long");
        in.getBytes(piece, 0, piece.length);
        pieces.writeBytes(piece);
        if (isLast) {
            handover = pieces.toByteArray();
            pieces.reset();
        }
    }

    /** The client's own {@code relay.address} comes first, since the host's name for the relay may mean nothing here. */
    void onGrant(InviteGrantDecoder in) {
        boolean relayOnly = in.relayOnly() == Flag.YES
                || clientSettings.get(Settings.RELAY_ONLY)
                || hosting.get(Settings.RELAY_ONLY);
        String relay = Texts.receivedAddress(in.relay());
        byte[] bytes = new byte[in.grantLength()];
        in.getGrant(bytes, 0, bytes.length);
        grant = new Grant(
                InviteKey.fromGrant(KeyWrap.unwrap(grantKey, bytes)),
                clientSettings.get(Settings.RELAY_ADDRESS).orElse(relay),
                relayOnly);
    }

    /** The client has another host, and what the last one handed over is out of date. */
    void forget() {
        handover = null;
        grant = null;
    }

    /** Passes the port on in an order. With an invite, whose holders differ by key, a later offer is a new one. */
    TakeoverOrder order(Subscription from, Optional<HostRegistration> claim, Rivals rivals) {
        Optional<Grant> relay = claim.map(held -> grant);
        String boundTo = bind;
        TakeoverOrder order = new TakeoverOrder(
                from,
                Objects.requireNonNull(port),
                privateKey,
                serverKey,
                (int) platform.randomLong(),
                settings -> settings.with(Settings.BIND, boundTo)
                        .with(Settings.PASSWORD, clientSettings.get(Settings.PASSWORD))
                        .with(Settings.RELAY_ADDRESS, relay.map(Grant::relayAddress))
                        .with(
                                Settings.RELAY_ONLY,
                                relay.isPresent() && relay.get().relayOnly()),
                Objects.requireNonNull(handover),
                claim,
                rivals,
                rivals.entries().stream()
                        .map(Rivals.Entry::serverKey)
                        .collect(Collectors.toCollection(ConcurrentHashMap::newKeySet)),
                new CompletableFuture<>(),
                new AtomicInteger(),
                new CompletableFuture<>());
        port = null;
        if (claim.isPresent()) {
            offeredPort = 0;
        } else {
            portFreed = order.closed();
        }
        return order;
    }

    void close() {
        if (port != null) {
            port.close();
            port = null;
        }
    }

    private void reserve(boolean isExposed) {
        bind = hosting.isSet(Settings.BIND) ? hosting.get(Settings.BIND) : isExposed ? anyAddress() : LOOPBACK;
        privateKey = new byte[Protocol.KEY_BYTES];
        platform.randomBytes(privateKey);
        serverKey = new Identity(privateKey).fingerprint();
        // The port that was asked for may be the host's own, or that of another client on this machine.
        if (hosting.isSet(Settings.PORT) && hosting.get(Settings.PORT) != 0) {
            bindPort(hosting.get(Settings.PORT));
        }
        if (port == null) {
            bindPort(0);
        }
        offeredPort = port == null ? 0 : port.port();
    }

    private void bindPort(int wanted) {
        try {
            port = platform.reservePort(bind, wanted);
        } catch (UncheckedIOException e) {
            LOG.log(wanted == 0 ? Level.WARNING : Level.DEBUG, "This client has no port to host on: " + e.getMessage());
        }
    }

    private String anyAddress() {
        return platform.server().name().startsWith("[") ? "::" : "0.0.0.0";
    }
}
