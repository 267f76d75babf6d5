package dev.tactus.internal.migration;

import dev.tactus.config.Settings;
import dev.tactus.internal.codec.HandoverEncoder;
import dev.tactus.internal.codec.InviteGrantEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.RejoinEncoder;
import dev.tactus.internal.codec.VolunteerDecoder;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.secure.KeyWrap;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Successors;
import dev.tactus.internal.wire.Texts;
import java.net.InetAddress;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Keeps one client of a host told of the successors and, if it is among them, of what it needs to take over. */
final class FollowerFeed {
    private static final int PIECE_BYTES = 4096;

    /** A grant lasts a day. */
    private static final long GRANT_RENEWAL_NS = 3_600_000_000_000L;

    private static final byte[] NOTHING = {};

    private final MutableDirectBuffer draft = new ExpandableArrayBuffer();
    private final byte[] grantKey = new byte[KeyWrap.KEY_BYTES];
    private final ClientSession client;
    private final Settings settings;
    private final Platform platform;
    private String serverKey = "";
    private String address = "";
    private boolean isLocal;
    private boolean wasInvited;
    private boolean isEquipped;
    private long grantId;

    /** The version of the members in the oldest handover with which it could take over. */
    private long knownVersion = Long.MAX_VALUE;

    // What the current connection has been sent.
    private @Nullable Successors told;
    private boolean hasOffered;
    private byte[] handover = NOTHING;
    private long awaitedPosition;
    private long handoverVersion;
    private int handedBytes;
    private byte @Nullable [] unsentGrant;
    private long grantDueNs;

    FollowerFeed(ClientSession client, Settings settings, Platform platform) {
        this.settings = settings;
        this.platform = platform;
        this.client = client;
    }

    /** The address of a port on this client's machine. It is empty if the port is 0, or the client came by the invite. */
    String addressOf(int port) {
        InetAddress host = client.address();
        if (host == null || port == 0 || isInvited()) {
            return "";
        }
        String text = host.getHostAddress().replaceFirst("%.*", "");
        return (text.contains(":") ? "[" + text + "]" : text) + ":" + port;
    }

    /** The client has a new connection, on which it is told everything again. */
    void onConnected() {
        told = null;
        hasOffered = false;
        handover = NOTHING;
        handedBytes = 0;
        awaitedPosition = 0;
        grantDueNs = 0;
    }

    void onVolunteer(VolunteerDecoder offer) {
        MalformedException.require(!hasOffered, "a second offer to host");
        int port = offer.port();
        serverKey = Texts.receivedFingerprint(offer.serverKey());
        MalformedException.require(offer.grantKeyLength() == grantKey.length, "a key of the wrong size");
        offer.getGrantKey(grantKey, 0, grantKey.length);
        address = addressOf(port);
        isLocal = Successors.isLoopback(address);
        hasOffered = true;
    }

    /** Whether it is willing, and the others would find it. */
    boolean canSucceed(boolean hasInvite) {
        return !serverKey.isEmpty() && (hasInvite || !address.isEmpty());
    }

    /** Whether it has had a whole handover. */
    boolean isEquipped() {
        return isEquipped;
    }

    /** Whether it has had any part of a handover. */
    boolean hasBeenChosen() {
        return knownVersion != Long.MAX_VALUE;
    }

    /** Lower is better. A client on the host's machine is likely to go down with it. */
    int drawbacks(long nowNs) {
        return (client.isLinkUp(nowNs) && client.isCaughtUp() ? 0 : 4)
                + (isLocal ? 2 : 0)
                + (client.isSpectator() ? 1 : 0);
    }

    /** This successor as another client is told of it. No address passes to or from a guest who came by the invite. */
    Successors.Entry entryFor(FollowerFeed reader) {
        return new Successors.Entry(reader.isInvited() ? "" : address, serverKey);
    }

    /** Returns true if it is time for a new grant, which the caller then has made. */
    boolean takeGrantTurn(long nowNs) {
        boolean isDue = hasOffered && nowNs >= grantDueNs;
        grantDueNs = isDue ? nowNs + GRANT_RENEWAL_NS : grantDueNs;
        return isDue;
    }

