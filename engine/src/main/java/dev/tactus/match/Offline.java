package dev.tactus.match;

import dev.tactus.game.Simulation;

/**
 * A server and its clients in memory, without sockets or threads. All of them belong to one thread at a time, and the
 * match advances whenever one of them is polled. Of a gap between polls at most 200 ms count, so a breakpoint or a
 * level load holds the match still. Only the engine implements this.
 *
 * @param <S> the game's state
 */
public interface Offline<S extends Simulation> extends AutoCloseable {
    /** The server, for the host's controls. It need not be polled, and its port is 0. */
    Server<S> server();

    /** As {@link #join(ClientOptions, ClientListener)}, without a listener. */
    default Client<S> join(ClientOptions options) {
        return join(options, new ClientListener<>() {});
    }

    /**
     * Adds a player or spectator, who goes live within the first polls.
     *
     * @throws IllegalStateException after {@link #close}
     */
    Client<S> join(ClientOptions options, ClientListener<S> listener);

    /** Closes every client and the server. It throws what {@link Server#close} would. */
    @Override
    void close();
}
