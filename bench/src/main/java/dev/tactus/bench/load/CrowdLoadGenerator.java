package dev.tactus.bench.load;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.ChecksumSimulation;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;

/**
 * Plays {@link ChecksumGame} with more players than one core could simulate. The first few are whole clients, which
 * time their inputs and check hashes. The rest are {@linkplain LightClient light}, and join after them.
 */
public final class CrowdLoadGenerator implements LoadGenerator {
    /** How many players are whole clients. */
    public static final int WHOLE_CLIENTS = 32;

    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final List<LightClient> crowd = new ArrayList<>();
    private final ClientLoadGenerator<ChecksumSimulation> whole;
    private final SplittableRandom random;
    private final LoadPlan plan;

    private boolean sendsInputs = true;
    private TrafficTotals marked = TrafficTotals.NONE;
    private TrafficTotals atEnd = marked;

    /** Begins to join. The plan has more than {@link #WHOLE_CLIENTS} players, and nobody leaves. */
    public CrowdLoadGenerator(LoadPlan plan) {
        this.plan = plan;
        random = new SplittableRandom(~plan.seed());
        whole = new ClientLoadGenerator<>(
                new ChecksumGame(),
                new LoadPlan(plan.port(), WHOLE_CLIENTS, plan.rooms(), plan.pollIntervalNs(), 0, plan.seed()));
        tasks.start("load-crowd", () -> {
            while (!tasks.isStopping()) {
                long startNs = System.nanoTime();
                cycle();
                plan.pauseAfter(startNs);
            }
        });
    }

    @Override
    public synchronized int live() {
        tasks.check();
        String dropouts = dropouts();
        if (!dropouts.isEmpty()) {
            throw new TrialFailure(dropouts);
        }
        return whole.live()
                + (int) crowd.stream().filter(LightClient::hasJoined).count();
    }

    @Override
    public synchronized void mark() {
        whole.mark();
        marked = totals();
    }

    @Override
    public synchronized void stopInputs() {
        whole.stopInputs();
        atEnd = totals();
        sendsInputs = false;
    }

    @Override
    public LoadResult finish() {
        LoadResult timed = whole.finish();
        tasks.await(() -> undelivered() == 0, ClientLoadGenerator.DRAIN_LIMIT);
        tasks.stop();
        tasks.check();
        String problem = RowProblems.all(
                dropouts(),
                RowProblems.count(undelivered(), "players whose inputs were not all acknowledged"),
                RowProblems.count(
                        crowd.stream()
                                .mapToLong(client -> client.count(Counter.RECONNECTS))
                                .sum(),
                        "reconnections"));
        return timed.plus(atEnd.since(marked, new Histogram(3), new Histogram(3), 0, problem));
    }

    @Override
    public void close() {
        tasks.stop();
        ClientCloser closer = new ClientCloser();
        crowd.forEach(client -> closer.add(client::close));
        whole.close();
        closer.close();
    }

    private synchronized void cycle() {
        int joining = 0;
        for (LightClient client : crowd) {
            client.cycle(sendsInputs);
            joining += client.hasJoined() ? 0 : 1;
        }
        int place = WHOLE_CLIENTS + crowd.size();
        if (place < plan.players() && joining < ClientLoadGenerator.JOINING_AT_ONCE && whole.live() == WHOLE_CLIENTS) {
            ClientOptions who = plan.options("light-" + place, place);
            crowd.add(new LightClient(BenchLoopback.name(plan.port()), who, random.split()));
        }
    }

    private synchronized long undelivered() {
        return crowd.stream().filter(client -> !client.isDelivered()).count();
    }

    private String dropouts() {
        List<Status> ends =
                crowd.stream().map(LightClient::end).filter(Objects::nonNull).toList();
        return ends.isEmpty()
                ? ""
                : RowProblems.count(
                        ends.size(), "players dropped out (" + ends.get(0).message() + ")");
    }

    private TrafficTotals totals() {
        return TrafficTotals.of(crowd, client -> client.count(Counter.PACKETS_SENT), LightClient::statistics);
    }
}
