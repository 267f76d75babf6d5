package dev.tactus.internal.path;

import dev.tactus.config.Settings;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.InviteHolder;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.wire.Successors;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A guest's place at the relay for one invite code, and the paths of its channels. Only the network thread uses it, except
 * that any thread may ask for its {@link #problem} and whether it {@link #isRelayed}.
 */
public final class GuestPaths {
    /** The paths of the open main channels, oldest first. */
    private final List<GuestPath> paths = new ArrayList<>();

    private final RelayDriver<GuestAllocation> relay;
    private final GuestSocket socket;
    private final DatagramHandler channels;
    private final Runnable stopListening;
    private final boolean isRelayOnly;

    /** The path of the newest main channel that has had a key, even if that has closed. */
    private @Nullable GuestPath current;

    private volatile boolean isRelayed = true;
    private long deadlineNs;

    /**
     * Touches the network only in {@link #work}.
     *
     * @param channels takes the frames that come through the relay
     */
    public GuestPaths(Platform platform, Settings settings, InviteCode code, DatagramHandler channels) {
        this.channels = channels;
        isRelayOnly = settings.get(Settings.RELAY_ONLY);
        relay = new RelayDriver<>(
                platform,
                settings.get(Settings.RELAY_ADDRESS).orElseThrow(),
                port -> new GuestAllocation(port, code, isRelayOnly),
                this::onForwarded);
        socket = new GuestSocket(platform, relay);
        stopListening = platform.socket().listen(ExtensionFrame.PATH, this::onPathMessage);
        deadlineNs = platform.nowNs();
    }

    /**
     * The invite code in what a player gave as the server, or empty if that is meant as an address.
     *
     * @throws IllegalArgumentException if the code is mistyped, or there is no relay to use it at
     */
    public static Optional<InviteCode> codeIn(String addressOrCode, Settings settings) {
        if (settings.get(Settings.RELAY_ADDRESS).isPresent()) {
            return InviteCode.find(addressOrCode);
        }
        if (InviteCode.isValid(addressOrCode)) {
            throw new IllegalArgumentException("An invite code needs a relay. Set relay.address to the host's relay.");
        }
        return Optional.empty();
    }

    /**
     * Checks what a player gave as the server against {@code relay.only}. A host could otherwise learn a guest's address by
     * handing out its own in place of a code.
     *
     * @throws IllegalArgumentException if joining there would show this machine's address, or as {@link #codeIn}
     */
    public static void requireHidden(String addressOrCode, Settings settings) {
        if (settings.get(Settings.RELAY_ONLY)
                && codeIn(addressOrCode, settings).isEmpty()
                && !Successors.isLoopback(addressOrCode.strip())) {
            throw new IllegalArgumentException(
                    "With relay.only, another machine is joined only by its invite code. Joining by address would show it yours.");
        }
    }

    /**
     * The path for a new channel. A main channel starts through the relay, which knows who holds the invite now. Only
     * while the relay is silent does it go where the last one went.
     */
    public GuestPath open(Lane lane) {
        if (lane == Lane.BULK && current != null) {
            return current;
        }
        boolean isRelayAway = !relay.end().isAnswering(socket.platform.nowNs());
        GuestPath path = new GuestPath(socket, isRelayOnly, isRelayAway && current != null ? current.direct() : null);
        if (lane == Lane.MAIN) {
            paths.add(path);
        }
        return path;
    }

    /** Does whatever is due. It must also be called after the socket has delivered datagrams. */
    public void work(long nowNs) {
        relay.work(nowNs);
        deadlineNs = relay.deadlineNs();
        paths.removeIf(GuestPath::isClosed);
        for (int i = 0; i < paths.size(); i++) {
            GuestPath path = paths.get(i);
            deadlineNs = Agent.earlier(deadlineNs, path.work(nowNs));
            current = path.isSecured() ? path : current;
        }
        isRelayed = current == null || current.direct() == null;
    }

    /** When {@link #work} is next due. */
    public long deadlineNs() {
        return deadlineNs;
    }

    /** As {@link dev.tactus.internal.platform.RemoteServer#problem}, for the relay's part. */
    public String problem() {
        return relay.problem();
    }

    /** Whether the newest main channel goes through the relay. */
    public boolean isRelayed() {
        return isRelayed;
    }

    /** As {@link dev.tactus.internal.platform.RemoteServer#holder}. */
    public Optional<InviteHolder> holder() {
        return relay.end()
                .serverFingerprint()
                .map(key -> new InviteHolder(key, relay.end().generation()));
    }

    /** As {@link dev.tactus.internal.platform.RemoteServer#isRefused}. */
    public boolean isRefused() {
        return relay.end().state() == RelayEnd.State.REFUSED;
    }

    /** Gives up the place at the relay. */
    public void close() {
        relay.end().release();
        relay.detach();
        stopListening.run();
    }

    private boolean onForwarded(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
        return ExtensionFrame.of(datagram, offset, length) == ExtensionFrame.PATH
                ? onPathMessage(datagram, offset, length, null, nowNs)
                : channels.onDatagram(datagram, offset, length, source, nowNs);
    }

    private boolean onPathMessage(
            DirectBuffer datagram, int offset, int length, @Nullable InetSocketAddress source, long nowNs) {
        for (int i = 0; i < paths.size() && PathMessages.hasValidLength(length); i++) {
            if (paths.get(i).onDatagram(datagram, offset, length, source, nowNs)) {
                return true;
            }
        }
        return false;
    }
}
