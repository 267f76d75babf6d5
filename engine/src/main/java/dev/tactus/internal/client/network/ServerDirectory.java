package dev.tactus.internal.client.network;

import static dev.tactus.internal.wire.TickMath.SECOND_NS;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.wire.Fallbacks;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.internal.wire.Successors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The servers that a client knows of, and which of them it dials when. */
final class ServerDirectory {
    /** What a client needs of its servers now. */
    enum Need {
        /** A first welcome. */
        FIRST,
        /** Nothing: its server answers. */
        NONE,
        /** Its server has fallen silent, but the link is not given up yet. */
        STANDBY,
        /** Its server is lost. */
        ANY,
        /** Its host has said goodbye for good. */
        SUCCESSOR,
        /** It is about to start a server itself. */
        NOBODY,
        /** It has started one, and wants only that. */
        NAMED
    }

    /** Further redirections are ignored, so that servers which disagree, or a hostile one, cost little. */
    private static final int REDIRECTS_A_SECOND = 4;

    /** How long each of the further servers has to answer, and how long the client's own has before the first of them. */
    private static final long TURN_NS = 750_000_000;

    private final List<ServerContact> contacts = new ArrayList<>();
    private final Platform platform;
    private final ConnectionFactory connections;
    private final ServerContact.Observer observer;
    private final ServerContact home;

    /** Whoever joined by a code or with {@code relay.only} shows their own address to no server that is named to them. */
    private final boolean dialsAddresses;

    private ServerContact current;
    private @Nullable ServerContact redirected;
    private @Nullable ServerContact standby;
    private List<ServerContact> others = List.of();
    private List<ServerContact> successors = List.of();
    private List<ServerContact> rivals = List.of();
    private boolean isRedirecting;
    private boolean wasSentAround;
    private int redirects;
    private long redirectsSinceNs = -SECOND_NS;
    private int turn;
    private long turnEndNs;

    ServerDirectory(
            ClientPlatform platform,
            boolean relayOnly,
            ConnectionFactory connections,
            ServerContact.Observer observer) {
        this.platform = platform;
        this.connections = connections;
        this.observer = observer;
        home = new ServerContact(platform.server(), "", connections, observer);
        dialsAddresses = !home.isInvite() && !relayOnly;
        current = home;
        contacts.add(home);
        connections.trust().setHome(home);
    }

    /** The server that welcomed the client last. Until one has, it is the one that the client asks. */
    ServerContact current() {
        return current;
    }

    boolean dialsAddresses() {
        return dialsAddresses;
    }

    /** Whether the client has been sent on too often since its last welcome. */
    boolean isSentAround() {
        return wasSentAround;
    }

    /** Whether the client has been sent on since its last welcome. */
    boolean isRedirected() {
        return redirected != null;
    }

    boolean hasFallbacks() {
        return standby != null || !others.isEmpty();
    }

    /** Whether a server that may have the match has answered, and has yet to decide on the login. */
    boolean isAnyAnswering() {
        return contacts.stream().anyMatch(contact -> contact.connection() != null);
    }

    /** The client plays on this server from now on. What an earlier one said holds only if the two have one key. */
    void adopt(ServerContact contact, boolean isOtherHost, long nowNs) {
        current = contact;
        redirected = null;
        isRedirecting = false;
        wasSentAround = false;
        rivals = List.of();
        if (isOtherHost) {
            standby = null;
            others = List.of();
            successors = List.of();
        }
        for (ServerContact other : contacts) {
            if (other != contact) {
                other.hangUp(nowNs);
            }
        }
    }

    /** Follows a redirection, unless there have been too many. */
    void redirect(ServerContact from, Redirect redirect, long nowNs) {
        if (nowNs - redirectsSinceNs >= SECOND_NS) {
            redirectsSinceNs = nowNs;
            redirects = 0;
        }
        wasSentAround |= ++redirects > REDIRECTS_A_SECOND;
        ServerContact to = redirects > REDIRECTS_A_SECOND ? null : find(from, redirect.address(), redirect.serverKey());
        if (to != null) {
            redirected = to;
            isRedirecting = true;
        }
    }

    /** Has the client log in at the server that it has started itself, or at the one to which that has given way. */
    void redirectTo(Redirect server) {
        ServerContact to = locate(server);
        if (to != null) {
            redirected = to;
            isRedirecting = true;
        }
    }

    void setFallbacks(Fallbacks fallbacks) {
        standby = fallbacks.standby().isEmpty() ? null : find(current, fallbacks.standby(), "");
        others = fallbacks.others().stream()
                .map(address -> find(current, address, ""))
                .filter(Objects::nonNull)
                .toList();
    }

