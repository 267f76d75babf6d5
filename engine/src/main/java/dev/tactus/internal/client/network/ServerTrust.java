package dev.tactus.internal.client.network;

import dev.tactus.internal.platform.InviteHolder;
import dev.tactus.internal.wire.Successors;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a client has learned of its servers' identities, kept from one connection to the next. */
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

    /** The key of the server that the player meant: the configured one, or else the first that was accepted. */
    private Optional<String> ownerKey;

    /** The address or code that the player gave. */
    private @Nullable ServerContact home;

    /** The only successors that may hold the invite, or empty if any may. */
    private Set<String> allowedHolders = Set.of();

    private String hostKey = "";
    private boolean wasWelcomed;
    private int proofsSent;
    private boolean passwordConfirmed;

    ServerTrust(Optional<String> pin) {
        ownerKey = pin;
    }

    void setHome(ServerContact contact) {
        home = contact;
    }

    /** The host with this key has named its successors. */
    void onSuccessors(String serverKey, Successors named) {
        hostKey = serverKey;
        allowedHolders = named.isExclusive()
                ? Stream.concat(Stream.of(serverKey), named.entries().stream().map(Successors.Entry::serverKey))
                        .collect(Collectors.toSet())
                : Set.of();
    }

    /** A pinned server vouches for its successors only once it has welcomed the client. */
    Expectation expect(ServerContact contact) {
        Optional<InviteHolder> holder = contact.remote().holder();
        if (holder.isPresent() && (wasWelcomed || ownerKey.isEmpty())) {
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
