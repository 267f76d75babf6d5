package dev.tactus.bench.process;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.load.LoadGenerator;
import dev.tactus.bench.load.LoadPlan;
import dev.tactus.bench.load.LoadResult;

/** The calls on a load generator's process, which runs one {@link LoadGenerator} after another. */
public interface LoadProcess {
    /** The plan for real Tactus clients. */
    record Clients(HostingPlan hosting, LoadPlan plan) {}

    /** The plan for bare UDP clients, with the traffic that they are to copy. */
    record BareUdp(LoadPlan plan, DatagramRate down, DatagramRate up) {}

    /** Starts real clients, which begin to join the Tactus server. */
    void join(Clients clients);

    /** Starts bare UDP clients. */
    void joinBareUdp(BareUdp bareUdp);

    /** See {@link LoadGenerator#live}. */
    int live();

    /** See {@link LoadGenerator#mark}. */
    void mark();

    /** The processor time since the mark, or else since joining began. */
    CpuUsage cpu();

    /** See {@link LoadGenerator#stopInputs}. */
    void stopInputs();

    /** See {@link LoadGenerator#finish}. */
    LoadResult finish();

    /** Closes the generator, if there is one. */
    void stop();
}
