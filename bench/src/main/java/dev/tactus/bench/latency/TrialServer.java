package dev.tactus.bench.latency;

import dev.tactus.bench.harness.TimeWindow;
import java.io.Closeable;
import java.io.IOException;

/** A trial's running server, in this process or on another host. */
interface TrialServer extends Closeable {
    /**
     * What the server measured between the last two calls of {@link #mark}.
     *
     * @param window on the server's clock
     * @param cpuPercent of the server's process
     */
    record ServerMeasurement(TimeWindow window, double cpuPercent) {}

    LatencyContender.Address address();

    /** Called once at the start of the measured time, and once at its end. */
    void mark() throws IOException;

    /** Throws if the server is known to have failed. */
    default void check() {}

    /** Stops the server. The trial's {@link InputTimestamps} and {@code TickLog} then hold the server's times. */
    ServerMeasurement finish() throws IOException;
}
