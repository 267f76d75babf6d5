package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.ConnectionListener;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A server on the simulated network, with players who each use a {@link HeadlessWindow}. */
final class WindowTestMatch {
    static final long FRAME_NS = 10_000_000;
    static final Settings SETTINGS = Settings.defaults().with(Settings.SEED, Optional.of(3L));

    final SimulatedNetwork network = new SimulatedNetwork(1);
    final Server<Arena> server;
    private final List<HeadlessWindow<?>> windows = new ArrayList<>();

    WindowTestMatch(Settings settings) {
        server = network.server().host(ArenaGame.INSTANCE, ServerOptions.of(settings), new ServerListener<>() {});
    }

    HeadlessWindow<LiveController> join(String name, int roundTripMs) {
        return join(ClientOptions.named(name), roundTripMs, null);
    }

    HeadlessWindow<LiveController> join(ClientOptions options, int roundTripMs, LinkEmulatorControl emulator) {
        ClientOptions predicting = options.withSettings(Settings.defaults().with(Settings.PREDICTION_ENABLED, true));
        Conditions link = Conditions.roundTrip(Duration.ofMillis(roundTripMs));
        HeadlessWindow<LiveController> window = new HeadlessWindow<>(new LiveController(new LiveMatch(
                "Arena",
                listener -> Peers.join(
                        network.newClient(link).platform(Threading.BACKGROUND),
                        ArenaGame.INSTANCE,
                        predicting,
                        listener),
                options.isSpectator(),
                emulator,
                Optional::empty,
                new ConnectionListener() {})));
        windows.add(window);
        return window;
    }

    void play(int ms) {
        for (long ns = 0; ns < ms * 1_000_000L; ns += FRAME_NS) {
            network.runNs(FRAME_NS);
            windows.forEach(window -> window.panel.frame(FRAME_NS));
        }
    }
}
