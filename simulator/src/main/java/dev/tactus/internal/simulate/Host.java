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

/** The server of a trial, through its kills and restarts. */
final class Host {
    private final List<Server<Ledger>> killed = new ArrayList<>();
    private final Stage stage;
    private final Plan plan;
    private final Settings settings;
    private Server<Ledger> server;
    private int fastestRate;
    private boolean down;

    Host(Stage stage, Scratch scratch) {
        this.stage = stage;
        plan = stage.plan;
        fastestRate = plan.tickRate;
        settings = plan.has(Fault.SERVER_RESTART) ? withFiles(plan, scratch) : plan.server;
        server = start(
                stage.network.server(),
                ServerOptions.of(settings).withParameters(Ledger.parameters(0, plan.terrainBytes)));
    }

    Server<Ledger> server() {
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
        if (down || stage.referee.ticksPlayed() <= fastestRate) {
            return false;
        }
        down = true;
        stage.network.server().crash();
        stage.network.after(downtime, this::load);
        return true;
    }

    /** Releases the files that servers still hold, once the trial is over. */
    void release() {
        stage.network.server().crash();
        // Closing steps what a killed server had left, which is no part of the trial.
        stage.referee.stopWatching();
        if (plan.has(Fault.SERVER_RESTART)) {
            killed.forEach(Server::close);
            server.close();
        }
    }

    private static Settings withFiles(Plan plan, Scratch scratch) {
        Settings keyed = plan.server.with(Settings.SERVER_KEY_FILE, Optional.of(scratch.resolve("server.key")));
        return plan.oneIn(2)
                ? keyed.with(Settings.REPLAY_FILE, Optional.of(scratch.resolve("match.replay")))
                : keyed.with(Settings.SAVE_FILE, Optional.of(scratch.resolve("world.save")))
                        .with(Settings.SAVE_INTERVAL, Duration.ofSeconds(plan.random.nextInt(2, 10)));
    }

    private void load() {
        Optional<Path> save = settings.get(Settings.SAVE_FILE);
        Path file = save.or(() -> settings.get(Settings.REPLAY_FILE)).orElseThrow();
        try (Replay<Ledger> replay = Playback.open(file, Ledger.GAME, new ClientListener<>() {})) {
            replay.seek(replay.lastTick());
            stage.verdict.sawState("the server's file", replay.state(), replay.tick());
        }
        killed.add(server);
        server = start(stage.network.replaceServer(), ServerOptions.of(settings));
        down = false;

        stage.referee.onRestart(room().tick(), fastestRate);
        room().send(Ledger.eraCommand(stage.referee.era()));
    }

    private Server<Ledger> start(ServerNode node, ServerOptions options) {
        stage.setClock(node);
        node.setSlowWorkDelay(plan.millis(0, 10));
        // A copy that lags by the whole history ends the match, by design.
        node.setSimulationDelay(plan.millis(0, plan.oneIn(4) && !plan.has(Fault.HISTORY_OVERRUN) ? 100 : 1));
        return node.drive(Peers.host(
                node.platform(settings.get(Settings.THREADING)), Ledger.GAME, options, stage.referee, plan.origin));
    }
}
