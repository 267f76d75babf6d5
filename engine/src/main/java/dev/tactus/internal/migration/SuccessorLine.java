package dev.tactus.internal.migration;

import dev.tactus.config.Settings;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.path.HostPaths;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.NamedSuccessors;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.match.MatchState;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.wire.Successors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Chooses the successors of a host's main room, and keeps every client of it told. Only the network thread uses it.
 *
 * <p>They are in the order in which they came to this host, except that spectators, then clients on the host's own machine,
 * then those whose link is down go to the end. A host names nobody once its match has ended without a lobby, or when it
 * closes for a restart. One that does not hear its relay keeps the relay's list as it is, since it would otherwise drop the
 * successor who has taken over meanwhile.
 */
final class SuccessorLine {
    private final Map<ClientSession, FollowerFeed> feeds = new LinkedHashMap<>();

    /** Those whose bundles may have to wait until they have the newest handover. */
    private final List<FollowerFeed> behind = new ArrayList<>();

    private final ServerContext server;
    private final HostRules rules;
    private final boolean isExposed;
    private byte[] handover = {};

    /** Whether somebody may have been kicked or banned. A relay that has not heard of it could still give them the invite. */
    private boolean hasDismissed;

    private long describedVersion = -1;

    SuccessorLine(ServerContext server, HostRules rules) {
        this.server = server;
        this.rules = rules;
        Settings settings = server.settings();
        isExposed = !Successors.isLoopback(settings.get(Settings.BIND))
                || !settings.get(Settings.RELAY_ADDRESS)
                        .map(Successors::isLoopback)
                        .orElse(true);
    }

    FollowerFeed feedOf(ClientSession client) {
        return feeds.computeIfAbsent(client, first -> new FollowerFeed(client, server.settings(), server.platform()));
    }

    /** Whether the members have changed since the successors' handover was made. */
    boolean isOutdated(HostedRoom room) {
        return describedVersion != room.membershipVersion();
    }

    /** Whether a successor that lacks the newest handover has acknowledged all that it was sent. */
    boolean hasAnswer() {
        for (int index = 0; index < behind.size(); index++) {
            if (behind.get(index).hasAnswered()) {
                return true;
            }
        }
        return false;
    }

    void onBansChanged() {
        describedVersion = -1;
    }

    /**
     * Sends what has changed.
     *
     * @param isLast whether the room is closing
     */
    void update(HostedRoom room, boolean isLast, long nowNs) {
        if (isOutdated(room)) {
            describedVersion = room.membershipVersion();
            Membership members = room.membership().withBans(bans());
            // A spectator leaves no seat behind that would say why it went.
            hasDismissed |= !members.bans().isEmpty()
                    || members.seats().stream().anyMatch(seat -> seat.dismissal() != null)
                    || feeds.entrySet().stream()
                            .anyMatch(feed -> feed.getKey().isSpectator()
                                    && feed.getValue().isEquipped()
                                    && feed.getKey().wasDismissed());
            feeds.keySet().retainAll(new HashSet<>(room.sessions().clients()));
            byte[] fresh = new Handover(rules, members).encode();
            handover = Arrays.equals(fresh, handover) ? handover : fresh;
        }
        Optional<HostRegistration> registration = server.paths().map(HostPaths::registration);
        String invite = registration
                .flatMap(HostRegistration::code)
                .map(InviteCode::toString)
                .orElse("");
        boolean goesOn = goesOn(room.match().state());
        List<FollowerFeed> chosen = feeds.values().stream()
                .filter(feed -> goesOn && feed.canSucceed(!invite.isEmpty()))
                .sorted(Comparator.comparingInt(feed -> feed.drawbacks(nowNs)))
                .limit(Successors.MAX_ENTRIES)
                .toList();
        if (!invite.isEmpty()) {
            registration
                    .orElseThrow()
                    .name(new NamedSuccessors(
                            chosen.stream().map(FollowerFeed::grantId).toList()));
        }
        if (isLast) {
            registration.ifPresent(HostRegistration::keepNames);
        }
        for (FollowerFeed successor : chosen) {
            if (!invite.isEmpty() && successor.takeGrantTurn(nowNs)) {
                registration
                        .flatMap(held -> held.successorGrant(successor.grantId()))
                        .ifPresent(grant -> make(grant, successor));
            }
        }
        behind.clear();
        for (FollowerFeed feed : feeds.values()) {
            // One that has dropped out of the list may not have heard so, and could still take over.
            if (chosen.contains(feed) || (goesOn && feed.hasBeenChosen())) {
                feed.equip(handover, describedVersion, isLast);
                if (feed.lacks(describedVersion)) {
                    behind.add(feed);
                }
            }
            // A closing room hears no acknowledgement, but its goodbye follows the handover.
            feed.holdBundles(goesOn && !(isLast && feed.hasBeenSent(describedVersion)));
        }
        for (FollowerFeed feed : feeds.values()) {
            List<Successors.Entry> entries = chosen.stream()
                    .filter(FollowerFeed::isEquipped)
                    .map(successor -> successor.entryFor(feed))
                    .toList();
            feed.tell(new Successors(entries, invite, isExposed, hasDismissed));
        }
    }

    /** A match that is over passes on only if its players can agree on another in a lobby. */
    private boolean goesOn(MatchState state) {
        boolean isDone = state == MatchState.ENDING || state == MatchState.ENDED;
        return state != MatchState.FAILED && (!isDone || server.settings().get(Settings.LOBBY_ENABLED));
    }

    private List<String> bans() {
        return Stream.concat(server.settings().get(Settings.BANNED).stream(), server.bans().toStore().stream())
                .distinct()
                .toList();
    }

    private void make(Supplier<byte[]> grant, FollowerFeed successor) {
        server.platform().handshakeWork().execute(() -> {
            byte[] bytes = grant.get();
            server.mailbox().post(nowNs -> successor.setGrant(bytes));
        });
    }
}
