package dev.tactus.match;

import dev.tactus.game.Simulation;

/**
 * A running server. Any thread may call it, except that one thread at a time runs {@link #poll} and {@link #await}.
 *
 * @param <S> the game's state
 */
public interface Server<S extends Simulation> extends AutoCloseable {
    /** The first of the server's two UDP ports. */
    int port();

    /** The fingerprint of the server's key, which a client can pin with {@code server.fingerprint}. */
    String fingerprint();

    /** The room that clients join unless they name another. */
    Room room();

    /**
     * Removes the player with this key, and refuses the key until the server stops. The {@code banned} setting lasts.
     *
     * @throws IllegalArgumentException if this is not a fingerprint
     */
    void ban(String fingerprint);

    /** How often something has happened on this server. */
    long count(Counter counter);

    /**
     * With {@code threading = inline}, does the network work; call it at least once a tick. In either mode it throws
     * the exception that ended the match, once. It never blocks.
     */
    void poll();

    /** Waits until {@link #poll} may have work, or for the timeout at most. */
    void await(long timeoutNs);

    /**
     * Tells the clients, waiting a second at most, then releases every thread, socket and file. It throws the exception
     * that ended the match if {@link #poll} has not.
     */
    @Override
    void close();
}
