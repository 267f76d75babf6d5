package dev.tactus.internal.server;

import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Simulation;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.link.Workbench;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.archive.RoomNames;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.room.RoomAgent;
import dev.tactus.internal.server.room.RoomControls;
import dev.tactus.internal.server.room.RoomOrders;
import dev.tactus.internal.server.room.Rooms;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.Origin;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of a server.
 *
 * @param <S> the game's state
 */
public final class HostedServer<S extends Simulation> implements Server<S> {
    private static final System.Logger LOG = System.getLogger(HostedServer.class.getName());

    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Object finishing = new Object();
    private final ServerPlatform platform;
    private final Context context;
    private final Rooms<S> rooms;
    private final RoomOrders orders;
    private final ServerAgent agent;

    /** Makes the world, and starts the agent. */
    public HostedServer(
            ServerPlatform platform, Game<S> game, ServerOptions options, ServerListener<S> listener, Origin origin) {
        this.platform = platform;
        Identity identity = Identity.ofServer(platform, game.id(), options.settings());
        context = new Context(
                platform,
                game,
                options,
                identity,
                origin,
                new Mailbox(platform),
                new ServerClock(),
                new Workbench(platform.counters()),
                new Tracer());

        rooms = new Rooms<>(context, game, listener, this::onFailure);
        orders = new RoomOrders(context, rooms);
        agent = new ServerAgent(context, rooms, this::onAborted);
        context.tracer()
                .open(
                        platform,
                        options.settings(),
                        Side.SERVER,
                        game.id(),
                        rooms.main().archive()::onError);
        rooms.begin();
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
        return rooms.main().controls();
    }

    @Override
    public Optional<Room> room(String name) {
        return rooms().stream().filter(open -> open.name().equals(name)).findFirst();
    }

    @Override
    public List<Room> rooms() {
        return rooms.all().stream().<Room>map(RoomAgent::controls).toList();
    }

    @Override
    public void setTickRate(int ticksPerSecond) {
        RoomControls.checkRate(ticksPerSecond);
        if (!closed.get()) {
            context.mailbox().post(nowNs -> rooms.setTickRate(ticksPerSecond));
        }
    }

    @Override
    public CompletionStage<Room> openRoom(String name, byte[] parameters) {
        if (!RoomNames.isAllowed(name)) {
            throw new IllegalArgumentException(RoomNames.RULE + ", unlike " + RoomNames.quote(name));
        }
        return orders.place(name, Sizes.copy("Match parameters", parameters, Limits.PARAMETER_BYTES));
    }

    @Override
    public void ban(String fingerprint) {
        String checked = Identity.checkFingerprint(fingerprint);
        if (!closed.get()) {
            context.mailbox().post(nowNs -> agent.door().ban(checked, nowNs));
        }
    }

    @Override
    public Optional<String> joinProblem() {
        return closed.get() || agent.isDone() ? Optional.of("The server has stopped.") : platform.acceptProblem();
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
            rooms.refuseCalls();
            orders.close();
            context.mailbox().post(agent::stop);
        }
        // On the network thread this throws, and a later call from another thread has to get through.
        platform.close();
        context.tracer().close();
        synchronized (finishing) {
            rethrow(rooms.finish());
        }
        throwFailure();
    }

    /** The caller hears of it only if nothing else is being served, since most callers would close the server. */
    private void onFailure(Room room, Throwable cause) {
        if (room.name().equals(Room.MAIN) && rooms.all().size() == 1) {
            raise(cause);
        } else {
            LOG.log(Level.ERROR, "The match in room " + RoomNames.quote(room.name()) + " has failed", cause);
        }
    }

    private void onAborted(Throwable cause) {
        raise(cause);
        orders.close();
    }

    private void raise(Throwable cause) {
        LOG.log(Level.ERROR, "The match has failed", cause);
        failure.compareAndSet(null, cause);
        platform.wakeCaller();
    }

    private void throwFailure() {
        rethrow(failure.get() == null ? null : failure.getAndSet(null));
    }

    private static void rethrow(@Nullable Throwable cause) {
        if (cause instanceof RuntimeException exception) {
            throw exception;
        } else if (cause instanceof Error error) {
            throw error;
        } else if (cause != null) {
            throw new IllegalStateException("The server has failed", cause);
        }
    }
}
