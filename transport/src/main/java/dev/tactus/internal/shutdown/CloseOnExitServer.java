package dev.tactus.internal.shutdown;

import dev.tactus.game.Simulation;
import dev.tactus.match.Server;

/**
 * A server that is closed when the JVM ends. If another thread is already closing it, the hook waits for that. The hook
 * polls the server while it closes the clients, so that an inline server hears the host's own client leave.
 *
 * @param <S> the game's state
 */
public final class CloseOnExitServer<S extends Simulation> extends ForwardingServer<S> {
    private final ShutdownHook.Entry entry =
            new ShutdownHook.Entry(ShutdownHook.Stage.SERVERS, this::close, this::poll);

    /** Takes over a server that has just started. */
    public CloseOnExitServer(Server<S> server) {
        super(server);
        ShutdownHook.add(entry);
    }

    @Override
    protected void afterClose() {
        ShutdownHook.remove(entry);
    }
}
