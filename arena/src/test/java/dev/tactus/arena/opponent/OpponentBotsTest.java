package dev.tactus.arena.opponent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpponentBotsTest {
    private static final long STEP_NS = 10_000_000;
    private static final int BOTS = 3;

    private final SimulatedNetwork network = new SimulatedNetwork(1);

    private Client<Arena> join(String name) {
        return Peers.join(
                network.newClient(Conditions.PERFECT).platform(Threading.BACKGROUND),
                ArenaGame.INSTANCE,
                ClientOptions.named(name).withSettings(Settings.defaults().with(Settings.PREDICTION_ENABLED, true)),
                new ClientListener<>() {});
    }

    @ParameterizedTest
    @CsvSource({"1, 60", "2, 20"})
    void theyCrossTheMapToAPlayerAndFellTheTreesThere(long seed, int tickRate) {
        Settings settings =
                Settings.defaults().with(Settings.SEED, Optional.of(seed)).with(Settings.TICK_RATE, tickRate);
        network.server().host(ArenaGame.INSTANCE, ServerOptions.of(settings), new ServerListener<>() {});
        Client<Arena> person = join("Ada");
        OpponentBots bots = new OpponentBots(seed, this::join);
        for (int i = 0; i < BOTS; i++) {
            bots.add(0);
        }
        for (long nowNs = 0; nowNs < 6000 * STEP_NS; nowNs += STEP_NS) {
            network.runNs(STEP_NS);
            person.poll();
            bots.play(nowNs);
        }

        Arena state = person.state();
        int self = person.player();
        for (int bot = 0; bot <= BOTS; bot++) {
            int away = Math.max(Math.abs(state.x(bot) - state.x(self)), Math.abs(state.y(bot) - state.y(self)));
            assertThat(away / Arena.TILE_UNITS).isLessThan(Arena.VIEW_TILES);
            assertThat(state.score(bot)).isGreaterThanOrEqualTo(bot == self ? 0 : 3);
        }
    }
}
