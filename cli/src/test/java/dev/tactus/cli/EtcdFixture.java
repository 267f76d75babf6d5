package dev.tactus.cli;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.tactus.bench.failover.LocalEtcd;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.config.Settings;
import dev.tactus.internal.cluster.etcd.EtcdStore;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** For tests that start etcd. They are skipped where it is not installed. */
abstract class EtcdFixture extends CommandFixture {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    @BeforeEach
    void requireEtcd() {
        if (!LocalEtcd.isInstalled()) {
            String why = "Skipped: a test of a cluster needs etcd on the PATH.";
            System.err.println(why);
            abort(why);
        }
    }

    @AfterEach
    void closeStarted() {
        CloseHelper.closeAll(started);
    }

    /** Has something closed after the test, the newest first. */
    <T extends AutoCloseable> T closing(T resource) {
        started.addFirst(resource);
        return resource;
    }

    LocalEtcd startEtcd(int nodes) {
        LocalEtcd etcd = closing(new LocalEtcd(directory, nodes, "http", List.of()));
        EtcdStore.connect(settingsOf(etcd.endpoints()), PATIENCE).close();
        return etcd;
    }

    static Settings settingsOf(List<String> endpoints) {
        return Settings.defaults().with(Settings.CLUSTER_ETCD, endpoints);
    }

    static void await(String what, BooleanSupplier condition) {
        new TaskGroup(() -> false).require(condition, PATIENCE, what);
    }
}
