package dev.tactus.internal.client.network;

import dev.tactus.config.Settings;
import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.TakeoverOrder;
import dev.tactus.internal.codec.HandoverDecoder;
import dev.tactus.internal.codec.InviteGrantDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.RivalsDecoder;
import dev.tactus.internal.codec.SuccessorsDecoder;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.internal.wire.Rivals;
import dev.tactus.internal.wire.Successors;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A client's part in host migration: it knows who would succeed its host and, if it is willing, may become the host. */
final class HostSuccession {
    private final ClientPlatform platform;
    private final ConnectionFactory connections;
    private final ServerDirectory servers;
    private final ConnectionState state;
    private final Candidacy candidacy;
    private final HostElection election;
    private final boolean isWilling;
    private Successors successors = Successors.NONE;

    /** The address of the host that has named them. */
    private String namedBy = "";

    /**
     * Those who may have the match still, newest first: hosts that went without a goodbye and may only have been out of
     * reach, the other successors of every earlier host, and the rivals of each host.
     */
    private List<SplitProbe.Rival> rivals = List.of();

    private @Nullable SplitProbe probe;
    private boolean isStarting;

    /** When every successor of a lost host has had its turn, so that the client asks the rivals as well. */
    private long lastResortNs = Long.MAX_VALUE;

    HostSuccession(
            ClientPlatform platform,
            ClientOptions options,
            ConnectionFactory connections,
            ServerDirectory servers,
            ConnectionState state) {
        this.platform = platform;
        this.connections = connections;
        this.servers = servers;
        this.state = state;
        isWilling = options.successorOptions().isPresent();
        candidacy = new Candidacy(
                platform,
                options.settings(),
                options.successorOptions().map(ServerOptions::settings).orElseGet(Settings::defaults));
        election = new HostElection(
                platform,
                candidacy,
                options.settings().get(Settings.TIMEOUT_RECONNECT).toNanos());
    }

    /** Whether somebody would take the match over. */
    boolean hasSuccessor() {
        return !successors.entries().isEmpty();
    }

    /** For how long after the host's last word a successor may still act. */
    long windowNs() {
        return election.windowNs();
    }

    /** Whether the current host has named the server with this key. */
    boolean isNamed(String serverKey) {
        return successors.rankOf(serverKey) >= 0;
    }

    /** Whether the game's thread is starting this client's server. */
    boolean isStarting() {
        return isStarting;
    }

    /** Takes a message of the current server's, and returns whether it was one about host migration. */
    boolean onMessage(ServerConnection connection, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        switch (header.templateId()) {
            case SuccessorsDecoder.TEMPLATE_ID -> {
                successors = Successors.decode(new SuccessorsDecoder().wrapAndApplyHeader(message, 0, header));
                namedBy = servers.current().remote().name();
                if (isWilling && state.takeover() == null) {
                    candidacy.offer(connection, successors.isExposed(), servers.dialsAddresses());
                }
                servers.setSuccessors(successors, candidacy.serverKey());
                connections.trust().onSuccessors(servers.current().shownKey(), successors);
                if (probe != null) {
                    probe.excuse(successors);
                }
            }
            case RivalsDecoder.TEMPLATE_ID ->
                inherit(Rivals.decode(new RivalsDecoder().wrapAndApplyHeader(message, 0, header)), nowNs);
            case HandoverDecoder.TEMPLATE_ID ->
                candidacy.onHandover(new HandoverDecoder().wrapAndApplyHeader(message, 0, header));
            case InviteGrantDecoder.TEMPLATE_ID ->
                candidacy.onGrant(new InviteGrantDecoder().wrapAndApplyHeader(message, 0, header));
            default -> {
                return false;
            }
        }
        return true;
    }

    /** The client plays on a server with this key. */
    void onWelcome(String serverKey, boolean isOtherHost, long nowNs) {
        election.cancel();
        connections.trust().remember(serverKey);
        lastResortNs = Long.MAX_VALUE;
        if (isOtherHost) {
            // If the last host has sent its clients here, one of its successors may have missed that.
            List<SplitProbe.Rival> unlisted = otherSuccessors(nowNs)
                    .filter(other ->
                            rivals.stream().noneMatch(rival -> rival.serverKey().equals(other.serverKey())))
                    .toList();
            setRivals(Stream.concat(unlisted.stream(), rivals.stream()));
            successors = Successors.NONE;
            candidacy.forget();
        }
        setRivals(rivals.stream().filter(host -> !host.serverKey().equals(serverKey)));
        if (state.takeover() != null && !serverKey.equals(candidacy.serverKey())) {
            withdraw();
        }
    }

