package dev.tactus.bench.micro;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.InputWriter;
import dev.tactus.config.Settings;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The real server and one real client on the simulated network, encrypted and with the shipped settings. */
@State(Scope.Thread)
public class WholeTickBenchmark {
    private static final long TICK_NS = 1_000_000_000 / Settings.TICK_RATE.defaultValue();

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final InputWriter inputs = new InputWriter();
    private Client<Arena> client;
    private long sent;
    private long applied;

    /** Starts the match. */
    @Setup
    public void join() {
        network.server()
                .host(ArenaGame.INSTANCE, ServerOptions.of(Settings.defaults().with(Settings.SEED, Optional.of(1L))));
        client = network.newClient(Conditions.PERFECT)
                .join(ArenaGame.INSTANCE, ClientOptions.named("player"), new ClientListener<>() {
                    @Override
                    public void onInput(long id, Outcome outcome) {
                        applied += outcome == Outcome.APPLIED ? 1 : 0;
                    }
                });
        if (!network.runUntil(() -> client.status().isLive(), Duration.ofSeconds(5))) {
            throw new IllegalStateException(client.status().message());
        }
    }

    /** One input goes in, and server and client each step Arena once. The chop is at the rim, so it emits no effect. */
    @Benchmark
    public long wholeTick() {
        if (++sent % 3 == 0) {
            DirectBuffer chop = inputs.chop(0, 0);
            client.send(chop, 0, chop.capacity());
        } else {
            DirectBuffer walk = inputs.walk(sent % 3 == 1 ? 1 : -1, 0);
            client.hold(walk, 0, walk.capacity());
        }
        network.runNs(TICK_NS);
        return client.tick();
    }

    /** Fails if the match stalled, which would make the time meaningless. */
    @TearDown
    public void checkThatItPlayed() {
        network.run(Duration.ofSeconds(1));
        if (applied != sent || !client.status().isLive()) {
            throw new IllegalStateException(applied + " of " + sent + " inputs applied: "
                    + client.status().message());
        }
    }
}
