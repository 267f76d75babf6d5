package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientOptions;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A client's network work: it has a {@link ServerSelector} keep it connected, passes the game's requests on, and ends. */
public final class ClientAgent implements Agent, ClientInbox.Recipient, ServerSelector.Ending {
    private static final System.Logger LOG = System.getLogger(ClientAgent.class.getName());

    private final ClientCredentials credentials;
    private final Mailbox mailbox;
    private final ConnectionState state;
    private final ClientClock clock;
    private final ServerSelector selector;
    private long dueNs;

    /** When leaving times out. */
    private long giveUpNs;

    public ClientAgent(
            ClientPlatform platform,
            ClientOptions options,
            ClientCredentials credentials,
            LinkFactory links,
            Mailbox mailbox,
            CrossingPoints shared) {
        this.credentials = credentials;
        this.mailbox = mailbox;
        state = shared.state();
        clock = shared.clock();
        selector = new ServerSelector(platform, options, credentials, links, mailbox, shared, this);
    }

    @Override
    public void work(long platformNs) {
        long nowNs = clock.fromPlatform(platformNs);
        dueNs = nowNs + Protocol.REPEAT_NS;
        if (isDone()) {
            return;
        }
        mailbox.drain(nowNs);
        if (state.phase().isOpen()) {
            dueNs = Math.min(dueNs, selector.stayConnected(nowNs));
        }
        ServerConnection connection = connection();
        if (state.phase() == ConnectionPhase.STOPPING
                || (state.phase() == ConnectionPhase.LEAVING
                        && (connection == null || connection.isDelivered() || nowNs >= giveUpNs))) {
            if (connection != null) {
                connection.acknowledge(nowNs);
            }
            stop();
        } else {
            dueNs = Math.min(dueNs, selector.service(nowNs));
        }
    }

    @Override
    public long deadlineNs() {
        return clock.toPlatform(dueNs);
    }

    @Override
    public long tickDeadlineNs() {
        return NEVER;
    }

    @Override
    public boolean isDone() {
        return state.phase() == ConnectionPhase.STOPPED;
    }

    @Override
    public void abort(Throwable cause) {
        LOG.log(System.Logger.Level.ERROR, "The client's network work has failed", cause);
        end(Reason.FAILED, "The network failed: " + cause);
        stop();
    }

    @Override
    public void onReady(Subscription subscription, @Nullable Outbound inputs, long[] firstInputs) {
        ServerConnection connection = connection();
        if (connection != null && state.phase() != ConnectionPhase.LEAVING) {
            connection.ready(subscription, inputs, firstInputs);
        }
    }

    @Override
    public void onDesync(Subscription subscription, long tick) {
        ServerConnection connection = connection();
        if (connection != null) {
            connection.reportDesync(subscription, tick);
        }
    }

    @Override
    public void onLobbyMessage(DirectBuffer message) {
        ServerConnection connection = connection();
        if (connection != null && state.phase() == ConnectionPhase.CONNECTED) {
            connection.send(message);
        }
    }

    @Override
    public void onTakeover(boolean isHosting) {
        if (state.phase().isOpen()) {
            selector.succession().onTakeover(isHosting);
        }
    }

    @Override
    public void leave(Reason reason, String message, long nowNs) {
        ServerConnection connection = connection();
        if (state.phase().isOpen()) {
            publishEnd(connection == null ? ConnectionPhase.STOPPING : ConnectionPhase.LEAVING, reason, message);
            giveUpNs = nowNs + Protocol.GOODBYE_NS;
            if (connection != null) {
                connection.sayGoodbye(reason);
            }
        }
    }

    @Override
    public void end(Reason reason, String message) {
        if (state.phase().isOpen()) {
            publishEnd(ConnectionPhase.STOPPING, reason, message);
        } else if (state.phase() == ConnectionPhase.LEAVING) {
            state.moveTo(ConnectionPhase.STOPPING);
        }
    }

    private void publishEnd(ConnectionPhase next, Reason reason, String message) {
        // First, so that a new client which the game starts in answer to the end gets the same key and seat.
        credentials.releaseKey();
        state.end(next, ClientStatus.closed(reason, message));
    }

    private void stop() {
        selector.close();
        state.moveTo(ConnectionPhase.STOPPED);
    }

    private @Nullable ServerConnection connection() {
        return selector.connection();
    }
}
