package dev.tactus.bench.emulator;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.RowProblems;
import org.jspecify.annotations.Nullable;

/** A {@link LinkEmulator} in front of a server on loopback, or a direct connection if the conditions change nothing. */
public final class OptionalLinkEmulator implements AutoCloseable {
    private final @Nullable LinkEmulator emulator;
    private final int port;

    /** Starts the emulator if one is needed. */
    public OptionalLinkEmulator(int serverPort, EmulatedConditions link, long seed) {
        emulator = link.isDirect()
                ? null
                : LinkEmulator.open(BenchLoopback.address(0), BenchLoopback.address(serverPort), link, seed);
        port = emulator == null ? serverPort : emulator.port();
    }

    /** The port that clients connect to. */
    public int port() {
        return port;
    }

    /** A row's problem if the emulator was overloaded, or else the empty string. Throws if the emulator has failed. */
    public String problem() {
        if (emulator == null) {
            return "";
        }
        emulator.check();
        return RowProblems.count(emulator.traffic().overloaded(), "datagrams that the link emulator could not carry");
    }

    @Override
    public void close() {
        if (emulator != null) {
            emulator.close();
        }
    }
}
