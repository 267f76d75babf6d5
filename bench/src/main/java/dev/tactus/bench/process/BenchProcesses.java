package dev.tactus.bench.process;

import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.LoadPlan;
import dev.tactus.bench.load.LoadResult;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** A server's process and a load generator's. Rows reuse them, so their code stays compiled. */
public final class BenchProcesses implements AutoCloseable {
    /** Bounds the polling at about this many clients in a millisecond. */
    private static final int PLAYERS_PER_POLL_MS = 64;

    private static final long POLL_NS = 100_000_000;
    private static final long QUIET_NS = 2_000_000_000L;
    private static final double QUIET_PERCENT = 3;

    private final TaskGroup waits;
    private final ChildJvm<ServerProcess> server;
    private final ChildJvm<LoadProcess> generator;

    /** Starts both JVMs, the server's with options of the user's. */
    public BenchProcesses(CpuPinning pinning, List<String> serverJvmOptions, BooleanSupplier cancelled) {
        waits = new TaskGroup(cancelled);
        server = new ChildJvm<>(
                "the server", ServerProcess.class, ServerProcessMain.class, List.of(), serverJvmOptions, cancelled);
        try {
            generator = new ChildJvm<>(
                    "the load generator",
                    LoadProcess.class,
                    LoadProcessMain.class,
                    pinning.wrapper(),
                    List.of(),
                    cancelled);
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** The server's process. */
    public ServerProcess server() {
        return server.remote();
    }

    /** The load generator's process. */
    public LoadProcess load() {
        return generator.remote();
    }

    /** Calls {@code start} with the load generator and its plan, and waits until all players have joined. */
    public void join(HostingPlan hosting, int port, double leavesPerSecond, BiConsumer<LoadProcess, LoadPlan> start) {
        int players = hosting.players();
        long pollIntervalNs = (players + PLAYERS_PER_POLL_MS - 1) / PLAYERS_PER_POLL_MS * 1_000_000L;
        start.accept(
                load(), new LoadPlan(port, players, hosting.rooms(), pollIntervalNs, leavesPerSecond, hosting.seed()));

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
        return load().live();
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
                    && load().cpu().compilerPercent() < QUIET_PERCENT) {
                return;
            }
        }
    }

    /** Starts the measured time in every process. */
    public void mark() {
        load().mark();
        server().mark();
    }

    /** Ends the inputs, waits for those under way, and returns what the load generator saw. */
    public LoadResult finish() {
        load().stopInputs();
        return load().finish();
    }

    /** Stops the clients and the server after a row. The processes keep running. */
    public void stop() {
        load().stop();
        server().stop();
    }

    @Override
    public void close() {
        try (server) {
            generator.close();
        }
    }
}
