package dev.tactus.bench.process;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.TickMeter;

/** The calls on the server's process, which runs one server after another. */
public interface ServerProcess {
    /** The plan for a {@link BareUdpServer}, with the traffic that it sends to each player. */
    record BareUdp(HostingPlan hosting, DatagramRate down) {}

    /**
     * What a server did since {@link #mark}.
     *
     * @param sent datagrams a second
     * @param received datagrams a second, counted only by the bare UDP server
     */
    record ServerMeasurement(CpuUsage cpu, TickMeter.Reading ticks, double sent, double received) {
        /** A copy without any problem about the tick rate. */
        public ServerMeasurement withoutRate() {
            return new ServerMeasurement(
                    cpu, new TickMeter.Reading(ticks.latenessNs(), ticks.fanOutNs(), ""), sent, received);
        }
    }

    /** Starts Tactus, and returns its port. */
    int host(HostingPlan hosting);

    /** Starts a {@link BareUdpServer}, and returns its port. */
    int hostBareUdp(BareUdp bareUdp);

    /** Starts the measured time. */
    void mark();

    /** Returns the figures since {@link #mark}, or throws if the server has failed. */
    ServerMeasurement served();

    /** Measures the process's memory, threads and files. It pauses the process for a garbage collection. */
    JvmFootprint footprint();

    /** Closes the server, if there is one. */
    void stop();
}
