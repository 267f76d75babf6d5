package dev.tactus.bench.process;

import dev.tactus.bench.load.Cast;
import dev.tactus.bench.load.Tally;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.TrialFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;

/** A server's process and as many load generators as its players need. They last over rows, and so stay compiled. */
public final class Processes implements AutoCloseable {
    /** The clients of one JVM share a driver, which has room for a few more than this. */
    private static final int PLAYERS_PER_GENERATOR = 512;

    /** Bounds the polling at about this many clients in a millisecond. */
    private static final int PLAYERS_PER_SWEEP_MS = 64;

    private static final long LOOK_NS = 100_000_000;
    private static final long QUIET_NS = 2_000_000_000L;
    private static final double QUIET_PERCENT = 3;

    private final List<Child<LoadSide>> generators = new ArrayList<>();
    private final Pinning pinning;
    private final BooleanSupplier cancelled;
    private final Crew waits;
    private final Child<ServerSide> server;
    private int inUse;

    /** Starts the server's JVM, with options of the user's. */
    public Processes(Pinning pinning, List<String> serverJvmOptions, BooleanSupplier cancelled) {
        this.pinning = pinning;
        this.cancelled = cancelled;
        waits = new Crew(cancelled);
        server = new Child<>("the server", ServerSide.class, ServerMain.class, List.of(), serverJvmOptions, cancelled);
    }

    /** The server's process. */
    public ServerSide server() {
        return server.remote();
    }

    /** The generators that take part in the current row. */
    public List<LoadSide> loads() {
        return generators.stream().limit(inUse).map(Child::remote).toList();
    }

    /** Shares the players out, lets each generator start its own, and waits until all of them are in. */
    public void join(Hosting hosting, int port, double leavesPerSecond, BiConsumer<LoadSide, Cast> start) {
        int players = hosting.players();
        inUse = (players + PLAYERS_PER_GENERATOR - 1) / PLAYERS_PER_GENERATOR;
        while (generators.size() < inUse) {
            generators.add(new Child<>(
                    "a load generator", LoadSide.class, LoadMain.class, pinning.wrapper(), List.of(), cancelled));
        }
        long sweepNs = (players + PLAYERS_PER_SWEEP_MS - 1) / PLAYERS_PER_SWEEP_MS * 1_000_000L;
        for (int i = 0; i < inUse; i++) {
            int first = players * i / inUse;
            int count = players * (i + 1) / inUse - first;
            start.accept(
                    generators.get(i).remote(),
                    new Cast(port, first, count, hosting.rooms(), sweepNs, leavesPerSecond / inUse, hosting.seed()));
        }
        // One address gets 50 handshakes a second.
        Duration limit = Duration.ofSeconds(30 + players / 20);
        long deadlineNs = System.nanoTime() + limit.toNanos();
        for (int live = live(); live < players; live = live()) {
            if (System.nanoTime() - deadlineNs > 0) {
                throw new TrialFailure(live + " of " + players + " players joined in " + limit.toSeconds() + " s");
            }
            sleepUntil(System.nanoTime() + LOOK_NS);
        }
    }

    /** How many players are in. It throws if one has dropped out. */
    public int live() {
        return loads().stream().mapToInt(LoadSide::live).sum();
    }

    /** Waits until a reading of {@link System#nanoTime}, unless the run is cancelled. */
    public void sleepUntil(long deadlineNs) {
        waits.sleepUntil(deadlineNs);
    }

    /** Waits until every process's compiler has been quiet for a while, or for the limit. */
    public void settle(Duration limit) {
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
        loads().forEach(LoadSide::mark);
        server().mark();
    }

    /** Ends the inputs, waits for those under way, and adds up what the generators saw. */
    public Tally finish() {
        loads().forEach(LoadSide::rest);
        return loads().stream().map(LoadSide::finish).reduce(Tally.none(), Tally::plus);
    }

    /** Ends a row. The processes stay. */
    public void stop() {
        loads().forEach(LoadSide::stop);
        server().stop();
    }

    @Override
    public void close() {
        try (server) {
            CloseHelper.closeAll(generators);
        }
    }
}
