package dev.tactus.internal.client.network;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ClientStatus;
import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A client's network work. It keeps a connection to the server, one attempt after another, until the client ends. It alone
 * changes the {@link ConnectionPhase}.
 */
public final class ClientAgent implements Agent, ClientInbox.Recipient, ConnectionEvents {
    private static final System.Logger LOG = System.getLogger(ClientAgent.class.getName());

    /** The least time between two attempts, in case channels fail at once. */
    private static final long REDIAL_NS = 250_000_000;

    private static final long NOT_STARTED = Long.MIN_VALUE;

    private final ClientPlatform platform;
    private final ClientCredentials credentials;
    private final Mailbox mailbox;
    private final ConnectionState state;
    private final ClientClock clock;
    private final ConnectionFactory connections;
    private final long connectTimeoutNs;
    private @Nullable ConnectionAttempt attempt;
    private long seatTimeoutNs;
    private long dialledNs = -REDIAL_NS;
    private long dueNs;

    /** When connecting, reconnecting or leaving times out. */
    private long giveUpNs = NOT_STARTED;

    public ClientAgent(
            ClientPlatform platform,
            Settings settings,
            ClientCredentials credentials,
            LinkFactory links,
            Mailbox mailbox,
            CrossingPoints shared) {
        this.platform = platform;
        this.credentials = credentials;
        this.mailbox = mailbox;
        state = shared.state();
        clock = shared.clock();
        connections = new ConnectionFactory(platform, settings, credentials, links, mailbox, shared, this);
        connectTimeoutNs = settings.get(Settings.TIMEOUT_CONNECT).toNanos();
    }

    @Override
    public void work(long platformNs) {
        long nowNs = clock.fromPlatform(platformNs);
        dueNs = nowNs + Protocol.REPEAT_NS;
        if (isDone()) {
            return;
        }
        if (giveUpNs == NOT_STARTED) {
            // With inline threading, the first work can come long after the client was made.
            giveUpNs = nowNs + connectTimeoutNs;
        }
        mailbox.drain(nowNs);
        if (state.phase().isOpen()) {
            stayConnected(nowNs);
        }
        ServerConnection connection = connection();
        if (state.phase() == ConnectionPhase.STOPPING
                || (state.phase() == ConnectionPhase.LEAVING
                        && (connection == null || connection.isDelivered() || nowNs >= giveUpNs))) {
            if (connection != null) {
                connection.acknowledge(nowNs);
            }
            stop();
        } else if (attempt != null) {
            dueNs = Math.min(dueNs, attempt.service(nowNs));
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
    public void onWelcome(Welcome welcome) {
        if (state.phase() == ConnectionPhase.RECONNECTING) {
            platform.counters().increment(Counter.RECONNECTS);
        }
        if (state.phase().isOpen()) {
            seatTimeoutNs = welcome.terms().seatTimeoutNs();
            state.moveTo(ConnectionPhase.CONNECTED);
        }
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
            connection.sendForGame(message);
        }
    }

    @Override
    public void onMalformed(String what, long nowNs) {
        platform.counters().increment(Counter.MALFORMED);
        leave(Reason.BAD_DATA, ClientStatus.badData(what), nowNs);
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

    private void stayConnected(long nowNs) {
        if (attempt != null && attempt.isLost(nowNs)) {
            closeAttempt();
            if (state.phase() == ConnectionPhase.CONNECTED) {
                // Counted from now and not from the last packet, so a client that was suspended still gets its try.
                giveUpNs = nowNs + seatTimeoutNs;
                state.moveTo(ConnectionPhase.RECONNECTING);
            }
        }
        if (state.phase() != ConnectionPhase.CONNECTED && nowNs >= giveUpNs) {
            giveUp();
        } else if (attempt == null && nowNs - dialledNs >= REDIAL_NS) {
            dialledNs = nowNs;
            attempt = connections.dial(nowNs);
        }
    }

    private void giveUp() {
        String server = platform.serverName();
        String problem = platform.dialProblem();
        if (state.phase() == ConnectionPhase.RECONNECTING) {
            end(
                    Reason.TIMEOUT,
                    "The connection to " + server + " is lost" + (problem.isEmpty() ? "" : ": " + problem) + ".");
        } else if (problem.isEmpty()) {
            end(Reason.UNREACHABLE, "No server answered at " + server + ".");
        } else {
            end(Reason.UNREACHABLE, "Cannot reach " + server + ": " + problem + ".");
        }
    }

    private void stop() {
        closeAttempt();
        state.moveTo(ConnectionPhase.STOPPED);
    }

    private void closeAttempt() {
        if (attempt != null) {
            attempt.close();
            attempt = null;
        }
    }

    private @Nullable ServerConnection connection() {
        return attempt == null ? null : attempt.connection();
    }
}
