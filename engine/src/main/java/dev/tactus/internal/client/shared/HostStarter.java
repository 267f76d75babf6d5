package dev.tactus.internal.client.shared;

import dev.tactus.game.Simulation;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;

/**
 * Starts the server of a client that takes its match over, on the game's thread.
 *
 * @param <S> the game's state
 */
@FunctionalInterface
public interface HostStarter<S extends Simulation> {
    /** It throws if no server can be started. */
    Server<S> start(TakeoverOrder order, HeldMatch<S> match, ServerListener<S> listener);
}
