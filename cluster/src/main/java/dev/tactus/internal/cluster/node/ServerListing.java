package dev.tactus.internal.cluster.node;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.record.ServerRecord;
import dev.tactus.internal.server.extension.ServerContext;
import java.lang.System.Logger.Level;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps this server in the cluster's list, with its load, and knows whether etcd is there. */
final class ServerListing {
    private static final System.Logger LOG = System.getLogger(ServerListing.class.getName());
    private static final long RENEW_NS = 1_000_000_000L;
    private static final long LEASE_NS = RecordStore.LEASE.toNanos();

    /** A count of clients that has changed is written this often at most. */
    private static final long LOAD_NS = 2_000_000_000L;

    /** And all servers together write theirs about this often, since each of them hears every write. */
    private static final long CLUSTER_LOAD_NS = 100_000_000L;

    private final ClusterRecords records;
    private final ServerContext server;

    /** The other runs at this server's address that it has replaced in the list, or that replaced it while it was away. */
    private final Set<ServerId> rivals = new HashSet<>();

    private ServerRecord own;

    // These two count the time for which the server was frozen, as etcd does.
    private long leaseEndNs = LEASE_NS;
    private long lapsedNs = -LEASE_NS;

    private long renewNs;
    private long writtenNs;
    private long upNs;
    private boolean writing;
    private boolean wasListed;
    private boolean wasDown;

    ServerListing(ClusterRecords records, ServerContext server) {
        this.records = records;
        this.server = server;
        Game<?> game = server.game();
        own = new ServerRecord(
                records.self(),
                server.identity().fingerprint(),
                URLEncoder.encode(game.id(), StandardCharsets.UTF_8),
                game.version() + "-" + Long.toHexString(game.contentHash()),
                server.settings().get(Settings.MAX_ROOMS),
                server.settings().get(Settings.MAX_CLIENTS),
                0,
                false);
    }

    /** This server as it is now, which the list may not show yet. */
    ServerRecord own() {
        return own;
    }

    boolean isListed() {
        return records.server(own.id()) != null;
    }

    /** Whether this server does the work that one server does for all. A moment with two of them does no harm. */
    boolean isFirst() {
        return records.mirror().servers().stream()
                .filter(other -> !other.draining() && own.conflictWith(other).isEmpty())
                .findFirst()
                .filter(first -> first.id().equals(own.id()))
                .isPresent();
    }

    /** For how long etcd has been known not to answer. */
    long outageNs(long nowNs) {
        return records.isReachable() ? 0 : nowNs - upNs;
    }

    /** Whether the lease may have run out, so that the other servers may take this one for dead. */
    boolean hasLeaseLapsed(long nowNs) {
        return withFreezes(nowNs) >= leaseEndNs;
    }

    void setDraining() {
        own = own.withState(own.clients(), true);
    }

    void work(long nowNs) {
        own = own.withState(server.rooms().clients(), own.draining());
        if (nowNs >= renewNs) {
            renewNs = nowNs + (records.problem().isEmpty() ? RENEW_NS : RENEW_NS / 4);
            long sentNs = withFreezes(nowNs);
            records.renewLease(() -> leaseEndNs = sentNs + LEASE_NS);
        }
        noteOutage(nowNs);
        ServerRecord listed = records.server(own.id());
        wasListed |= listed != null;
        lapsedNs = hasLeaseLapsed(nowNs) ? withFreezes(nowNs) : lapsedNs;
        Optional<ServerId> rival = rival();
        if (wasListed && withFreezes(nowNs) - lapsedNs < LEASE_NS) {
            rival.ifPresent(rivals::add);
        }
        boolean isDue =
                listed == null || listed.draining() != own.draining() || nowNs - writtenNs >= loadPeriodNs(listed);
        if (records.isReachable() && !writing && !isDisplaced() && !own.equals(listed) && isDue) {
            writing = true;
            writtenNs = nowNs;
            records.publish(own, (outcome, atNs) -> {
                writing = false;
                if (outcome == ClusterRecords.WriteOutcome.WRITTEN) {
                    rival.ifPresent(rivals::add);
                }
            });
        }
    }

    /** Adds a sentence for each thing that is wrong. */
    void addProblems(List<String> problems) {
        records.problem()
                .ifPresent(
                        cause -> problems.add(cause + " Matches go on, and players can join open rooms. But no room can"
                                + " open, move or be taken over, a room without a standby stands still, and new bans hold"
                                + " only on this server."));
        conflict().ifPresent(problems::add);
    }

    /** Why this server does not fit the others. An earlier run at its own address does not count. */
    Optional<String> conflict() {
        if (isDisplaced()) {
            return Optional.of("Another server has listed itself at " + own.id().address()
                    + ". Each needs a cluster.address of its own.");
        }
        return records.mirror().servers().stream()
                .filter(other -> !other.id().address().equals(own.id().address()))
                .flatMap(other -> own.conflictWith(other).stream())
                .findFirst();
    }

    private long loadPeriodNs(ServerRecord listed) {
        boolean changesPlacement = (listed.clients() >= own.maxClients()) != (own.clients() >= own.maxClients());
        return changesPlacement
                ? LOAD_NS
                : Math.max(LOAD_NS, CLUSTER_LOAD_NS * records.mirror().servers().size());
    }

    /**
     * A server that starts takes another at its address for its own last run, and replaces it in the list. If that one is
     * running it lists itself again, and then stays.
     */
    private boolean isDisplaced() {
        return rival().filter(rivals::contains).isPresent();
    }

    private Optional<ServerId> rival() {
        return Optional.ofNullable(records.mirror().serverAt(own.id().address()))
                .map(ServerRecord::id)
                .filter(id -> !id.equals(own.id()));
    }

    private long withFreezes(long nowNs) {
        return nowNs + server.clock().skippedNs();
    }

    private void noteOutage(long nowNs) {
        Optional<String> problem = records.problem();
        if (problem.isEmpty()) {
            upNs = nowNs;
        }
        if (problem.isPresent() != wasDown) {
            wasDown = problem.isPresent();
            String message = problem.map(
                            cause -> cause + " Matches go on, but no room can open, move or be taken over.")
                    .orElse("etcd answers again.");
            server.platform().slowWork().execute(() -> LOG.log(Level.WARNING, message));
        }
    }
}
