package dev.tactus.internal.client.network;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.client.network.ServerDirectory.Need;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.client.shared.LinkStatistics;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.FallbacksDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.RedirectDecoder;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.Fallbacks;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a client on whichever server has its room. It may log in at several at once, and plays on the one that welcomed it
 * last. It decides which goodbyes are final, and when to give up.
 */
final class ServerSelector implements ServerContact.Observer {
    /** Ends the client. If it has ended already, the first reason stands. */
    interface Ending {
        /** Once the server has its last inputs and its goodbye. */
        void leave(Reason reason, String message, long nowNs);

        /** Without a goodbye. */
        void end(Reason reason, String message);
    }

    /** A server sends something every 100 ms. After this long without, the client asks the standby as well. */
    private static final long SILENT_NS = 250_000_000;

    /** An invite is unknown for a moment while its host changes or finds a restarted relay. */
    private static final long UNKNOWN_INVITE_NS = 1_500_000_000;

    /** The time from the last successor's last chance until its server answers. */
    private static final long SERVER_START_NS = 2_000_000_000;

    /** A client that has not run for this long was suspended. */
    private static final long SUSPENDED_NS = 1_000_000_000;

    private static final long NOT_YET = Long.MIN_VALUE;

    /** Refusals that say something about the player, and so would be the same at any server of the room. */
    private static final Set<Reason> FINAL_ANYWHERE = EnumSet.of(
            Reason.BANNED,
            Reason.KICKED,
            Reason.REPLACED,
            Reason.NOT_ADMITTED,
            Reason.FULL,
            Reason.NO_SUCH_ROOM,
            Reason.ROOM_CLOSED);

    private final Counters counters;
    private final ConnectionState state;
    private final LinkStatistics statistics;
    private final Ending ending;
    private final ServerTrust trust;
    private final ServerDirectory servers;
    private final HostSuccession succession;
    private final long connectTimeoutNs;
    private @Nullable Welcome welcome;

    /** The key of the server that gave that welcome. */
    private String hostKey = "";

    /** The goodbye that the client closes with, unless a server takes it back in. */
    private @Nullable Status farewell;

    private long heardNs;
    private long workedNs;
    private long giveUpNs = NOT_YET;
    private long refusedSinceNs = NOT_YET;

    ServerSelector(
            ClientPlatform platform,
            ClientOptions options,
            ClientCredentials credentials,
            LinkFactory links,
            Mailbox mailbox,
            CrossingPoints shared,
            Ending ending) {
        Settings settings = options.settings();
        this.ending = ending;
        counters = platform.counters();
        state = shared.state();
        statistics = shared.statistics();
        trust = new ServerTrust(settings.get(Settings.SERVER_FINGERPRINT));
        ConnectionFactory connections =
                new ConnectionFactory(platform, settings, credentials, links, mailbox, shared, trust);
        servers = new ServerDirectory(platform, settings.get(Settings.RELAY_ONLY), connections, this);
        succession = new HostSuccession(platform, options, connections, servers, state);
        statistics.setRelayed(servers.current().isInvite());
        connectTimeoutNs = settings.get(Settings.TIMEOUT_CONNECT).toNanos();
    }

    /** The connection to the client's own server, or before the first welcome to the one that it asks. */
    @Nullable
    ServerConnection connection() {
        return servers.current().connection();
    }

    HostSuccession succession() {
        return succession;
    }

    /** Notes what has been lost, dials, or gives up. Returns when to call again. */
    long stayConnected(long nowNs) {
        if (giveUpNs == NOT_YET) {
            // With inline threading, the first work can come long after the client was made.
            giveUpNs = nowNs + connectTimeoutNs;
        } else if (state.phase() == ConnectionPhase.CONNECTING && nowNs - workedNs > SUSPENDED_NS) {
            // It was not trying meanwhile, and what the relay said before may no longer hold.
            giveUpNs += nowNs - workedNs - SUSPENDED_NS;
            refusedSinceNs = NOT_YET;
        }
        workedNs = nowNs;
        ServerContact current = servers.current();
        ServerConnection connection = current.connection();
        if (connection != null && current.isWelcomed()) {
            heardNs = connection.heardNs();
        }
        if (state.phase() == ConnectionPhase.CONNECTING && !current.shownKey().isEmpty()) {
            state.setServerKey(current.shownKey());
        }
        boolean isSilent = nowNs - heardNs >= SILENT_NS;
        servers.hangUpLost(isSilent, nowNs);
        if (state.phase() == ConnectionPhase.CONNECTED && !current.isWelcomed()) {
            onLost(nowNs);
        }
        if (state.phase() != ConnectionPhase.CONNECTED && (nowNs >= giveUpNs || isInviteRefused(nowNs))) {
            giveUp();
            return nowNs;
        }
        long dueNs = succession.work(nowNs);
        servers.dial(need(isSilent), nowNs);
        return isSilent || !servers.hasFallbacks() ? dueNs : Math.min(dueNs, heardNs + SILENT_NS);
    }

