package dev.tactus.internal.client.shared;

import dev.tactus.config.Settings;
import dev.tactus.internal.platform.ReservedPort;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.internal.wire.Rivals;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/**
 * The network thread's word to the game's thread that this client is to host the match, with all that it takes beside
 * the state. It passes the port and the claim on.
 *
 * @param nonce a random number, which tells this server from any other of the match, also from one with the same key
 * @param settings the client's say in the server's: where it listens, and its relay
 * @param handover what the old host last said of its rules and members
 * @param claim the invite, if the match has one
 * @param rivals who else may have the match, if it has no invite
 * @param probed the keys of those that the client still looks for, in a concurrent set
 * @param superseded completes if the match turns out to go on elsewhere, with the way there. It fails if the server cannot
 *     load the match
 * @param clients how many have a working link to the server, as it last counted
 * @param closed completes when the server has closed and finished its files
 */
@SuppressWarnings("ArrayRecordComponent") // Orders are compared by identity.
public record TakeoverOrder(
        Subscription from,
        ReservedPort port,
        byte[] privateKey,
        String serverKey,
        int nonce,
        UnaryOperator<Settings> settings,
        byte[] handover,
        Optional<HostRegistration> claim,
        Rivals rivals,
        Set<String> probed,
        CompletableFuture<Redirect> superseded,
        AtomicInteger clients,
        CompletableFuture<Void> closed) {}
