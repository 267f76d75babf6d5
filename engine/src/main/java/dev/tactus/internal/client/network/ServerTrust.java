package dev.tactus.internal.client.network;

import dev.tactus.internal.platform.InviteHolder;
import dev.tactus.internal.wire.Successors;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a client has learned of its servers' identities, kept from one connection to the next.
 *
 * <p>A server can send the client on to another only once it has proved its key and any password. The next server must
 * show the same key, or one that the first has named.
 */
final class ServerTrust {
    /**
     * What a server has to show.
     *
     * @param pin the only key to accept, or empty if any will do
     * @param isSuccessor whether that is the key of a player who has taken the match over, and so gets no token
     */
    record Expectation(Optional<String> pin, boolean isSuccessor) {}

    /** A false server can test one guess at the password with each proof that it gets, and then hang up for another. */
    private static final int UNCONFIRMED_PROOFS = 5;

    private static final int MAX_KNOWN_SERVERS = 256;

    private final boolean isPinned;

    /** The keys of the servers that have welcomed this client, and of the successors that they have named. */
    private final Set<String> knownServers = new LinkedHashSet<>();

    /** The key of the server that the player meant: the configured one, or else the first that was accepted. */
    private Optional<String> ownerKey;

    /** The address or code that the player gave. */
    private @Nullable DialledServer home;

    /** The only successors that may hold the invite, or empty if any may. */
    private Set<String> allowedHolders = Set.of();

    private String hostKey = "";
    private boolean wasWelcomed;
    private int proofsSent;
    private boolean passwordConfirmed;

    ServerTrust(Optional<String> pin) {
        ownerKey = pin;
        isPinned = pin.isPresent();
    }

    void setHome(DialledServer contact) {
        home = contact;
    }

    /** The host with this key has named its successors. */
    void onSuccessors(String serverKey, Successors named) {
        hostKey = serverKey;
        named.entries().forEach(entry -> remember(entry.serverKey()));
        allowedHolders = named.isExclusive()
                ? Stream.concat(Stream.of(serverKey), named.entries().stream().map(Successors.Entry::serverKey))
                        .collect(Collectors.toSet())
                : Set.of();
    }

    /** The server with this key has given the client its seat, or would inherit that seat. */
    void remember(String serverKey) {
        knownServers.remove(serverKey);
        knownServers.add(serverKey);
        if (knownServers.size() > MAX_KNOWN_SERVERS) {
            knownServers.remove(knownServers.iterator().next());
        }
    }

    /** Whether a server can know this client. One in the other half of a split may know only an earlier one with its key. */
    boolean mayKnowClient(DialledServer contact) {
        return knownServers.contains(contact.shownKey());
    }

    /** A pinned server vouches for its successors only once it has welcomed the client. */
    Expectation expect(DialledServer contact) {
        Optional<InviteHolder> holder = contact.remote().holder();
        if (holder.isPresent() && (wasWelcomed || !isPinned)) {
            String key = holder.get().serverKey();
            boolean isSuccessor = holder.get().generation() > 0;
            // Anybody can own some other code, and a successor can send the client there.
            boolean isOwner = !isSuccessor && ownerKey.map(key::equals).orElse(contact == home);
            boolean isAllowed = isOwner || allowedHolders.isEmpty() || allowedHolders.contains(key);
            return new Expectation(Optional.of(isAllowed ? key : hostKey), !isOwner);
        }
        return contact.namedKey().isEmpty()
                ? new Expectation(ownerKey, false)
                : new Expectation(
                        Optional.of(contact.namedKey()), isOtherThanOwner(contact.namedKey()) || ownerKey.isEmpty());
    }

    /** A server has proved a key that met the expectation. */
    void onAccepted(String fingerprint, Expectation expected) {
        if (!expected.isSuccessor()) {
            ownerKey = Optional.of(fingerprint);
        }
    }

    void onWelcome() {
        wasWelcomed = true;
    }

    /** Whether another proof of the password may go out. There is no limit once the pinned server has confirmed one. */
    boolean takePasswordAttempt() {
        return passwordConfirmed || proofsSent++ < UNCONFIRMED_PROOFS;
    }

    void onPasswordConfirmed() {
        passwordConfirmed = true;
    }

    private boolean isOtherThanOwner(String key) {
        return ownerKey.isPresent() && !ownerKey.get().equals(key);
    }
}
