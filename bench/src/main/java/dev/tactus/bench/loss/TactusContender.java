package dev.tactus.bench.loss;

import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.bench.rig.BotTeam;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.time.Duration;

/** An Arena match with the shipped settings. */
final class TactusContender implements Contender {
    private final Setup setup;
    private final BotTeam bots;
    private final Server<Arena> server;

    TactusContender(Setup setup) {
        this.setup = setup;
        bots = new BotTeam(setup.samples(), setup.cancelled());
        ServerOptions options = ServerOptions.of(Loopback.server(setup.tickRate(), setup.players(), setup.seed()));
        server = Tactus.host(ArenaGame.INSTANCE, options.withProbe(setup.ticks()));
    }

    @Override
    public int port() {
        return server.port();
    }

    @Override
    public void join(int relayPort, Duration limit) {
        bots.join(relayPort, setup.players(), setup.seed(), limit);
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
