package dev.tactus.bench.loss;

import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.KeyPressLatencies;
import dev.tactus.bench.harness.LatencySamples;
import dev.tactus.bench.harness.TickLog;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A network stack under test: a server on loopback, and its scripted players. */
interface LossContender extends AutoCloseable {
    /**
     * What a contender is started with. It reports each input to {@code samples}, and each tick to {@code ticks}. If
     * there are several players, it reports to {@code presses} too.
     */
    record Setup(
            int tickRate,
            int players,
            long seed,
            FrameLoop loop,
            LatencySamples samples,
            @Nullable KeyPressLatencies presses,
            TickLog ticks,
            BooleanSupplier cancelled) {}

    /** Starts a contender's server. */
    interface Factory {
        LossContender open(Setup setup) throws IOException;
    }

    /** The server's port. */
    int port();

    /** Whether the server uses the next port too. */
    default boolean usesNextPort() {
        return false;
    }

    /** Connects the players to the link emulator's port, and returns when all of them play. */
    void join(int emulatorPort, Duration limit);

    /** Blocks for this long while the players play. */
    void play(Duration time);

    /** Gives outstanding inputs 5 seconds, and returns what makes the figures invalid. */
    String finish();

    @Override
    void close();
}
