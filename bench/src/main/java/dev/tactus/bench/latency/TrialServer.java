package dev.tactus.bench.latency;

import dev.tactus.bench.harness.TimeWindow;
import java.io.Closeable;
import java.io.IOException;

/** A trial's running server, in this process or on another host. */
interface TrialServer extends Closeable {
    /**
     * What lay between the last two marks.
     *
     * @param window on the server's clock
     * @param cpuPercent of the server's process
     */
    record ServerMeasurement(TimeWindow window, double cpuPercent) {}

    LatencyContender.Address address();

    /** Notes the start of the measured time, and then its end. */
    void mark() throws IOException;

    /** Throws if the server is known to have failed. */
    default void check() {}

    /** Stops the server. The trial's stamps and tick log then hold what it noted. */
    ServerMeasurement finish() throws IOException;
}
