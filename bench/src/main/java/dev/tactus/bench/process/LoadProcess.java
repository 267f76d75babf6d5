package dev.tactus.bench.process;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.load.LoadGenerator;
import dev.tactus.bench.load.LoadPlan;
import dev.tactus.bench.load.LoadResult;

/** A load generator's process, which runs one {@link LoadGenerator} after another. */
public interface LoadProcess {
    /** Real clients of what is hosted. */
    record Clients(HostingPlan hosting, LoadPlan plan) {}

    /** Bare sockets with this traffic. */
    record BareUdp(LoadPlan plan, DatagramRate down, DatagramRate up) {}

    /** Begins to join Tactus. */
    void join(Clients clients);

    /** Begins to join the floor. */
    void joinBareUdp(BareUdp bareUdp);

    /** As the load's. */
    int live();

    /** As the load's. */
    void mark();

    /** The processor time since the mark, or else since joining began. */
    CpuUsage cpu();

    /** As the load's. */
    void stopInputs();

    /** As the load's. */
    LoadResult finish();

    /** Closes the load, if there is one. */
    void stop();
}
