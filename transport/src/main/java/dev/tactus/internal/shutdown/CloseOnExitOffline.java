package dev.tactus.internal.shutdown;

import dev.tactus.game.Simulation;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Offline;
import dev.tactus.match.Server;
import java.util.ArrayList;
import java.util.List;

/**
 * An offline match that is closed when the JVM ends. Polling any of its peers runs them all, so they share one
 * {@link CallerLock}.
 *
 * @param <S> the game's state
 */
public final class CloseOnExitOffline<S extends Simulation> implements Offline<S> {
    private final CallerLock callerLock = new CallerLock();
    private final ShutdownHook.Entry entry = new ShutdownHook.Entry(ShutdownHook.Stage.SERVERS, this::shutDown);
    private final List<CloseOnExitClient<S>> clients = new ArrayList<>();
    private final Offline<S> match;
    private final Server<S> server;

    /** Takes over a match that has just started. */
    public CloseOnExitOffline(Offline<S> match) {
        this.match = match;
        server = new OwnedServer<>(match.server(), callerLock);
        ShutdownHook.add(entry);
    }

    @Override
    public Server<S> server() {
        return server;
    }

    @Override
    public Client<S> join(ClientOptions options, ClientListener<S> listener) {
        boolean outermost = callerLock.enter();
        try {
            CloseOnExitClient<S> client = new CloseOnExitClient<>(match.join(options, listener), callerLock);
            clients.removeIf(earlier -> earlier.status().isClosed());
            clients.add(client);
            return client;
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public void close() {
        try {
            callerLock.close(match::close);
        } finally {
            ShutdownHook.remove(entry);
        }
    }

    private void shutDown() {
        callerLock.close(() -> {
            try (server) {
                clients.forEach(CloseOnExitClient::disconnect);
            }
        });
    }

    private static final class OwnedServer<S extends Simulation> extends ForwardingServer<S> {
        private final CallerLock callerLock;

        OwnedServer(Server<S> server, CallerLock callerLock) {
            super(server);
            this.callerLock = callerLock;
        }

        @Override
        public void poll() {
            boolean outermost = callerLock.enter();
            try {
                super.poll();
            } finally {
                callerLock.leave(outermost);
            }
        }

        @Override
        public void await(long timeoutNs) {
            boolean outermost = callerLock.enter();
            try {
                super.await(timeoutNs);
            } finally {
                callerLock.leave(outermost);
            }
        }

        @Override
        protected void closeBy(Runnable closing) {
            callerLock.close(closing);
        }
    }
}
