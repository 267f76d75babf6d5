package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Network;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A server on the simulated network, and players who have all of the window but its frame. */
final class Stage {
    static final long FRAME_NS = 10_000_000;
    static final Settings SETTINGS = Settings.defaults().with(Settings.SEED, Optional.of(3L));

    final Network network = new Network(1);
    final Server<Arena> server;
    private final List<Seat<?>> seats = new ArrayList<>();

    Stage(Settings settings) {
        server = network.server().host(ArenaGame.INSTANCE, ServerOptions.of(settings), new ServerListener<>() {});
    }

    Seat<LiveShow> join(String name, int roundTripMs) {
        return join(ClientOptions.named(name), roundTripMs, null);
    }

    Seat<LiveShow> join(ClientOptions options, int roundTripMs, Detour detour) {
        ClientOptions predicting = options.withSettings(Settings.defaults().with(Settings.PREDICTION_ENABLED, true));
        Conditions link = Conditions.roundTrip(Duration.ofMillis(roundTripMs));
        Seat<LiveShow> seat = new Seat<>(new LiveShow(
                listener -> Peers.join(
                        network.newClient(link).platform(Threading.BACKGROUND),
                        ArenaGame.INSTANCE,
                        predicting,
                        listener),
                options.isSpectator(),
                detour));
        seats.add(seat);
        return seat;
    }

    void play(int ms) {
        for (long ns = 0; ns < ms * 1_000_000L; ns += FRAME_NS) {
            network.runNs(FRAME_NS);
            seats.forEach(seat -> seat.board.frame(FRAME_NS));
        }
    }
}
