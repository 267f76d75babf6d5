package dev.tactus.bench.process;

import static java.util.Objects.requireNonNull;

import dev.tactus.bench.harness.CpuUsage;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.bench.load.ClientLoadGenerator;
import dev.tactus.bench.load.CrowdLoadGenerator;
import dev.tactus.bench.load.LoadGenerator;
import dev.tactus.bench.load.LoadPlan;
import dev.tactus.bench.load.LoadResult;
import dev.tactus.game.Game;
import dev.tactus.internal.client.Clients;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The main class of a load generator's JVM. */
public final class LoadProcessMain implements LoadProcess {
    private @Nullable LoadGenerator load;
    private CpuUsage marked = CpuUsage.now();

    private LoadProcessMain() {}

    /** Answers the parent process's calls, and exits when the parent does. */
    public static void main(String[] args) throws IOException {
        LoadProcessMain process = new LoadProcessMain();
        try {
            ChildJvmProtocol.serve(LoadProcess.class, process);
        } finally {
            process.stop();
        }
    }

    @Override
    public void join(Clients clients) {
        marked = CpuUsage.now();
        Game<?> game = clients.hosting().game();
        LoadPlan plan = clients.plan();
        load = game instanceof ChecksumGame && plan.players() > CrowdLoadGenerator.WHOLE_CLIENTS
                ? new CrowdLoadGenerator(plan)
                : new ClientLoadGenerator<>(game, plan);
    }

    @Override
    public void joinBareUdp(BareUdp bareUdp) {
        marked = CpuUsage.now();
        load = new BareUdpClients(bareUdp);
    }

    @Override
    public int live() {
        return requireNonNull(load).live();
    }

    @Override
    public void mark() {
        marked = CpuUsage.now();
        requireNonNull(load).mark();
    }

    @Override
    public CpuUsage cpu() {
        return CpuUsage.now().since(marked);
    }

    @Override
    public void stopInputs() {
        requireNonNull(load).stopInputs();
    }

    @Override
    public LoadResult finish() {
        return requireNonNull(load).finish();
    }

    @Override
    public void stop() {
        if (load != null) {
            load.close();
            load = null;
        }
    }
}
