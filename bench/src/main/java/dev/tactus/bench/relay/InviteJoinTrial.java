package dev.tactus.bench.relay;

import dev.tactus.Tactus;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.config.Settings;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.relayserver.udp.RelayServer;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/**
 * Real clients join a real server, by its address and by its code in turn. The whole round trip lies between the guest
 * and the relay, which is the worst place for a join by code.
 */
final class InviteJoinTrial {
    static final int RTT_MS = 100;

    private static final long LIMIT_NS = TimeUnit.SECONDS.toNanos(20);
    private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final ChecksumGame GAME = new ChecksumGame();

    private final BooleanSupplier isCancelled;

    /** The times from the call to join until the client has the match's state. */
    record Result(Histogram directNs, Histogram byCodeNs) {}

    InviteJoinTrial(BooleanSupplier isCancelled) {
        this.isCancelled = isCancelled;
    }

    Result run(int tickRate, int joins) {
        Result result = new Result(new Histogram(3), new Histogram(3));
        EmulatedConditions link = EmulatedConditions.of(RTT_MS, 0, 0);
        try (RelayServer relay = RelayServer.start(RelayOptions.DEFAULTS, "127.0.0.1", 0);
                Server<?> server = Tactus.host(
                        GAME, ServerOptions.of(through(BenchLoopback.server(tickRate, 64, 1), relay.port())));
                LinkEmulator toServer =
                        LinkEmulator.open(BenchLoopback.address(0), BenchLoopback.address(server.port()), link, 1);
                LinkEmulator toRelay =
                        LinkEmulator.open(BenchLoopback.address(0), BenchLoopback.address(relay.port()), link, 1)) {
            await(() -> server.invite().isPresent());
            // The first round warms up.
            for (int round = 0; round <= joins; round++) {
                long directNs = join(BenchLoopback.name(toServer.port()), Settings.defaults());
                long byCodeNs = join(server.invite().orElseThrow(), through(Settings.defaults(), toRelay.port()));
                if (round > 0) {
                    result.directNs().recordValue(directNs);
                    result.byCodeNs().recordValue(byCodeNs);
                }
            }
        }
        return result;
    }

    /** A direct path would go round the emulated link. */
    private static Settings through(Settings settings, int relayPort) {
        return settings.with(Settings.RELAY_ADDRESS, Optional.of(BenchLoopback.name(relayPort)))
                .with(Settings.RELAY_ONLY, true);
    }

    private long join(String server, Settings settings) {
        long startNs = System.nanoTime();
        try (Client<?> client = Tactus.join(
                server, GAME, ClientOptions.named("guest").withThrowawayKey().withSettings(settings))) {
            await(() -> {
                client.poll();
                if (client.status().isClosed()) {
                    throw new TrialFailure(client.status().message());
                }
                return client.hasState();
            });
            return System.nanoTime() - startNs;
        }
    }

    private void await(BooleanSupplier isDone) {
        long limitNs = System.nanoTime() + LIMIT_NS;
        while (!isDone.getAsBoolean()) {
            if (isCancelled.getAsBoolean()) {
                throw new CancellationException();
            } else if (System.nanoTime() - limitNs > 0) {
                throw new TrialFailure("a registration or join took over 20 s");
            }
            LockSupport.parkNanos(POLL_NS);
        }
    }
}
