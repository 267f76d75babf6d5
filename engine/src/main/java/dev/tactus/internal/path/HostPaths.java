package dev.tactus.internal.path;

import dev.tactus.config.Settings;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.RelayedAddress;
import dev.tactus.internal.platform.ServerPaths;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.relay.ForwardHeader;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayPort;
import dev.tactus.internal.secure.Identity;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A server's registration at a relay, and the guests who come through it. Only the network thread uses it, except that
 * any thread may ask for its {@link #code} and its {@link #problem}.
 */
public final class HostPaths implements ServerPaths {
    private static final System.Logger LOG = System.getLogger(HostPaths.class.getName());

    /** A problem with the relay is reported once it has lasted this long. */
    private static final long WARNING_NS = 2_000_000_000L;

    /** The guests' addresses are kept only to save allocating them, and are forgotten at this number. */
    private static final int CACHED_GUESTS = 8192;

    private final Long2ObjectHashMap<Guest> guests = new Long2ObjectHashMap<>();
    private final UnsafeBuffer forwarded = new UnsafeBuffer(new byte[ExtensionFrame.MAX_BYTES]);
    private final String relayAddress;
    private final RelayDriver<HostRegistration> relay;
    private final PunchResponder punching;
    private final boolean isRelayOnly;
    private final Consumer<String> onCode;
    private volatile Optional<InviteCode> code = Optional.empty();
    private volatile Optional<String> problem = Optional.empty();
    private @Nullable Gate gate;
    private boolean isStarted;
    private long fineNs;

    private HostPaths(
            ServerPlatform platform,
            Settings settings,
            Function<RelayPort, HostRegistration> registration,
            Consumer<String> onCode) {
        this.onCode = onCode;
        relayAddress = settings.get(Settings.RELAY_ADDRESS).orElseThrow();
        isRelayOnly = settings.get(Settings.RELAY_ONLY);
        relay = new RelayDriver<>(platform, relayAddress, registration, this::onForwarded);
        punching = new PunchResponder(platform, relay);
    }

    /** Registers a server's own invite, if it has a {@code relay.address}. Otherwise as {@link #start}. */
    public static Optional<HostPaths> ofOwner(
            ServerPlatform platform, Identity server, String gameId, Settings settings, Consumer<String> onCode) {
        // An offline server has no port.
        if (settings.get(Settings.RELAY_ADDRESS).isEmpty() || platform.port() == 0) {
            return Optional.empty();
        }
        Function<RelayPort, HostRegistration> registration = port -> HostRegistration.ofOwner(
                port,
                server,
                gameId,
                worldOf(settings),
                settings.get(Settings.RELAY_SECRET).orElse(""),
                settings.get(Settings.RELAY_ONLY));
        return Optional.of(start(platform, settings, registration, onCode));
    }

    /** What tells one machine's servers of a game apart, whether they run together or in turn. */
    private static String worldOf(Settings settings) {
        return settings.get(Settings.PORT) + " "
                + settings.get(Settings.SAVE_FILE)
                        .map(file -> file.toAbsolutePath().normalize().toString())
                        .orElse("");
    }

    /**
     * Makes a platform that has not started yet keep this registration at the {@code relay.address}, until it closes.
     *
     * @param onCode is given the code on the network thread, when the relay grants it
     */
    public static HostPaths start(
            ServerPlatform platform,
            Settings settings,
            Function<RelayPort, HostRegistration> registration,
            Consumer<String> onCode) {
        HostPaths paths = new HostPaths(platform, settings, registration, onCode);
        platform.usePaths(paths);
        return paths;
    }

    /** The invite code, from when the relay has granted it until it is lost. */
    public Optional<String> code() {
        return code.map(InviteCode::toString);
    }

    /** What has kept guests from coming through the relay for some seconds, as a sentence. */
    public Optional<String> problem() {
        return problem;
    }

    /** The registration that it runs. */
    public HostRegistration registration() {
        return relay.end();
    }

    @Override
    public void attach(Gate value) {
        gate = value;
    }

    @Override
    public void work(long nowNs) {
        relay.work(nowNs);
        if (!registration().code().equals(code)) {
            code = registration().code();
            code().ifPresent(onCode);
        }
        String cause = relay.problem();
        if (!isStarted || cause.isEmpty()) {
            isStarted = true;
            fineNs = nowNs;
            problem = Optional.empty();
        } else if (nowNs - fineNs >= WARNING_NS) {
            String sentence = "Nobody can join by invite code through " + relayAddress + ": " + cause + ".";
            if (problem.isEmpty()) {
                LOG.log(Level.WARNING, sentence);
            }
            problem = Optional.of(sentence);
            fineNs = nowNs;
        }
    }

    @Override
    public long deadlineNs() {
        return relay.deadlineNs();
    }

    @Override
    public void onAdmitted(int channelId, ChannelKey key) {
        if (!isRelayOnly) {
            punching.onAdmitted(channelId, key);
        }
    }

    @Override
    public void onClosed(int channelId) {
        punching.onClosed(channelId);
    }

    @Override
    public void close() {
        registration().release();
        relay.detach();
    }

    private boolean onForwarded(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
        Guest guest = guests.get(registration().guestId());
        if (guest == null) {
            if (guests.size() == CACHED_GUESTS) {
                guests.clear();
            }
            guest = new Guest(registration().guestId());
            guests.put(guest.id, guest);
        }
        if (ExtensionFrame.of(datagram, offset, length) == ExtensionFrame.PATH) {
            punching.onDatagram(datagram, offset, length, guest, nowNs);
        } else {
            Objects.requireNonNull(gate).onRelayed(datagram, offset, length, guest, nowNs);
        }
        return true;
    }

    @SuppressWarnings("serial")
    private final class Guest extends RelayedAddress {
        private final long id;
        private final InetSocketAddress origin = registration().guestAddress();

        Guest(long id) {
            this.id = id;
        }

        @Override
        public InetSocketAddress origin() {

            return origin;
        }

        @Override
        public boolean send(DirectBuffer datagram, int offset, int length) {
            forwarded.putBytes(ForwardHeader.BYTES, datagram, offset, length);
            return registration().wrap(forwarded, 0, length, id)
                    && relay.send(forwarded, 0, ForwardHeader.BYTES + length);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Guest guest && guest.id == id;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(id);
        }
    }
}