    /** Sends what is due, and returns when to call again. A client that has ended talks only to its own server. */
    long service(long nowNs) {
        return state.phase().isOpen()
                ? servers.service(nowNs)
                : servers.current().service(nowNs);
    }

    void close() {
        succession.close();
        servers.close();
    }

    @Override
    public boolean onWelcome(ServerContact from, Welcome offered, long nowNs) {
        if (!state.phase().isOpen() && from == servers.current()) {
            return true;
        }
        boolean isOtherHost = !from.shownKey().equals(hostKey) || (welcome != null && offered.isOtherTermThan(welcome));
        if (!state.phase().isOpen() || succession.isStarting() || (!isOtherHost && isOutdated(offered))) {
            from.drop();
            return false;
        }
        if (state.phase() == ConnectionPhase.RECONNECTING) {
            counters.increment(Counter.RECONNECTS);
        }
        welcome = offered;
        hostKey = from.shownKey();
        farewell = null;
        heardNs = nowNs;
        trust.onWelcome();
        servers.adopt(from, isOtherHost, nowNs);
        succession.onWelcome(hostKey, isOtherHost, nowNs);
        statistics.setRelayed(from.remote().isRelayed());
        state.setServerKey(hostKey);
        state.moveTo(ConnectionPhase.CONNECTED);
        return true;
    }

    @Override
    public void onMessage(ServerContact from, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (header.templateId() == RedirectDecoder.TEMPLATE_ID) {
            onRedirect(from, Redirect.decode(new RedirectDecoder().wrapAndApplyHeader(message, 0, header)), nowNs);
            return;
        }
        MalformedException.require(from.isWelcomed(), "an unknown message");
        if (header.templateId() == FallbacksDecoder.TEMPLATE_ID) {
            servers.setFallbacks(Fallbacks.decode(new FallbacksDecoder().wrapAndApplyHeader(message, 0, header)));
            state.setHasFallbacks(servers.hasFallbacks());
        } else if (!succession.onMessage(Objects.requireNonNull(from.connection()), message, header, nowNs)) {
            throw new MalformedException("an unknown message");
        }
    }

    @Override
    public void leave(ServerContact from, Reason reason, String message, long nowNs) {
        if (from == servers.current()) {
            ending.leave(reason, message, nowNs);
        } else {
            from.drop();
        }
    }

    @Override
    public void end(ServerContact from, Reason reason, String message) {
        boolean isOwn = from == servers.current();
        boolean hasHeir = reason == Reason.SERVER_CLOSED && succession.hasSuccessor();
        if (isOwn && state.phase().isOpen() && (reason == Reason.RESTARTING || hasHeir) && !isWaitingForRestart()) {
            farewell = ClientStatus.closed(reason, message);
            from.drop();
            if (!hasHeir) {
                succession.cancel();
            }
        } else if (isFinal(isOwn, reason)) {
            if (!from.shownKey().isEmpty()) {
                state.setServerKey(from.shownKey());
            }
            ending.end(reason, message);
        } else {
            from.drop();
        }
    }

    /** Only the server that sent the bundles, or one that it named, can tell whether they are its own. */
    @Override
    public @Nullable Timeline resumableAt(ServerContact to) {
        Subscription last = state.subscription();
        if (last == null || !last.timeline().snapshot().isDownloaded()) {
            return null;
        }
        boolean isHeir = last.serverKey().equals(hostKey) && succession.isNamed(to.shownKey());
        return isHeir || last.serverKey().equals(to.shownKey()) ? last.timeline() : null;
    }

