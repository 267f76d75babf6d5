package dev.tactus.cli.match;

import dev.tactus.arena.ArenaGame;
import dev.tactus.cli.game.MatchParameters;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.hosting.ServerMonitor;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.match.ClusterServer;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.agrona.LangUtil;
import org.jspecify.annotations.Nullable;

/** A server that prints where it listens and what happens in its rooms. */
public final class ReportingServer implements AutoCloseable {
    private final TickTimes times;
    private final Server<?> server;
    private final ServerLog<?> log;
    private final String address;
    private @Nullable Throwable mainFailure;
    private boolean wasFailed;
    private volatile boolean restarting;

    /** Starts the server, with the parameters that the settings give. */
    public <S extends Simulation> ReportingServer(Game<S> game, ServerOptions options, Output output) {
        this(
                game,
                options.withParameters(MatchParameters.of(game, options.settings())),
                output,
                ServerMonitor.create(),
                room -> {});
    }

    /** Starts the server under a monitor, which stays the caller's to close, and reports each end of a match. */
    public <S extends Simulation> ReportingServer(
            Game<S> game, ServerOptions options, Output output, ServerMonitor monitor, Consumer<Room> afterEnd) {
        Settings settings = options.settings();
        boolean arena = game instanceof ArenaGame;
        ServerLog<S> log = new ServerLog<>(output, afterEnd);
        this.log = log;
        times = new TickTimes(settings.get(Settings.TICK_RATE), System::nanoTime);
        try {
            server = start(monitor, game, options.withProbe(times), log);
            // In a cluster the main room may be elsewhere.
            int tickRate = server.room(Room.MAIN).map(Room::tickRate).orElse(settings.get(Settings.TICK_RATE));
            times.setTickRate(tickRate);
            address = Formats.address(settings.get(Settings.BIND), server.port());
            output.event(
                    JsonEvent.of("listening")
                            .with("port", server.port())
                            .with("tickRate", tickRate)
                            .with("bind", settings.get(Settings.BIND))
                            .with("fingerprint", server.fingerprint())
                            .with("game", game.id()),
                    (arena ? "Arena" : "The game \"" + game.id() + "\"") + " is listening on " + address
                            + " (UDP) at "
                            + Formats.count(tickRate, "tick") + " a second.");
            // A throwaway key is of no interest.
            if (!settings.isSet(Settings.SERVER_KEY_FILE)
                    || settings.get(Settings.SERVER_KEY_FILE).isPresent()) {
                output.say("Its key has the fingerprint " + server.fingerprint() + ".");
            }
            if (server instanceof ClusterServer<?> member) {
                output.event(
                        JsonEvent.of("clusterJoined").with("address", member.address()),
                        "It has joined the cluster as " + member.address() + ".");
            }
        } finally {
            log.open();
        }
    }

    /** Starts the server. An unreadable save fails the run, but a file that would be overwritten is a usage error. */
    private static <S extends Simulation> Server<S> start(
            ServerMonitor monitor, Game<S> game, ServerOptions options, ServerLog<S> log) {
        try {
            return monitor.host(game, options, log);
        } catch (UncheckedIOException e) {
            String message = String.valueOf(e.getMessage());
            if (e.getCause() instanceof BadFileException && message.matches("(?s)Cannot (save|record) to .*")) {
                throw new IllegalArgumentException(message, e);
            }
            throw e;
        }
    }

    /** Whether a save, a replay or a trace could not be written. */
    public boolean hadFileError() {
        return log.hadFileError();
    }

    /** Whether an exception has ended a match, in any room. */
    public boolean hadFailure() {
        return log.hadFailure();
    }

    /** Whether a player hosts the match now, so that this server has nothing left to do. */
    public boolean isSuperseded() {
        return log.isSuperseded();
    }

    /** The server itself, for its controls and figures. */
    public Server<?> server() {
        return server;
    }

    /** Where it listens. */
    public String address() {
        return address;
    }

    /** The last closed tick. */
    public long tick() {
        return server.room().tick();
    }

    /**
     * Serves for this long at most, in either threading mode. It throws the exception that ended the main room's match,
     * but not before the last other room has closed.
     */
    public void serve(long timeoutNs) {
        server.await(timeoutNs);
        try {
            server.poll();
        } catch (RuntimeException | Error e) {
            mainFailure = e;
        }
        Room.Phase phase = server.room().phase();
        if (wasFailed && phase != Room.Phase.FAILED && phase != Room.Phase.CLOSED) {
            // The console has started another match in the main room.
            mainFailure = null;
        }
        wasFailed = phase == Room.Phase.FAILED;
        if (mainFailure != null && (server.rooms().size() == 1 || phase == Room.Phase.CLOSED)) {
            LangUtil.rethrowUnchecked(mainFailure);
        }
    }

    /** The timing of its ticks. */
    public TickTimes times() {
        return times;
    }

    /** The counters that are not zero. */
    public Map<Counter, Long> counts() {
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            if (server.count(counter) != 0) {
                counts.put(counter, server.count(counter));
            }
        }
        return counts;
    }

    /** Has {@link #close} tell the clients to wait for the server's return. Any thread may call it. */
    public void expectRestart() {
        restarting = true;
    }

    @Override
    public void close() {
        if (restarting) {
            server.closeForRestart();
        } else {
            server.close();
        }
    }
}
