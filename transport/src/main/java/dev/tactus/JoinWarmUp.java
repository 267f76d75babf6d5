package dev.tactus;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.connection.AeronClientPlatform;
import dev.tactus.internal.connection.AeronServerPlatform;
import dev.tactus.internal.peer.Peers;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Runs one join on loopback before a JVM's first server starts. The first join loads hundreds of classes and links
 * their lambdas on the network thread, which would delay a real match's ticks by tens of milliseconds.
 */
final class JoinWarmUp implements Simulation {
    private static final System.Logger LOG = System.getLogger(JoinWarmUp.class.getName());
    private static final long LIMIT_NS = TimeUnit.SECONDS.toNanos(3);
    private static final long WAIT_NS = TimeUnit.MILLISECONDS.toNanos(1);

    private static boolean played;

    private JoinWarmUp() {}

    /** A failure is only logged: the first real join is then slower, and the real server reports its own errors. */
    static synchronized void runOnce() {
        if (!played) {
            played = true;
            try {
                play();
            } catch (RuntimeException e) {
                LOG.log(Level.DEBUG, "The rehearsal of a join failed", e);
            }
        }
    }

    private static void play() {
        Game<JoinWarmUp> game = Game.of("rehearsal", 1, setup -> new JoinWarmUp());
        Settings settings = Settings.defaults()
                .with(Settings.PORT, 0)
                .with(Settings.TICK_RATE, 250)
                .with(Settings.HASH_INTERVAL, 1)
                .with(Settings.MAX_ROOMS, 2)
                .with(Settings.ROOM_ON_DEMAND, true)
                .with(Settings.HISTORY_SIZE, 256 << 10)
                .with(Settings.SERVER_KEY_FILE, Optional.empty())
                .with(Settings.REPORT_DIRECTORY, Optional.empty());
        Settings inline = settings.with(Settings.THREADING, Threading.INLINE);
        ClientOptions options = ClientOptions.named("rehearsal")
                .withThrowawayKey()
                .withRoom("rehearsal")
                .withSettings(inline);
        try (Server<JoinWarmUp> server = Peers.host(
                        AeronServerPlatform.bind(settings),
                        game,
                        ServerOptions.of(settings),
                        new ServerListener<>() {});
                Client<JoinWarmUp> client = Peers.join(
                        AeronClientPlatform.create("127.0.0.1:" + server.port(), inline),
                        game,
                        options,
                        new ClientListener<>() {})) {
            long startNs = System.nanoTime();
            while (!client.status().isLive() && !client.status().isClosed() && System.nanoTime() - startNs < LIMIT_NS) {
                client.hold(new byte[1]);
                client.await(WAIT_NS);
                client.poll();
            }
        }
    }

    @Override
    public void step(Tick tick) {}

    @Override
    public void save(StateWriter out) {}

    @Override
    public void load(StateReader in) {}
}