    /** The id of all grants that this client gets. */
    long grantId() {
        if (grantId == 0) {
            grantId = platform.randomLong() | 1;
        }
        return grantId;
    }

    void setGrant(byte[] grant) {
        unsentGrant = grant;
    }

    /**
     * Sends a successor the next of what it lacks. It waits for the last to be acknowledged, and sends less while other
     * messages are under way. That leaves room in the control stream for the session's own messages.
     *
     * @param version that of the members in the newest handover
     * @param isLast whether the room is closing, so that it cannot wait
     */
    @SuppressWarnings("ReferenceEquality") // Each handover is encoded once.
    void equip(byte[] newest, long version, boolean isLast) {
        if (!hasOffered || !(isLast || hasAnswered())) {
            return;
        }
        handoverVersion = handover == newest ? version : handoverVersion;
        if (handover != NOTHING && handedBytes == handover.length && hasAnswered()) {
            knownVersion = handoverVersion;
        }
        if (unsentGrant != null && sendAndAwait(encodeGrant(unsentGrant))) {
            unsentGrant = null;
        }
        if (handedBytes == handover.length && handover != newest) {
            handover = newest;
            handoverVersion = version;
            knownVersion = isEquipped ? knownVersion : version;
            handedBytes = 0;
        }
        Connection connection = client.connection();
        int most = isLast || (connection != null && connection.control().isDelivered()) ? 4 : 1;
        for (int pieces = 0; pieces < most && handedBytes < handover.length; pieces++) {
            int length = Math.min(PIECE_BYTES, handover.length - handedBytes);
            boolean isWhole = handedBytes + length == handover.length;
            HandoverEncoder piece = new HandoverEncoder()
                    .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                    .last(HostRules.flag(isWhole))
                    .putBytes(handover, handedBytes, length);
            if (sendAndAwait(piece.limit())) {
                handedBytes += length;
                isEquipped |= isWhole;
            }
        }
    }

    /** Keeps the bundles from running ahead of the handover, unless nobody is to take the match over. */
    void holdBundles(boolean isNeeded) {
        client.setKnownVersion(isNeeded ? knownVersion : Long.MAX_VALUE);
    }

    /** Whether all of the handover with this version is on its way, ahead of any later control message. */
    boolean hasBeenSent(long version) {
        return handedBytes > 0 && handedBytes == handover.length && handoverVersion == version;
    }

    /** Whether it has yet to acknowledge the members of this version. */
    boolean lacks(long version) {
        return knownVersion < version;
    }

    /** Whether {@link #equip} would get further now. */
    boolean hasAnswered() {
        Connection connection = client.connection();
        return hasOffered && connection != null && connection.control().deliveredPosition() >= awaitedPosition;
    }

    void tell(Successors successors) {
        if (!successors.equals(told) && client.send(draft, successors.encode(draft))) {
            told = successors;
        }
    }

    void tellToRejoin(boolean isSameMatch, boolean hasGuests) {
        client.send(
                draft,
                new RejoinEncoder()
                        .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                        .sameMatch(HostRules.flag(isSameMatch))
                        .hasGuests(HostRules.flag(hasGuests))
                        .limit());
    }

    /** Only these messages are waited for. Others, such as a lobby's, may keep the stream from ever being empty. */
    private boolean sendAndAwait(int length) {
        Connection connection = client.connection();
        if (connection == null || !client.send(draft, length)) {
            return false;
        }
        awaitedPosition = connection.control().sentPosition();
        return true;
    }

    /** It stays so if the guest reconnects directly, as it does while the relay is away. */
    private boolean isInvited() {
        Connection connection = client.connection();
        wasInvited |= connection != null && connection.channel().isInvited();
        return connection == null || wasInvited;
    }

    private int encodeGrant(byte[] secret) {
        byte[] grant = KeyWrap.wrap(grantKey, secret, platform::randomBytes);
        return new InviteGrantEncoder()
                .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                .relayOnly(HostRules.flag(settings.get(Settings.RELAY_ONLY)))
                .relay(settings.get(Settings.RELAY_ADDRESS).orElseThrow())
                .putGrant(grant, 0, grant.length)
                .limit();
    }
}
