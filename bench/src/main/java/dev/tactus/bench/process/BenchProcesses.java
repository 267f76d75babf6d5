package dev.tactus.bench.process;

import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.LoadPlan;
import dev.tactus.bench.load.LoadResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;

/**
 * A server process and as many load generator processes as the players need. Rows reuse them, so their code stays
 * compiled.
 */
public final class BenchProcesses implements AutoCloseable {
    /** The clients of one JVM share a driver, which has room for a few more than this. */
    private static final int PLAYERS_PER_GENERATOR = 512;

    /** Bounds the polling at about this many clients in a millisecond. */
    private static final int PLAYERS_PER_POLL_MS = 64;

    private static final long POLL_NS = 100_000_000;
    private static final long QUIET_NS = 2_000_000_000L;
    private static final double QUIET_PERCENT = 3;

    private final List<ChildJvm<LoadProcess>> generators = new ArrayList<>();
    private final CpuPinning pinning;
    private final BooleanSupplier cancelled;
    private final TaskGroup waits;
    private final ChildJvm<ServerProcess> server;
    private int inUse;

    /** Starts the server's JVM, with options of the user's. */
    public BenchProcesses(CpuPinning pinning, List<String> serverJvmOptions, BooleanSupplier cancelled) {
        this.pinning = pinning;
        this.cancelled = cancelled;
        waits = new TaskGroup(cancelled);
        server = new ChildJvm<>(
                "the server", ServerProcess.class, ServerProcessMain.class, List.of(), serverJvmOptions, cancelled);
    }

    /** The server's process. */
    public ServerProcess server() {
        return server.remote();
    }

    /** The generators that take part in the current row. */
    public List<LoadProcess> loads() {
        return generators.stream().limit(inUse).map(ChildJvm::remote).toList();
    }

    /**
     * Divides the players among the generators, calls {@code start} for each generator, and waits until all have
     * joined.
     */
    public void join(HostingPlan hosting, int port, double leavesPerSecond, BiConsumer<LoadProcess, LoadPlan> start) {
        int players = hosting.players();
        inUse = (players + PLAYERS_PER_GENERATOR - 1) / PLAYERS_PER_GENERATOR;
        while (generators.size() < inUse) {
            generators.add(new ChildJvm<>(
                    "a load generator",
                    LoadProcess.class,
                    LoadProcessMain.class,
                    pinning.wrapper(),
                    List.of(),
                    cancelled));
        }
        long pollIntervalNs = (players + PLAYERS_PER_POLL_MS - 1) / PLAYERS_PER_POLL_MS * 1_000_000L;
        for (int i = 0; i < inUse; i++) {
            int first = players * i / inUse;
            int count = players * (i + 1) / inUse - first;
            start.accept(
                    generators.get(i).remote(),
                    new LoadPlan(
                            port,
                            first,
                            count,
                            hosting.rooms(),
                            pollIntervalNs,
                            leavesPerSecond / inUse,
                            hosting.seed()));
        }
        // The server allows one address 50 handshakes a second.
        Duration limit = Duration.ofSeconds(30 + players / 20);
        long deadlineNs = System.nanoTime() + limit.toNanos();
        for (int live = live(); live < players; live = live()) {
            if (System.nanoTime() - deadlineNs > 0) {
                throw new TrialFailure(live + " of " + players + " players joined in " + limit.toSeconds() + " s");
            }
            sleepUntil(System.nanoTime() + POLL_NS);
        }
    }

    /** How many players are in the match. Throws if one has dropped out. */
    public int live() {
        return loads().stream().mapToInt(LoadProcess::live).sum();
    }

    /** Waits until a reading of {@link System#nanoTime}, unless the run is cancelled. */
    public void sleepUntil(long deadlineNs) {
        waits.sleepUntil(deadlineNs);
    }

    /** Waits until the JIT compiler of every process has been nearly idle for two seconds, or until the limit. */
    public void awaitIdleCompilers(Duration limit) {
        long deadlineNs = System.nanoTime() + limit.toNanos();
        while (System.nanoTime() - deadlineNs < 0) {
            mark();
            sleepUntil(System.nanoTime() + QUIET_NS);
            if (server().served().cpu().compilerPercent() < QUIET_PERCENT
                    && loads().stream().allMatch(load -> load.cpu().compilerPercent() < QUIET_PERCENT)) {
                return;
            }
        }
    }

    /** Starts the measured time in every process. */
    public void mark() {
        loads().forEach(LoadProcess::mark);
        server().mark();
    }

    /** Ends the inputs, waits for those under way, and adds up what the generators saw. */
    public LoadResult finish() {
        loads().forEach(LoadProcess::stopInputs);
        return loads().stream().map(LoadProcess::finish).reduce(LoadResult.none(), LoadResult::plus);
    }

    /** Stops the clients and the server after a row. The processes keep running. */
    public void stop() {
        loads().forEach(LoadProcess::stop);
        server().stop();
    }

    @Override
    public void close() {
        try (server) {
            CloseHelper.closeAll(generators);
        }
    }
}
