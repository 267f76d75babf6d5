package dev.tactus.internal.platform;

import java.util.Optional;

/** The platform of a client, which knows the server's address. */
public interface ClientPlatform extends Platform {
    /** The server's address as the player gave it, for messages. */
    String serverName();

    /**
     * The key of a client that was given none, or empty if there is nowhere to keep one.
     *
     * @param fresh becomes the key if there is none yet
     * @throws java.io.UncheckedIOException if the key's file is damaged
     */
    Optional<KeyLease> leaseDefaultKey(KeyOwner owner, byte[] fresh);

    /**
     * As {@link #await}, but it blocks after {@link #close} too. It returns false if the caller cannot wait, as on an
     * interrupted thread, so that a loop around it ends.
     */
    boolean idle(long timeoutNs);

    /** Starts running the agent. */
    void start(Agent agent);

    /**
     * Begins to open a channel to the server, and returns at once. If that turns out to be impossible,
     * as with a name that does not resolve, the channel never opens and {@link #dialProblem} says why.
     */
    Channel dial(Lane lane, Receiver receiver);

    /** What is known to keep the last dial from opening, as part of a sentence, or the empty string. */
    String dialProblem();
}
