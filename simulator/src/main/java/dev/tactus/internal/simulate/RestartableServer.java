package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Node;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The server of a run, which can be killed and started again from its files. */
final class RestartableServer implements RoomHost {
    private final List<Server<DigestWorld>> killed = new ArrayList<>();
    private final RunFixture fixture;
    private final RunPlan plan;
    private final Settings settings;
    private Server<DigestWorld> server;
    private boolean down;

    RestartableServer(RunFixture fixture) {
        this.fixture = fixture;
        plan = fixture.plan;
        settings = plan.has(Fault.SERVER_RESTART) ? withFiles(plan, fixture.directory) : plan.server;
        Server<DigestWorld> first = fixture.startServer(fixture.network.server(), settings, fixture.serverCheck);
        server = first;
        fixture.paths.ifPresent(paths -> paths.awaitCode(first));
    }

    @Override
    public List<Server<DigestWorld>> servers() {
        return List.of(server);
    }

    @Override
    public List<Room> rooms() {
        return down ? List.of() : List.of(server.room());
    }

    @Override
    public Node node() {
        return fixture.network.server();
    }

    @Override
    public ClientOptions prepare(ClientNode node, ClientOptions options) {
        return options;
    }

    /** Kills the server and starts another after a while, unless it is down or too young to have a file. */
    @Override
    public boolean inject(Fault fault, Duration downtime) {
        if (down || fixture.serverCheck.ticksPlayed() <= plan.fastestRate()) {
            return false;
        }
        down = true;
        fixture.disturbances.add(node(), downtime);
        node().crash();
        fixture.network.after(downtime, this::load);
        return true;
    }

    @Override
    public void close() {
        fixture.closeServer(server, node());
    }

    @Override
    public void release() {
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
        server = fixture.startServer(fixture.network.replaceServer(), settings, fixture.serverCheck);
        fixture.disturbances.add(node(), Duration.ZERO);
        down = false;

        fixture.serverCheck.onRestart(server.room().tick(), plan.fastestRate());
        server.room().send(DigestWorld.generationCommand(fixture.serverCheck.generation()));
    }
}
