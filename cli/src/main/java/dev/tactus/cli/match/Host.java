package dev.tactus.cli.match;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.Text;
import dev.tactus.config.Settings;
import dev.tactus.match.Counter;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.util.EnumMap;
import java.util.Map;

/** An Arena server that prints where it listens and what happens in its room. */
public final class Host implements AutoCloseable {
    private final TickTimes times;
    private final Server<Arena> server;
    private final String address;

    /** Starts the server. */
    public Host(Settings settings, Output output) {
        int tickRate = settings.get(Settings.TICK_RATE);
        times = new TickTimes(tickRate, System::nanoTime);
        ServerOptions options = ServerOptions.of(settings)
                .withParameters(ArenaGame.parameters(settings.get(ArenaGame.MAP_SIZE)))
                .withProbe(times);
        ServerLog log = new ServerLog(output);
        try {
            server = Tactus.host(ArenaGame.INSTANCE, options, log);
            address = Text.address(settings.get(Settings.BIND), server.port());
            output.event(
                    Line.of("listening")
                            .with("port", server.port())
                            .with("tickRate", tickRate)
                            .with("bind", settings.get(Settings.BIND))
                            .with("fingerprint", server.fingerprint()),
                    "Arena is listening on " + address + " (UDP ports " + server.port() + " and " + (server.port() + 1)
                            + ") at " + Text.count(tickRate, "tick") + " a second.");
        } finally {
            log.open();
        }
    }

    /** Where it listens. */
    public String address() {
        return address;
    }

    /** The fingerprint of its key. */
    public String fingerprint() {
        return server.fingerprint();
    }

    /** The last closed tick. */
    public long tick() {
        return server.room().tick();
    }

    /** Serves for this long at most, in either threading mode. It throws the exception that ended the match. */
    public void serve(long timeoutNs) {
        server.await(timeoutNs);
        server.poll();
    }

    /** Its ticks, once it has closed. */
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

    @Override
    public void close() {
        server.close();
    }
}
