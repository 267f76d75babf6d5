package dev.tactus.internal.client;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.game.JoinedClient;
import dev.tactus.internal.client.network.ClientAgent;
import dev.tactus.internal.client.network.ClientCredentials;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.client.shared.HostStarter;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;

/** Builds the two halves of a client, and the state that they share. */
public final class Clients {
    private Clients() {}

    /** Starts connecting. The identity is released when the client's status turns closed. */
    public static <S extends Simulation> Client<S> start(
            ClientPlatform platform,
            Game<S> game,
            ClientOptions options,
            Identity identity,
            ClientListener<S> listener,
            HostStarter<S> starter,
            CounterOrigin origin) {
        ClientCredentials credentials = new ClientCredentials(platform, game, options, identity);
        Mailbox mailbox = new Mailbox(platform::wakeAgent);
        CrossingPoints shared = new CrossingPoints(platform, mailbox);
        Tracer tracer = new Tracer();
        LinkFactory links = LinkFactory.ofClient(platform.counters(), tracer, origin.packet());
        ClientAgent agent = new ClientAgent(platform, options, credentials, links, mailbox, shared);
        shared.inbox().deliverTo(agent);
        Client<S> client = new JoinedClient<>(
                platform, game, options, identity, listener, starter, origin.position(), tracer, shared);
        platform.start(agent);
        return client;
    }
}
