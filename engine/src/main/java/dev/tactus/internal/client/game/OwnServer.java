package dev.tactus.internal.client.game;

import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.HostStarter;
import dev.tactus.internal.client.shared.TakeoverOrder;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import java.lang.System.Logger.Level;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The server that a client runs once it has taken its match over. It follows the network thread's {@link TakeoverOrder}.
 *
 * @param <S> the game's state
 */
final class OwnServer<S extends Simulation> {
    private static final System.Logger LOG = System.getLogger(OwnServer.class.getName());

    private final ConnectionState connection;
    private final ClientInbox inbox;
    private final HostStarter<S> starter;
    private final ClientListener<S> listener;
    private @Nullable TakeoverOrder followed;
    private Optional<Server<S>> server = Optional.empty();

    OwnServer(ConnectionState connection, ClientInbox inbox, HostStarter<S> starter, ClientListener<S> listener) {
        this.connection = connection;
        this.inbox = inbox;
        this.starter = starter;
        this.listener = listener;
    }

    /** The server, once it has the match and has welcomed this client. */
    Optional<Server<S>> get() {
        return followed == null || followed.from().equals(connection.subscription()) ? Optional.empty() : server;
    }

    /** Closes a server that the match has left, and starts one once the game has stepped every bundle that it has. */
    @SuppressWarnings("ReferenceEquality") // Each order is made once.
    void follow(@Nullable ConfirmedSimulation<S> confirmed) {
        TakeoverOrder order = connection.takeover();
        if (order == followed) {
            return;
        }
        closeServer();
        if (order != null && confirmed != null && confirmed.canStep()) {
            return;
        }
        followed = order;
        if (order != null) {
            try {
                server = start(order, confirmed);
            } finally {
                order.port().close();
                inbox.postTakeover(server.isPresent());
            }
        }
    }

    /** Call it once the network thread has stopped. The server hands the match on as it closes. */
    void close() {
        TakeoverOrder order = connection.takeover();
        if (order != null) {
            order.port().close();
        }
        closeServer();
    }

    /** A client that cannot host is still a player, and follows the next successor. */
    private Optional<Server<S>> start(TakeoverOrder order, @Nullable ConfirmedSimulation<S> confirmed) {
        if (confirmed == null || confirmed.timeline() != order.from().timeline() || confirmed.isRepairing()) {
            return Optional.empty();
        }
        ServerListener<S> serverListener = listener.serverListener();
        try {
            return Optional.of(starter.start(order, confirmed.held(), serverListener));
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "This client could not take the match over", e);
            return Optional.empty();
        }
    }

    private void closeServer() {
        Optional<Server<S>> closing = server;
        server = Optional.empty();
        try {
            closing.ifPresent(Server::close);
        } finally {
            if (followed != null) {
                followed.closed().complete(null);
            }
        }
    }
}
