package dev.tactus.internal.migration;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.SplitDecoder;
import dev.tactus.internal.codec.VolunteerDecoder;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.path.HostPaths;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.server.admission.LoginHooks;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The part of a server that lets its players succeed it, and that stops it if one has while it was away. With an invite
 * the relay says who hosts. Without one, a successor that finds this server alive says so, and the one of the two that
 * has most of the clients keeps the match.
 */
public class HostMigration implements ServerExtension {
    /** A successor has started this server, and waits for an answer until the links have had time to show their state. */
    private record Claim(Redirect to, int clients, long epoch, long dueNs) {}

    private static final System.Logger LOG = System.getLogger(HostMigration.class.getName());
    private static final Refusal ELSEWHERE = new Refusal(Reason.SERVER_CLOSED, "This server no longer has the match.");

    /** Longer than a link takes to count as down, since after a freeze all of them look as they did before it. */
    private static final long CLAIM_NS = 1_000_000_000;

    private final Map<ClientSession, Claim> claims = new LinkedHashMap<>();
    /** The matches that the main room has had. A successor may have missed the start of the latest. */
    private final Set<Long> epochs = new HashSet<>();

    private final HostRules rules;
    private final ServerListener<?> listener;
    private @Nullable ServerContext server;
    private @Nullable SuccessorLine line;
    private @Nullable Redirect elsewhere;
    private String invite = "";
    private long dueNs;
    private boolean isOver;

    /** For a server with these options and this listener. */
    public HostMigration(ServerOptions options, ServerListener<?> listener) {
        rules = new HostRules(options.settings(), HostRules.hasCheck(options));
        this.listener = listener;
    }

    @Override
    public void start(ServerContext context) {
        server = context;
        line = new SuccessorLine(context, rules);
        // A successor can lose its invite before its room has had a turn.
        invite = claimedInvite()
                .flatMap(HostRegistration::code)
                .map(InviteCode::toString)
                .orElse("");
    }

    @Override
    public void onBan(String fingerprint, boolean banned) {
        server().mailbox().post(nowNs -> line().onBansChanged());
    }

    @Override
    public void route(Applicant applicant, LoginHooks.Route route, long nowNs) {
        if (isOver && applicant.room().equals(Room.MAIN)) {
            route.refuse(ELSEWHERE, nowNs);
        } else {
            route.proceed(nowNs);
        }
    }

    @Override
    public void onAdmitted(HostedRoom room, ClientSession client, long nowNs) {
        if (isMain(room)) {
            line().feedOf(client).onConnected();
            claims.remove(client);
            // At once, so that the client knows of migration before it queues its first input.
            update(room, false, nowNs);
        }
    }

    @Override
    public boolean onMessage(
            HostedRoom room, ClientSession client, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (isMain(room) && header.templateId() == VolunteerDecoder.TEMPLATE_ID) {
            line().feedOf(client).onVolunteer(new VolunteerDecoder().wrapAndApplyHeader(message, 0, header));
            dueNs = nowNs;
            return true;
        } else if (isMain(room) && header.templateId() == SplitDecoder.TEMPLATE_ID) {
            SplitDecoder split = new SplitDecoder().wrapAndApplyHeader(message, 0, header);
            Redirect to = new Redirect(
                    line().feedOf(client).addressOf(split.port()), Texts.receivedFingerprint(split.serverKey()));
            claims.putIfAbsent(client, new Claim(to, split.clients(), split.epoch(), nowNs + CLAIM_NS));
            return true;
        }
        return false;
    }

    @Override
    public void onTurn(HostedRoom room, long nowNs) {
        if (isMain(room) && isOver) {
            // The room was still loading when this server gave way.
            server().rooms().evict(room, elsewhere, nowNs);
        } else if (isMain(room) && (nowNs >= dueNs || line().isOutdated(room) || line().hasAnswer())) {
            dueNs = nowNs + Protocol.REPEAT_NS;
            epochs.add(room.match().terms().epoch());
            update(room, false, nowNs);
            settleClaims(room, nowNs);
            watchInvite(nowNs);
        }
    }

    /** The relay goes on forwarding the goodbyes, and has a successor's claim wait for them. */
    @Override
    public void onStopping(long nowNs) {
        server().paths().ifPresent(paths -> paths.registration().resign());
    }

    @Override
    public void onRoomStopping(HostedRoom room, long nowNs) {
        if (isMain(room) && !isOver) {
            update(room, true, nowNs);
        }
    }

    /** Sends the clients of the main room to the server that has their match, if there is one, and admits no more. */
    void giveWay(@Nullable Redirect to, long nowNs) {
        if (isOver) {
            return;
        }
        isOver = true;
        elsewhere = to;
        HostedRoom room = server().rooms().find(Room.MAIN);
        if (room != null) {
            LOG.log(Level.WARNING, "Another player hosts the match now, so this server has stopped it.");
            server().platform().slowWork().execute(listener::onSuperseded);
            server().rooms().evict(room, to, nowNs);
        }
    }

    /** Whether to settle the claim of the server with this key now. */
    boolean answers(String serverKey) {
        return true;
    }

    final ServerContext server() {
        return Objects.requireNonNull(server);
    }

    private SuccessorLine line() {
        return Objects.requireNonNull(line);
    }

    /**
     * Gives way only if most of this server's own links are down, so that no player can take a match that is in order, and
     * only to a successor with more clients, so that one who was alone does not undo what others have played.
     */
    private void settleClaims(HostedRoom room, long nowNs) {
        for (Map.Entry<ClientSession, Claim> claim : List.copyOf(claims.entrySet())) {
            if (nowNs < claim.getValue().dueNs()
                    || isOver
                    || !answers(claim.getValue().to().serverKey())) {
                continue;
            }
            List<ClientSession> clients = room.sessions().clients();
            List<ClientSession> kept = clients.stream()
                    .filter(client -> client.isLinkUp(nowNs) && !claims.containsKey(client))
                    .toList();
            boolean isSameMatch = epochs.contains(claim.getValue().epoch());
            Redirect to = claim.getValue().to();
            boolean mayYield = isSameMatch
                    && invite.isEmpty()
                    && !to.address().isEmpty()
                    && claim.getKey().isLinkUp(nowNs);
            if (mayYield
                    && 2 * kept.size() < clients.size()
                    && kept.size() < claim.getValue().clients()) {
                giveWay(to, nowNs);
            } else {
                line().feedOf(claim.getKey())
                        .tellToRejoin(isSameMatch, kept.stream().anyMatch(HostMigration::isRemote));
                claims.remove(claim.getKey());
            }
        }
    }

    /** A host that has lost its invite says no more, since its clients need its last list to accept the new holder. */
    private void update(HostedRoom room, boolean isLast, long nowNs) {
        if (!hasLostInvite()) {
            line().update(room, isLast, nowNs);
        }
    }

    private void watchInvite(long nowNs) {
        invite = registration()
                .flatMap(HostRegistration::code)
                .map(InviteCode::toString)
                .orElse(invite);
        if (hasLostInvite()) {
            giveWay(new Redirect(invite), nowNs);
        }
    }

    private boolean hasLostInvite() {
        return !invite.isEmpty()
                && registration()
                        .filter(held -> held.state() == RelayEnd.State.LOST)
                        .isPresent();
    }

    private Optional<HostRegistration> registration() {
        return server().paths().map(HostPaths::registration);
    }

    private static boolean isRemote(ClientSession client) {
        InetAddress address = client.address();
        return address != null && !address.isLoopbackAddress();
    }

    private static boolean isMain(HostedRoom room) {
        return room.name().equals(Room.MAIN);
    }
}
