package dev.tactus.internal.server;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.Origin;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The host's side of a server.
 *
 * @param <S> the game's state
 */
public final class HostedServer<S extends Simulation> implements Server<S> {
    private static final System.Logger LOG = System.getLogger(HostedServer.class.getName());

    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final ServerPlatform platform;
    private final ServerListener<S> listener;
    private final Context context;
    private final RoomAgent<S> room;
    private final ServerAgent agent;

    /** Makes the world, and starts the agent. */
    public HostedServer(
            ServerPlatform platform, Game<S> game, ServerOptions options, ServerListener<S> listener, Origin origin) {
        this.platform = platform;
        this.listener = listener;
        Identity identity = Identity.of(options.settings().get(Settings.SERVER_KEY_FILE), platform);
        context = new Context(
                platform, game, options, identity, origin, new Mailbox(platform), new ServerClock(), new Tracer());
        room = new RoomAgent<>(context, game, listener, this::onFailure);
        agent = new ServerAgent(context, room, this::onFailure);
        context.tracer().open(platform, options.settings(), Side.SERVER, game.id(), room.archive()::onError);
        platform.start(agent, agent);
    }

    @Override
    public int port() {
        return platform.port();
    }

    @Override
    public String fingerprint() {
        return context.identity().fingerprint();
    }

    @Override
    public Room room() {
        return room.controls();
    }

    @Override
    public Optional<Room> room(String name) {
        return rooms().stream().filter(open -> open.name().equals(name)).findFirst();
    }

    @Override
    public List<Room> rooms() {
        return List.of(room());
    }

    @Override
    public void setTickRate(int ticksPerSecond) {
        room().setTickRate(ticksPerSecond);
    }

    @Override
    public void ban(String fingerprint) {
        String checked = Identity.checkFingerprint(fingerprint);
        if (!closed.get()) {
            context.mailbox().post(nowNs -> agent.door().ban(checked, nowNs));
        }
    }

    @Override
    public long count(Counter counter) {
        return platform.counters().get(counter);
    }

    @Override
    public void poll() {
        if (!closed.get()) {
            platform.receive();
            platform.work();
        }
        throwFailure();
    }

    @Override
    public void await(long timeoutNs) {
        if (!closed.get()) {
            platform.await(timeoutNs);
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            room.controls().close();
            context.mailbox().post(agent::stop);
        }
        // On the network thread this throws, and a later call from another thread has to get through.
        platform.close();
        context.tracer().close();
        room.archive().close(listener);
        throwFailure();
    }

    private void onFailure(Throwable cause) {
        LOG.log(Level.ERROR, "The match has failed", cause);
        failure.compareAndSet(null, cause);
        platform.wakeCaller();
    }

    private void throwFailure() {
        Throwable cause = failure.get() == null ? null : failure.getAndSet(null);
        if (cause instanceof RuntimeException exception) {
            throw exception;
        } else if (cause instanceof Error error) {
            throw error;
        } else if (cause != null) {
            throw new IllegalStateException("The server has failed", cause);
        }
    }
}
