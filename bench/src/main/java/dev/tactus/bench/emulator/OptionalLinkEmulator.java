package dev.tactus.bench.emulator;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.RowProblems;
import org.jspecify.annotations.Nullable;

/** The way to a server on loopback: through a relay if the link has conditions, and otherwise straight there. */
public final class OptionalLinkEmulator implements AutoCloseable {
    private final @Nullable LinkEmulator emulator;
    private final int port;

    /** Opens the way to the first of a server's ports. */
    public OptionalLinkEmulator(int serverPort, EmulatedConditions link, long seed) {
        emulator = link.isDirect()
                ? null
                : LinkEmulator.open(BenchLoopback.address(0), BenchLoopback.address(serverPort), link, seed);
        port = emulator == null ? serverPort : emulator.port();
    }

    /** The port that clients dial. */
    public int port() {
        return port;
    }

    /** What the relay itself did to the figures, or the empty string. */
    public String problem() {
        if (emulator == null) {
            return "";
        }
        emulator.check();
        return RowProblems.count(emulator.traffic().overloaded(), "datagrams that the relay could not carry");
    }

    @Override
    public void close() {
        if (emulator != null) {
            emulator.close();
        }
    }
}
