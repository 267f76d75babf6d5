package dev.tactus.bench.loss;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BotGroup;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.time.Duration;

/** An Arena match with the shipped settings. */
final class TactusLossContender implements LossContender {
    private final Setup setup;
    private final BotGroup bots;
    private final Server<Arena> server;

    TactusLossContender(Setup setup) {
        this.setup = setup;
        bots = new BotGroup(setup.samples(), setup.loop(), setup.presses(), setup.cancelled());
        ServerOptions options = ServerOptions.of(BenchLoopback.server(setup.tickRate(), setup.players(), setup.seed()));
        server = Tactus.host(ArenaGame.INSTANCE, options.withProbe(setup.ticks()));
    }

    @Override
    public int port() {
        return server.port();
    }

    @Override
    public void join(int emulatorPort, Duration limit) {
        bots.join(emulatorPort, setup.players(), setup.seed(), limit);
    }

    @Override
    public void play(Duration time) {
        bots.play(time);
    }

    @Override
    public String finish() {
        return bots.finish();
    }

    @Override
    public void close() {
        try (server) {
            bots.close();
        }
    }
}
