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
 * {@link Ownership}.
 *
 * @param <S> the game's state
 */
public final class HookedOffline<S extends Simulation> implements Offline<S> {
    private final Ownership ownership = new Ownership();
    private final ShutdownHook.Entry entry = new ShutdownHook.Entry(ShutdownHook.Stage.SERVERS, this::shutDown);
    private final List<HookedClient<S>> clients = new ArrayList<>();
    private final Offline<S> match;
    private final Server<S> server;

    /** Takes over a match that has just started. */
    public HookedOffline(Offline<S> match) {
        this.match = match;
        server = new OwnedServer<>(match.server(), ownership);
        ShutdownHook.add(entry);
    }

    @Override
    public Server<S> server() {
        return server;
    }

    @Override
    public Client<S> join(ClientOptions options, ClientListener<S> listener) {
        boolean outermost = ownership.enter();
        try {
            HookedClient<S> client = new HookedClient<>(match.join(options, listener), ownership);
            clients.removeIf(earlier -> earlier.status().isClosed());
            clients.add(client);
            return client;
        } finally {
            ownership.leave(outermost);
        }
    }

    @Override
    public void close() {
        try {
            ownership.close(match::close);
        } finally {
            ShutdownHook.remove(entry);
        }
    }

    private void shutDown() {
        ownership.close(() -> {
            try (server) {
                clients.forEach(HookedClient::disconnect);
            }
        });
    }

    private static final class OwnedServer<S extends Simulation> extends ForwardingServer<S> {
        private final Ownership ownership;

        OwnedServer(Server<S> server, Ownership ownership) {
            super(server);
            this.ownership = ownership;
        }

        @Override
        public void poll() {
            boolean outermost = ownership.enter();
            try {
                super.poll();
            } finally {
                ownership.leave(outermost);
            }
        }

        @Override
        public void await(long timeoutNs) {
            boolean outermost = ownership.enter();
            try {
                super.await(timeoutNs);
            } finally {
                ownership.leave(outermost);
            }
        }

        @Override
        public void close() {
            ownership.close(super::close);
        }
    }
}
