package dev.tactus.internal.simulate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out what host migration owes to whom. A match must outlive its host if a willing client was settled there and is
 * then left alone. Without an invite, a client must follow only to a host that was named to it.
 */
final class SuccessionCheck {
    /** Long enough for a host to equip a successor and name it, over a bad link. */
    private static final Duration SETTLING = Duration.ofSeconds(3);

    /** Successors try for 10 s. */
    private static final Duration ELECTION = Duration.ofSeconds(11);

    /** Time for a host that has lost its invite to hear so. */
    private static final Duration INVITE_NOTICE = Duration.ofSeconds(4);

    /** Since when a client has been live at a host without a break. */
    private record Stay(HostTerm host, long sinceNs) {}

    private final Map<RandomClient, Stay> stays = new HashMap<>();
    private final Map<RandomClient, HostTerm> lastHosts = new HashMap<>();
    private final Map<RandomClient, Set<HostTerm>> visited = new HashMap<>();
    private final Map<RandomClient, Set<RandomClient>> named = new HashMap<>();
    private final Map<HostTerm, List<RandomClient>> heirs = new HashMap<>();
    private final RunFixture fixture;
    private final List<HostTerm> terms;

    /** Takes the list of all hosts so far, which grows. */
    SuccessionCheck(RunFixture fixture, List<HostTerm> terms) {
        this.fixture = fixture;
        this.terms = terms;
    }

    /** The clients that could succeed a host now. */
    List<RandomClient> heirsOf(HostTerm host) {
        return fixture.active().stream()
                .filter(peer -> peer.isWilling && !peer.equals(host.owner) && isSettled(peer, host))
                .toList();
    }

    /** Whether a client can be expected to find this host. */
    boolean canFind(RandomClient peer, HostTerm host) {
        return fixture.paths.isPresent()
                || host.equals(lastHosts.get(peer))
                || peer.equals(host.owner)
                || (host.owner != null && named.getOrDefault(peer, Set.of()).contains(host.owner));
    }

    /** Whether neither of two hosts on a LAN can have heard of the other, as when both joined during a split. */
    boolean areStrangers(HostTerm one, HostTerm other) {
        return fixture.paths.isEmpty() && !mayKnow(one, other) && !mayKnow(other, one);
    }

    /** Whether a client that was at a host which has gone should have come to a later one. */
    boolean owes(RandomClient peer, HostTerm gone) {
        return gone.equals(lastHosts.get(peer))
                && !named.getOrDefault(peer, Set.of()).isEmpty()
                && fixture.disturbances.isCalm(peer.node, ELECTION.plus(SETTLING))
                && isRelayCalm(ELECTION.plus(SETTLING))
                && terms.stream()
                        .anyMatch(host -> host.isHosting()
                                && fixture.disturbances.isCalm(host.node, SETTLING)
                                && canFind(peer, host));
    }

    /** Looks at every host and client. Call it several times a second. */
    void observe() {
        for (HostTerm host : terms) {
            if (host.isHosting()) {
                observe(host);
            } else if (heirs.containsKey(host)) {
                expectSuccessor(host, heirs.remove(host));
            }
        }
        fixture.paths.ifPresent(this::checkInvite);
    }

    private void observe(HostTerm host) {
        List<RandomClient> guests =
                fixture.active().stream().filter(host::isServerOf).toList();
        for (RandomClient peer : guests) {
            visited.computeIfAbsent(peer, first -> new HashSet<>()).add(host);
            Stay stay = stays.get(peer);
            if (!peer.isConnected()) {
                stays.remove(peer);
            } else if (stay == null || !stay.host().equals(host)) {
                stays.put(peer, new Stay(host, fixture.network.elapsedNs()));
                if (!host.equals(lastHosts.put(peer, host))) {
                    named.remove(peer);
                }
            }
        }
        List<RandomClient> able = heirsOf(host);
        heirs.put(host, able);
        for (RandomClient peer : guests) {
            if (isSettled(peer, host)) {
                able.forEach(heir ->
                        named.computeIfAbsent(peer, first -> new HashSet<>()).add(heir));
            }
        }
    }

    private void expectSuccessor(HostTerm gone, List<RandomClient> able) {
        int hosts = terms.size();
        if (terms.stream().anyMatch(HostTerm::isHosting)) {
            return;
        }
        Duration calm = ELECTION.plus(SETTLING);
        fixture.network.after(ELECTION, () -> {
            List<String> idle = new ArrayList<>();
            for (RandomClient heir : able) {
                if (fixture.disturbances.isCalm(heir.node, calm)) {
                    idle.add(heir.tracker.name);
                }
            }
            if (terms.size() == hosts && !idle.isEmpty() && isRelayCalm(calm)) {
                fixture.findings.fail("nobody has taken over from " + gone.name() + ", though " + idle + " could");
            }
        });
    }

    /**
     * A host that is frozen or cut off cannot know that it has lost the invite, but any other must. A burst of loss can
     * cost an undisturbed host its invite, so the time to hear of that also counts from its successor's start.
     */
    private void checkInvite(InvitePaths paths) {
        List<String> holders = terms.stream()
                .filter(host -> host.isHosting()
                        && host.server != null
                        && host.server.invite().isPresent()
                        && fixture.network.elapsedNs() - host.startNs >= INVITE_NOTICE.toNanos()
                        && fixture.disturbances.isCalm(host.node, INVITE_NOTICE))
                .map(HostTerm::name)
                .toList();
        if (holders.size() > 1 && paths.isRelayCalm(INVITE_NOTICE)) {
            fixture.findings.fail(holders + " both hold the invite");
        }
    }

    /** A host tells its clients of its successors, and of all whom it has heard of at its own earlier hosts. */
    private boolean mayKnow(HostTerm host, HostTerm other) {
        List<HostTerm> sources = new ArrayList<>(List.of(host));
        for (int i = 0; i < sources.size(); i++) {
            visitedBy(sources.get(i)).stream()
                    .filter(earlier -> !sources.contains(earlier))
                    .forEach(sources::add);
        }
        return sources.contains(other) || sources.stream().anyMatch(visitedBy(other)::contains);
    }

    private Set<HostTerm> visitedBy(HostTerm host) {
        return visited.getOrDefault(host.owner, Set.of());
    }

    private boolean isSettled(RandomClient peer, HostTerm host) {
        Stay stay = stays.get(peer);
        return stay != null
                && stay.host().equals(host)
                && peer.isConnected()
                && fixture.network.elapsedNs() - stay.sinceNs() >= SETTLING.toNanos()
                && fixture.disturbances.isCalm(peer.node, SETTLING)
                && fixture.disturbances.isCalm(host.node, SETTLING)
                && isRelayCalm(SETTLING);
    }

    private boolean isRelayCalm(Duration length) {
        return fixture.paths.map(paths -> paths.isRelayCalm(length)).orElse(true);
    }
}