    /** A client that can use the invite dials only that, since two logins at one server would displace each other. */
    void setSuccessors(Successors named, String ownKey) {
        ServerContact invite =
                named.entries().isEmpty() || named.invite().isEmpty() ? null : find(current, named.invite(), "");
        successors = invite != null
                ? List.of(invite)
                : named.entries().stream()
                        .filter(entry ->
                                !entry.address().isEmpty() && !entry.serverKey().equals(ownKey))
                        .map(entry -> find(current, entry.address(), entry.serverKey()))
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** Has the client also ask the earlier hosts and successors that may still have the match, until one welcomes it. */
    void setRivals(List<Redirect> servers) {
        rivals = servers.stream()
                .filter(server -> !InviteCode.isValid(server.address())
                        && !server.serverKey().equals(current.shownKey()))
                .map(server -> dialsAddresses ? locate(server) : null)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The link is lost, and the further servers get their turns from now on. */
    void onLost(long nowNs) {
        turn = -1;
        turnEndNs = nowNs + TURN_NS;
    }

    /** Closes the attempts that have failed. */
    void hangUpLost(boolean isSilent, long nowNs) {
        for (int i = 0; i < contacts.size(); i++) {
            ServerContact contact = contacts.get(i);
            if ((isSilent || !contact.isWelcomed()) && contact.hasNewHolder()) {
                contact.drop();
            }
            if (contact.hangUpIfLost(nowNs) && contact == redirected) {
                isRedirecting = false;
            }
        }
    }

    /** Dials the servers that can meet the need, hangs up on the rest, and forgets those that are named no more. */
    void dial(Need need, long nowNs) {
        if (need == Need.FIRST) {
            current = isRedirecting && redirected != null ? redirected : home;
        } else if (need == Need.ANY && nowNs >= turnEndNs) {
            ServerContact asked = whoseTurn();
            turn += asked != null && asked.connection() != null ? 0 : 1;
            turnEndNs = nowNs + TURN_NS;
        }
        for (int i = contacts.size() - 1; i >= 0; i--) {
            ServerContact contact = contacts.get(i);
            if (meets(contact, need)) {
                contact.dial(nowNs);
            } else if (isNamed(contact)) {
                contact.hangUp(nowNs);
            } else {
                contacts.remove(i).close();
            }
        }
    }

    /** Sends what is due, and returns when to call again. */
    long service(long nowNs) {
        long dueNs = Long.MAX_VALUE;
        for (int i = 0; i < contacts.size(); i++) {
            dueNs = Math.min(dueNs, contacts.get(i).service(nowNs));
        }
        return dueNs;
    }

    void close() {
        contacts.forEach(ServerContact::close);
        contacts.clear();
    }

    /** A server means its own machine when it names a loopback address. */
    static String seenFrom(String serverName, String address) {
        int hostEnd = serverName.lastIndexOf(':');
        return Successors.isLoopback(address) && address.matches(".*:[0-9]+") && hostEnd > 0
                ? serverName.substring(0, hostEnd) + address.substring(address.lastIndexOf(':'))
                : address;
    }

    private boolean meets(ServerContact contact, Need need) {
        boolean isAsked = contact == current || (isRedirecting && contact == redirected);
        return switch (need) {
            case FIRST, NONE -> isAsked;
            case STANDBY -> isAsked || contact == standby;
            case ANY ->
                isAsked
                        || contact == redirected
                        || contact == standby
                        || contact == whoseTurn()
                        || successors.contains(contact)
                        || rivals.contains(contact);
            case SUCCESSOR -> contact == redirected || successors.contains(contact);
            case NOBODY -> false;
            case NAMED -> contact == (redirected == null ? current : redirected);
        };
    }

    /** The server that the player named comes last. It is no fallback once the match has passed to a player. */
    private @Nullable ServerContact whoseTurn() {
        int place = turn % (others.size() + 1);
        if (place < 0 || place == others.size()) {
            return place < 0 || !current.namedKey().isEmpty() ? null : home;
        }
        return others.get(place);
    }

    private boolean isNamed(ServerContact contact) {
        return contact == home
                || contact == current
                || contact == redirected
                || contact == standby
                || others.contains(contact)
                || successors.contains(contact)
                || rivals.contains(contact);
    }

    /** The contact for what a server has named, or null if this client cannot or may not dial that. */
    private @Nullable ServerContact find(ServerContact from, String address, String serverKey) {
        try {
            if (InviteCode.isValid(address)) {
                return contact(address, "");
            } else if (!dialsAddresses) {
                return null;
            }
            return serverKey.isEmpty()
                    ? contact(address, from.namedKey())
                    : contact(seenFrom(from.remote().name(), address), serverKey);
        } catch (IllegalArgumentException cannotBeDialled) {
            return null;
        }
    }

    /** Null if it cannot be dialled, as a code cannot without a relay. */
    private @Nullable ServerContact locate(Redirect server) {
        try {
            return contact(server.address(), server.serverKey());
        } catch (IllegalArgumentException cannotBeDialled) {
            return null;
        }
    }

    private ServerContact contact(String address, String serverKey) {
        RemoteServer remote = platform.locate(address);
        for (ServerContact known : contacts) {
            if (known.remote().name().equals(remote.name()) && known.namedKey().equals(serverKey)) {
                remote.close();
                return known;
            }
        }
        ServerContact contact = new ServerContact(remote, serverKey, connections, observer);
        contacts.add(contact);
        return contact;
    }
}