    private void onRedirect(ServerContact from, Redirect redirect, long nowNs) {
        if (!from.isWelcomed()) {
            from.drop();
        }
        boolean playsElsewhere = state.phase() == ConnectionPhase.CONNECTED && !from.isWelcomed();
        if (state.phase().isOpen() && (!playsElsewhere || nowNs - heardNs >= SILENT_NS)) {
            if (from == servers.current()) {
                succession.cancel();
            }
            servers.redirect(from, redirect, nowNs);
        }
    }

    /** Whether a welcome is from a server that the room has been taken from. Its state would undo ticks. */
    private boolean isOutdated(Welcome offered) {
        return welcome != null
                && offered.terms().epoch() == welcome.terms().epoch()
                && offered.generation() < welcome.generation();
    }

    private boolean isWaitingForRestart() {
        return farewell != null && farewell.reason() == Reason.RESTARTING;
    }

    private boolean isFinal(boolean isOwn, Reason reason) {
        boolean isPassing =
                reason == Reason.SERVER_CLOSED || reason == Reason.RESTARTING || reason == Reason.ROOM_NOT_READY;
        return switch (state.phase()) {
            case CONNECTING -> isOwn && !(isPassing && farewell != null);
            case RECONNECTING -> {
                boolean hasOtherHope = servers.hasFallbacks() || succession.hasSuccessor();
                boolean mayPass = isPassing && (farewell != null || hasOtherHope);
                boolean isStranger = reason == Reason.WRONG_SERVER_KEY && hasOtherHope;
                yield FINAL_ANYWHERE.contains(reason) || (isOwn && !mayPass && !isStranger);
            }
            case CONNECTED, LEAVING, STOPPING, STOPPED -> isOwn;
        };
    }

    private void onLost(long nowNs) {
        // Counted from now and not from the last packet, so a client that was suspended still gets its try.
        long waitNs = Objects.requireNonNull(welcome).terms().seatTimeoutNs();
        giveUpNs = nowNs + (hasHostQuit() ? Math.min(waitNs, succession.windowNs() + SERVER_START_NS) : waitNs);
        servers.onLost(nowNs);
        if (succession.hasSuccessor() && !isWaitingForRestart() && !servers.isRedirected()) {
            succession.onHostLost(hasHostQuit(), heardNs, nowNs);
        }
        state.moveTo(ConnectionPhase.RECONNECTING);
    }

    private boolean hasHostQuit() {
        return farewell != null && farewell.reason() == Reason.SERVER_CLOSED;
    }

    private Need need(boolean isSilent) {
        if (state.phase() == ConnectionPhase.CONNECTING) {
            return Need.FIRST;
        } else if (state.phase() == ConnectionPhase.CONNECTED) {
            return isSilent ? Need.STANDBY : Need.NONE;
        } else if (state.takeover() != null) {
            return succession.isStarting() ? Need.NOBODY : Need.NAMED;
        }
        return hasHostQuit() ? Need.SUCCESSOR : Need.ANY;
    }

    private boolean isInviteRefused(long nowNs) {
        if (state.phase() != ConnectionPhase.CONNECTING
                || !servers.current().remote().isRefused()) {
            refusedSinceNs = NOT_YET;
            return false;
        }
        refusedSinceNs = refusedSinceNs == NOT_YET ? nowNs : refusedSinceNs;
        return nowNs - refusedSinceNs >= UNKNOWN_INVITE_NS;
    }

    private void giveUp() {
        String server = servers.current().remote().name();
        String problem = servers.current().remote().problem();
        if (farewell != null) {
            ending.end(
                    Objects.requireNonNull(farewell.reason()),
                    farewell.message()
                            + (hasHostQuit() ? " Nobody has taken the match over." : " It has not come back."));
        } else if (state.phase() == ConnectionPhase.RECONNECTING) {
            ending.end(
                    Reason.TIMEOUT,
                    "The connection to " + server + " is lost" + (problem.isEmpty() ? "" : ": " + problem) + ".");
        } else if (problem.isEmpty() && !servers.current().keyRefusal().isEmpty()) {
            ending.end(Reason.WRONG_SERVER_KEY, servers.current().keyRefusal());
        } else if (servers.isSentAround()) {
            ending.end(Reason.UNREACHABLE, "The servers kept sending this client on, and none of them took it in.");
        } else if (problem.isEmpty()) {
            ending.end(Reason.UNREACHABLE, "No server answered at " + server + ".");
        } else {
            ending.end(Reason.UNREACHABLE, "Cannot reach " + server + ": " + problem + ".");
        }
    }
}