    /** The host has quit, or has not been heard since the given time. */
    void onHostLost(boolean hasQuit, long heardNs, long nowNs) {
        election.begin(successors, hasQuit, heardNs, nowNs);
        ServerContact host = servers.current();
        Stream<SplitProbe.Rival> vanished = hasQuit || state.takeover() != null
                ? Stream.empty()
                : Stream.of(new SplitProbe.Rival(host.remote().name(), host.shownKey(), heardNs));
        setRivals(Stream.concat(Stream.concat(vanished, otherSuccessors(heardNs)), rivals.stream()));
    }

    /** The host lives, or will be back. */
    void cancel() {
        if (!isStarting) {
            election.cancel();
        }
    }

    /** The game's thread has started the server, or has failed to. */
    void onTakeover(boolean isHosting) {
        TakeoverOrder order = Objects.requireNonNull(state.takeover());
        isStarting = false;
        if (!isHosting) {
            election.cancel();
            state.setTakeover(null);
            return;
        }
        election.onHosting();
        servers.redirectTo(new Redirect(candidacy.ownHost() + ":" + order.port().port(), candidacy.serverKey()));
        if (order.claim().isEmpty()) {
            probe = new SplitProbe(platform, connections, rivals, order);
        }
    }

    /** Does what is due, and returns when to call again. */
    long work(long nowNs) {
        TakeoverOrder order = state.takeover();
        if (order != null && !isStarting && order.superseded().isDone()) {
            if (!order.superseded().isCompletedExceptionally()) {
                servers.redirectTo(order.superseded().getNow(null));
            }
            withdraw();
        }
        Subscription last = state.subscription();
        if (state.phase() == ConnectionPhase.RECONNECTING && lastResortNs == Long.MAX_VALUE) {
            lastResortNs = nowNs + (successors.entries().size() + 1) * election.turnNs();
        }
        if (nowNs >= lastResortNs && last != null) {
            lastResortNs = nowNs + election.turnNs();
            servers.setRivals(rivals.stream()
                    .filter(rival ->
                            nowNs - rival.heardNs() < last.welcome().terms().seatTimeoutNs())
                    .map(rival -> new Redirect(rival.address(), rival.serverKey()))
                    .toList());
        }
        if (election.dueNs() != Long.MAX_VALUE && last != null && election.isWon(servers.isAnyAnswering(), nowNs)) {
            isStarting = true;
            Optional<HostRegistration> claim = election.claim();
            List<Rivals.Entry> named = rivals.stream()
                    .filter(rival -> claim.isEmpty())
                    .map(rival -> new Rivals.Entry(rival.address(), rival.serverKey(), nowNs - rival.heardNs()))
                    .toList();
            state.setTakeover(candidacy.order(last, claim, new Rivals(named)));
        }
        return Math.min(election.dueNs(), probe == null ? Long.MAX_VALUE : probe.work(nowNs));
    }

    void close() {
        cancel();
        closeProbe();
        candidacy.close();
    }

    private Stream<SplitProbe.Rival> otherSuccessors(long heardNs) {
        return successors.entries().stream()
                .filter(entry -> !entry.serverKey().equals(candidacy.serverKey()))
                .filter(entry -> !entry.address().isEmpty())
                .map(entry -> new SplitProbe.Rival(
                        ServerDirectory.seenFrom(namedBy, entry.address()), entry.serverKey(), heardNs));
    }

    private void inherit(Rivals named, long nowNs) {
        String host = servers.current().remote().name();
        Stream<SplitProbe.Rival> inherited = named.entries().stream()
                .filter(entry -> !entry.serverKey().equals(candidacy.serverKey()))
                .map(entry -> new SplitProbe.Rival(
                        ServerDirectory.seenFrom(host, entry.address()), entry.serverKey(), nowNs - entry.ageNs()));
        setRivals(Stream.concat(rivals.stream(), inherited));
    }

    /** Of two with one key, the first counts. */
    private void setRivals(Stream<SplitProbe.Rival> all) {
        Map<String, SplitProbe.Rival> byKey = new LinkedHashMap<>();
        all.forEach(rival -> byKey.putIfAbsent(rival.serverKey(), rival));
        rivals = byKey.values().stream().limit(Rivals.MAX_ENTRIES).toList();
    }

    private void withdraw() {
        closeProbe();
        state.setTakeover(null);
    }

    private void closeProbe() {
        if (probe != null) {
            probe.close();
            probe = null;
        }
    }
}
