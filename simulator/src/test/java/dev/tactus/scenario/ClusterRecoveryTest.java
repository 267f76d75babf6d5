package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.cluster.node.ClusterNode;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.scenario.ClusterFixture.Host;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Matches whose records are lost, out of date or in doubt. */
class ClusterRecoveryTest {
    @TempDir
    Path directory;

    private ClusterFixture cluster(int servers) {
        return new ClusterFixture(directory, servers, same -> same);
    }

    /** Two servers with different versions of the game, so that neither is the other's standby. */
    private ClusterFixture clusterWithoutStandbys() {
        ClusterFixture cluster = cluster(1);
        TextWorld.Rules newer = new TextWorld.Rules();
        newer.version = 2;
        cluster.start(cluster.network.newServer(), cluster.settings, newer);
        return cluster;
    }

    private static void interrupt(ClusterFixture cluster, Runnable meanwhile) {
        cluster.store.setDown(true);
        cluster.run(3000);
        meanwhile.run();
        cluster.store.setDown(false);
        cluster.run(8000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRoomWithoutAStandbyStandsStillBeforeItCanOpenElsewhere(boolean freezes) {
        ClusterFixture cluster = clusterWithoutStandbys();
        Host cutOff = cluster.host(0);
        cluster.join(cutOff, Room.MAIN);
        Room old = cutOff.server.room();

        cutOff.session.setCut(true);
        cluster.network.setCut(cutOff.machine, cluster.host(1).machine, true);
        if (freezes) {
            cutOff.machine.freeze(ofSeconds(10));
        }
        cluster.await(() -> cluster.host(1).has(Room.MAIN), 10);
        long tick = old.tick();
        cluster.run(10_000);

        assertThat(old.tick()).isEqualTo(tick);
        cutOff.session.setCut(false);
        cluster.run(1000);
        assertThat(old.tick()).isEqualTo(tick);
        assertThat(cluster.primaryOf(Room.MAIN)).isSameAs(cluster.host(1));
    }

    @Test
    void aRoomWithoutAStandbyGoesOnWhenTheStoreIsBack() {
        ClusterFixture cluster = clusterWithoutStandbys();
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);

        cluster.store.setDown(true);
        cluster.run(40_000);
        cluster.store.setDown(false);

        cluster.assertPlayOn(ann);
    }

    @Test
    void theOnlyServerPlaysOnWithoutTheStore() {
        ClusterFixture cluster = cluster(1);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);

        cluster.store.setDown(true);
        cluster.run(10_000);

        cluster.assertPlayOn(ann);
    }

    @Test
    void aMatchOutlastsABackupFromBeforeItMoved() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        Host successor = cluster.standbyOf(Room.MAIN);
        Runnable restore = cluster.store.backUp();
        cluster.set(RecordKind.MOVE, Room.MAIN, successor.machine.name());
        cluster.run(3000);

        interrupt(cluster, restore);

        cluster.assertPlayOn(ann);
        cluster.standbyOf(Room.MAIN);
        successor.crash();
        cluster.assertPlayOn(ann);
    }

    @Test
    void aServerNoticesABackupThoughTheRevisionsHaveCaughtUp() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        Host successor = cluster.standbyOf(Room.MAIN);
        Runnable restore = cluster.store.backUp();
        cluster.set(RecordKind.MOVE, Room.MAIN, successor.machine.name());
        cluster.run(3000);

        cluster.hosts.forEach(host -> host.session.setCut(true));
        restore.run();
        ScenarioClient.numbered("", 20).forEach(value -> cluster.set(RecordKind.WORLD, "other", value));
        cluster.hosts.forEach(host -> host.session.setCut(false));
        cluster.run(8000);

        successor.crash();
        cluster.assertPlayOn(ann);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aServerThatIsTheFirstToFindTheStoreEmptyDoesNotEndTheMatch(boolean isSaved) {
        Optional<Path> save = Optional.of(directory.resolve("world.save")).filter(file -> isSaved);
        ClusterFixture cluster = new ClusterFixture(directory, 1, same -> same.with(Settings.SAVE_FILE, save));
        ScenarioClient.numbered("", 20).forEach(value -> cluster.set(RecordKind.WORLD, "other", value));
        Host running = cluster.host(0).restart();
        ScenarioClient ann = cluster.join(running, Room.MAIN);

        running.session.setCut(true);
        cluster.store.wipe();
        cluster.network.after(ofSeconds(2), () -> running.session.setCut(false));
        cluster.add(cluster.settings);
        cluster.run(8000);

        cluster.assertPlayOn(ann);
        assertThat(cluster.primaryOf(Room.MAIN)).isSameAs(running);
    }

    @Test
    void bansOutlastAStoreThatComesBackEmpty() {
        ClusterFixture cluster = cluster(2);
        String key = cluster.join(cluster.host(0), Room.MAIN).client.fingerprint();
        cluster.host(0).server.ban(key);
        cluster.run(1000);

        interrupt(cluster, cluster.store::wipe);

        assertThat(cluster.store.read().names(RecordKind.BAN)).containsExactly(key);
        assertThat(cluster.host(1).server.unban(key)).isTrue();
        cluster.run(1000);
        assertThat(cluster.store.read().names(RecordKind.BAN)).isEmpty();
    }

    @Test
    void aServerThatIsGivenARunningOnesAddressSaysSoAndEndsNoMatch() {
        ClusterFixture cluster = cluster(1);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        ServerNode machine = cluster.network.newServer();
        ClusterNode twin = new ClusterNode(
                machine.platform(Threading.BACKGROUND),
                cluster.store.connect(),
                cluster.host(0).machine.name());

        machine.drive(twin.host(new TextWorld.Rules(), ServerOptions.of(cluster.settings), new ServerListener<>() {}));
        cluster.run(8000);

        cluster.assertPlayOn(ann);
        assertThat(twin.joined())
                .failsWithin(ofSeconds(0))
                .withThrowableThat()
                .withMessageContaining("cluster.address");
    }

    @Test
    void aDrainWaitsForTheStoreIfItsServerHasARoomsOnlyCopy() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        Host standby = cluster.standbyOf(Room.MAIN);
        cluster.store.setDown(true);
        cluster.primaryOf(Room.MAIN).crash();
        cluster.network.after(ofSeconds(6), () -> cluster.store.setDown(false));

        assertThat(standby.stop()).isTrue();

        cluster.assertPlayOn(ann);
    }

    @Test
    void aDrainWaitsForARoomThatIsStillBeingTakenOver() {
        ClusterFixture cluster = cluster(1);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        TextWorld.Rules rules = new TextWorld.Rules();
        Host successor = cluster.start(cluster.network.newServer(), cluster.settings, rules);
        cluster.standbyOf(Room.MAIN);
        cluster.add(cluster.settings);
        cluster.join(successor, "cave");
        // Another room keeps the thread that would load the main room busy, and closes.
        rules.onStep = tick -> {
            rules.onStep = later -> {};
            cluster.network.spendNs(ofSeconds(2).toNanos());
        };
        cluster.run(50);
        successor.server.room("cave").orElseThrow().close();
        cluster.host(0).crash();
        cluster.run(500);

        assertThat(successor.stop()).isTrue();

        cluster.assertPlayOn(ann);
    }
}
