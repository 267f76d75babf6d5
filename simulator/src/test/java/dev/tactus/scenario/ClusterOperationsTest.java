package dev.tactus.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.match.Room;
import dev.tactus.scenario.ClusterFixture.Host;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Standbys, moves, drains and outages of the store, as a cluster's servers decide them. */
class ClusterOperationsTest {
    @TempDir
    Path directory;

    private ClusterFixture cluster(int servers) {
        return new ClusterFixture(directory, servers, same -> same);
    }

    @Test
    void aRoomGetsANewStandbyAfterATakeover() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(2), Room.MAIN);
        Host primary = cluster.primaryOf(Room.MAIN);
        Host standby = cluster.standbyOf(Room.MAIN);

        primary.crash();

        cluster.assertPlayOn(ann);
        assertThat(standby.tookOver).containsExactly(Room.MAIN);
        assertThat(cluster.standbyOf(Room.MAIN)).isSameAs(cluster.otherThan(standby));
        assertThat(standby.node.figures().takeovers()).isEqualTo(1);
        assertThat(standby.node.figures().protectedRooms()).isEqualTo(1);
        assertThat(Arrays.stream(standby.node.figures().commitTimes().counts()).sum())
                .isPositive();
    }

    @Test
    void aRoomWhoseStandbyDiesGetsAnotherBeforeTheLeaseRunsOut() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        Host standby = cluster.standbyOf(Room.MAIN);

        standby.crash();

        cluster.standbyOf(Room.MAIN);
        assertThat(cluster.store.read().server(standby.node.id())).isNotNull();
        cluster.assertPlayOn(ann);
    }

    @Test
    void aRollingRestartEndsNoMatch() {
        for (int servers = 2; servers <= 3; servers++) {
            ClusterFixture cluster = cluster(servers);
            ScenarioClient[] players = ScenarioClient.numbered("room", 12).stream()
                    .map(room -> cluster.join(cluster.host(0), room))
                    .toArray(ScenarioClient[]::new);

            for (Host host : List.copyOf(cluster.hosts)) {
                assertThat(host.stop()).isTrue();
                host.restart();
            }

            cluster.assertPlayOn(players);
            assertThat(cluster.hosts)
                    .allSatisfy(
                            host -> assertThat(host.node.figures().takeovers()).isZero());
        }
    }

    @Test
    void aDrainedServerSendsClientsOnAndOpensNothing() {
        ClusterFixture cluster = cluster(2);
        Host drained = cluster.primaryOf(Room.MAIN);

        CompletableFuture<Boolean> done = drained.node.drain();
        cluster.await(done::isDone, 5);
        cluster.join(drained, Room.MAIN);
        cluster.join(drained, "new");

        assertThat(done.join()).isTrue();
        assertThat(drained.server.rooms()).isEmpty();
        assertThat(drained.node.figures().standbyRooms()).isZero();
        assertThat(drained.problems()).containsExactly("The server is draining, and has 0 rooms left.");
    }

    @Test
    void aDrainOverfillsAServerRatherThanEndAMatch() {
        ClusterFixture cluster = new ClusterFixture(directory, 2, settings -> settings.with(Settings.MAX_ROOMS, 1));
        ScenarioClient ann = cluster.join(cluster.host(0), "cave");

        assertThat(cluster.primaryOf("cave").stop()).isTrue();

        cluster.assertPlayOn(ann);
    }

    @Test
    void theLastServerDoesNotWaitToDrain() {
        ClusterFixture cluster = cluster(1);
        long startNs = cluster.network.elapsedNs();

        assertThat(cluster.host(0).stop()).isFalse();

        assertThat(cluster.network.elapsedNs() - startNs).isLessThan(2_000_000_000L);
    }

    @Test
    void anOperatorMovesARoomToAServerThatIsNotItsStandby() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        Host target = cluster.otherThan(cluster.primaryOf(Room.MAIN), cluster.standbyOf(Room.MAIN));

        cluster.set(RecordKind.MOVE, Room.MAIN, target.machine.name());
        cluster.await(() -> target.has(Room.MAIN), 5);

        cluster.assertPlayOn(ann);
        assertThat(cluster.primaryOf(Room.MAIN)).isSameAs(target);
        assertThat(target.node.figures().moves()).isEqualTo(1);
        assertThat(cluster.store.read().names(RecordKind.MOVE)).isEmpty();
    }

    @Test
    void aServerWithAnotherVersionOfTheGameIsNoStandby() {
        ClusterFixture cluster = cluster(1);
        TextWorld.Rules newer = new TextWorld.Rules();
        newer.version = 2;

        cluster.start(cluster.network.newServer(), cluster.settings, newer);
        cluster.run(6000);

        assertThat(cluster.store.read().room(Room.MAIN).standby()).isNull();
        assertThat(cluster.host(0).problems()).containsExactly("There is no standby for 1 room.");
    }

    @Test
    void whileTheStoreIsDownMatchesGoOnAndOnlyNewRoomsWait() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(1), Room.MAIN);
        cluster.standbyOf(Room.MAIN);
        ScenarioClient eve = cluster.join(cluster.host(1), Room.MAIN);

        cluster.store.setDown(true);
        cluster.run(20_000);
        cluster.host(2).server.ban(eve.client.fingerprint());

        cluster.assertPlayOn(ann, cluster.join(cluster.host(2), Room.MAIN));
        cluster.settle(cluster.dial(cluster.host(1), "new")).assertClosed(Reason.ROOM_NOT_READY, "etcd is down");
        assertThat(cluster.hosts)
                .allSatisfy(
                        host -> assertThat(host.problems().get(0)).contains("no room can open, move or be taken over"));

        cluster.store.setDown(false);
        cluster.run(2000);

        cluster.assertPlayOn(ann, cluster.join(cluster.host(1), "new"));
        eve.assertClosed(Reason.BANNED);
        assertThat(cluster.hosts).allSatisfy(host -> assertThat(host.problems()).isEmpty());
    }

    @Test
    void aRoomWhoseServersHaveLostOnlyTheStoreIsNotOpenedElsewhere() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        Host primary = cluster.primaryOf(Room.MAIN);
        Host standby = cluster.standbyOf(Room.MAIN);

        primary.session.setCut(true);
        standby.session.setCut(true);
        cluster.run(30_000);

        assertThat(cluster.store.read().servers()).hasSize(1);
        cluster.assertPlayOn(ann, cluster.join(cluster.otherThan(primary, standby), Room.MAIN));
        assertThat(cluster.primaryOf(Room.MAIN)).isSameAs(primary);
    }

    @Test
    void aRoomThatItsStandbyStillFollowsIsNotTakenForAnOrphan() {
        ClusterFixture cluster = cluster(3);
        Host first = cluster.host(0);
        Host primary = cluster.standbyOf(Room.MAIN);
        ScenarioClient ann = cluster.join(primary, "cave");
        Host standby = cluster.standbyOf("cave");
        assertThat(standby).isNotSameAs(first);

        primary.session.setCut(true);
        cluster.network.setCut(primary.machine, first.machine, true);
        cluster.run(30_000);

        cluster.assertPlayOn(ann);
        assertThat(cluster.store.read().room("cave").primary()).isEqualTo(primary.node.id());
    }

    @Test
    void matchesOutlastAStoreThatComesBackEmpty() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(2), "cave");
        ScenarioClient bob = cluster.join(cluster.host(2), Room.MAIN);
        cluster.standbyOf("cave");

        cluster.store.setDown(true);
        cluster.run(3000);
        cluster.store.wipe();
        cluster.store.setDown(false);
        cluster.run(8000);

        cluster.assertPlayOn(ann, bob);
        cluster.standbyOf("cave");
        cluster.primaryOf("cave").crash();
        cluster.assertPlayOn(ann);
    }

    @Test
    void steadyPlayCostsTheStoreOneRequestASecondForEachServerHoweverManyRooms() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient.numbered("room", 20).forEach(room -> cluster.join(cluster.host(0), room));
        cluster.run(3000);
        long before = cluster.store.requests();

        cluster.run(10_000);

        assertThat(cluster.store.read().rooms()).hasSize(21).allMatch(room -> room.standby() != null);
        assertThat(cluster.store.requests() - before).isBetween(3 * 9L, 3 * 11L);
    }
}
