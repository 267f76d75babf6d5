package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The server of a run, which can be killed and started again from its files. */
final class RestartableServer {
    private final List<Server<DigestWorld>> killed = new ArrayList<>();
    private final RunFixture fixture;
    private final RunPlan plan;
    private final Settings settings;
    private Server<DigestWorld> server;
    private int fastestRate;
    private boolean down;

    RestartableServer(RunFixture fixture, RunDirectory directory) {
        this.fixture = fixture;
        plan = fixture.plan;
        fastestRate = plan.tickRate;
        settings = plan.has(Fault.SERVER_RESTART) ? withFiles(plan, directory) : plan.server;
        server = start(
                fixture.network.server(),
                ServerOptions.of(settings).withParameters(DigestWorld.parameters(0, plan.terrainBytes)));
    }

    Server<DigestWorld> server() {
        return server;
    }

    Room room() {
        return server.room();
    }

    boolean isDown() {
        return down;
    }

    boolean setTickRate(int rate) {
        fastestRate = Math.max(fastestRate, rate);
        return !down && room().setTickRate(rate);
    }

    /** Kills the server and starts another after a while, unless it is down or too young to have a file. */
    boolean restart(Duration downtime) {
        if (down || fixture.serverCheck.ticksPlayed() <= fastestRate) {
            return false;
        }
        down = true;
        fixture.network.server().crash();
        fixture.network.after(downtime, this::load);
        return true;
    }

    /** Releases the files that servers still hold, once the run is over. */
    void release() {
        fixture.network.server().crash();
        // Closing a killed server steps its remaining ticks. They are not part of the run, so they must not be checked.
        fixture.serverCheck.stopWatching();
        if (plan.has(Fault.SERVER_RESTART)) {
            killed.forEach(Server::close);
            server.close();
        }
    }

    private static Settings withFiles(RunPlan plan, RunDirectory directory) {
        Settings keyed = plan.server.with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("server.key")));
        return plan.oneIn(2)
                ? keyed.with(Settings.REPLAY_FILE, Optional.of(directory.resolve("match.replay")))
                : keyed.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")))
                        .with(Settings.SAVE_INTERVAL, Duration.ofSeconds(plan.random.nextInt(2, 10)));
    }

    private void load() {
        Optional<Path> save = settings.get(Settings.SAVE_FILE);
        Path file = save.or(() -> settings.get(Settings.REPLAY_FILE)).orElseThrow();
        try (Replay<DigestWorld> replay = Playback.open(file, DigestWorld.GAME, new ClientListener<>() {})) {
            replay.seek(replay.lastTick());
            fixture.findings.sawState("the server's file", replay.state(), replay.tick());
        }
        killed.add(server);
        server = start(fixture.network.replaceServer(), ServerOptions.of(settings));
        down = false;

        fixture.serverCheck.onRestart(room().tick(), fastestRate);
        room().send(DigestWorld.generationCommand(fixture.serverCheck.generation()));
    }

    private Server<DigestWorld> start(ServerNode node, ServerOptions options) {
        fixture.setClock(node);
        node.setSlowWorkDelay(plan.millis(0, 10));
        // The match fails, by design, if the server's simulation lags by the whole history. So no long delay in a run
        // that overruns the history.
        node.setSimulationDelay(plan.millis(0, plan.oneIn(4) && !plan.has(Fault.HISTORY_OVERRUN) ? 100 : 1));
        return node.drive(Peers.host(
                node.platform(settings.get(Settings.THREADING)),
                DigestWorld.GAME,
                options,
                fixture.serverCheck,
                plan.origin));
    }
}
