package dev.tactus.bench.latency;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TimeWindow;
import java.io.IOException;

/** A contender's server in this process. */
final class LocalTrialServer implements TrialServer {
    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final LatencyContender.ServerBinding binding;
    private final LatencyContender.RunningServer host;
    private CpuUsage earlier = CpuUsage.ofProcess();
    private CpuUsage later = earlier;
    private boolean closed;

    LocalTrialServer(LatencyContender.ServerBinding binding, LatencyTrial trial) throws IOException {
        this.binding = binding;
        host = trial.contender().host(binding, trial.options(), trial.timestamps(), trial.ticks(), tasks);
    }

    @Override
    public LatencyContender.Address address() {
        return new LatencyContender.Address(binding.bind(), host.udpPort(), host.tcpPort());
    }

    @Override
    public void mark() {
        earlier = later;
        later = CpuUsage.ofProcess();
    }

    @Override
    public void check() {
        tasks.check();
    }

    @Override
    public ServerMeasurement finish() throws IOException {
        close();
        check();
        return new ServerMeasurement(
                new TimeWindow(earlier.wallNs(), later.wallNs()),
                later.since(earlier).processPercent());
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            tasks.stop();
            host.resources().close();
        }
    }
}
