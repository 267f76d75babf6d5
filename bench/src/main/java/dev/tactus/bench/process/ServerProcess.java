package dev.tactus.bench.process;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.TickMeter;

/** The server's process, which runs one server after another. */
public interface ServerProcess {
    /** A floor that sends each player this. */
    record BareUdp(HostingPlan hosting, DatagramRate down) {}

    /**
     * What a server did since the mark.
     *
     * @param sent datagrams in each second
     * @param received likewise, for the floor alone
     */
    record ServerMeasurement(CpuUsage cpu, TickMeter.Reading ticks, double sent, double received) {
        /** The same, with no verdict on the tick rate. */
        public ServerMeasurement withoutRate() {
            return new ServerMeasurement(
                    cpu, new TickMeter.Reading(ticks.latenessNs(), ticks.fanOutNs(), ""), sent, received);
        }
    }

    /** Starts Tactus, and returns its port. */
    int host(HostingPlan hosting);

    /** Starts the floor, and returns its port. */
    int hostBareUdp(BareUdp bareUdp);

    /** Starts the measured time. */
    void mark();

    /** Reads the figures, or throws what ended the server. */
    ServerMeasurement served();

    /** Measures what the process holds, which stops it for a moment. */
    JvmFootprint footprint();

    /** Closes the server, if there is one. */
    void stop();
}
