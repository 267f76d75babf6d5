package dev.tactus.internal.platform;

import java.util.Optional;

/** The platform of a client, which knows the server's address. */
public interface ClientPlatform extends Platform {
    /** The server that the player named. */
    RemoteServer server();

    /**
     * Binds a port for a server that this process may start later. Any thread may call it.
     *
     * @param port 0 for any free one
     * @throws java.io.UncheckedIOException with a plain message, if the port cannot be had
     */
    ReservedPort reservePort(String bind, int port);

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
}
