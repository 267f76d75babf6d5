package dev.tactus.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.scenario.ClusterFixture.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a cluster's logins and new rooms go, and what holds on all of its servers. */
class ClusterPlacementTest {
    @TempDir
    Path directory;

    private ClusterFixture cluster(UnaryOperator<Settings> change) {
        return new ClusterFixture(directory, 3, change);
    }

    @Test
    void clientsWhoDialDifferentServersMeetInOneMainRoom() {
        ClusterFixture cluster = cluster(same -> same);

        cluster.hosts.forEach(entry -> cluster.join(entry, Room.MAIN));

        Host primary = cluster.primaryOf(Room.MAIN);
        assertThat(primary.server.room().members()).hasSize(3);
        assertThat(cluster.otherThan(primary).server.room().phase()).isEqualTo(Room.Phase.CLOSED);
    }

    @Test
    void aRoomThatIsAskedForOnEveryServerAtOnceOpensOnOne() {
        ClusterFixture cluster = cluster(same -> same);
        cluster.store.setDelay(Duration.ofMillis(80));
        cluster.host(1).session.loseAnswers(1);

        for (String room : ScenarioClient.numbered("room", 6)) {
            cluster.hosts.stream()
                    .map(entry -> cluster.dial(entry, room))
                    .toList()
                    .forEach(cluster::awaitLive);

            assertThat(cluster.primaryOf(room).server.room(room).orElseThrow().members())
                    .hasSize(3);
        }
    }

    @Test
    void newRoomsFillEveryServerBeforeTheClusterIsFull() {
        ClusterFixture cluster = cluster(settings -> settings.with(Settings.MAX_ROOMS, 2));

        ScenarioClient.numbered("room", 5).forEach(room -> cluster.join(cluster.host(0), room));

        assertThat(cluster.hosts)
                .allSatisfy(host -> assertThat(host.server.rooms()).hasSize(2));
        cluster.settle(cluster.dial(cluster.host(0), "sixth")).assertClosed(Reason.FULL, "every server is full");
    }

    @Test
    void oneKeyGetsAnEighthOfTheClustersRoomsWhicheverServerItDials() {
        ClusterFixture cluster = cluster(settings -> settings.with(Settings.MAX_ROOMS, 4));
        List<ScenarioClient> tries = new ArrayList<>();

        for (Host entry : cluster.hosts) {
            ClientOptions options =
                    ClientOptions.named("Ann").withKey(new byte[32]).withRoom("room" + tries.size());
            tries.add(cluster.settle(cluster.dial(cluster.network.newClient(ServerFixture.CLEAN), entry, options)));
        }

        assertThat(tries.subList(0, 2)).allMatch(ScenarioClient::isLive);
        tries.get(2).assertClosed(Reason.FULL, "as many as one may");
    }

    @Test
    void aHostsRoomIsFoundFromAnyServerAndCannotBeOpenedTwice() {
        ClusterFixture cluster = cluster(settings -> settings.with(Settings.ROOM_ON_DEMAND, false));

        CompletableFuture<Room> first =
                cluster.host(1).server.openRoom("duel", new byte[0]).toCompletableFuture();
        cluster.await(first::isDone, 2);
        CompletableFuture<Room> second =
                cluster.host(2).server.openRoom("duel", new byte[0]).toCompletableFuture();
        cluster.join(cluster.host(0), "duel");

        assertThat(first.join().members()).hasSize(1);
        assertThat(second).isCompletedExceptionally();
        assertThatThrownBy(second::join)
                .hasMessageContaining(cluster.host(1).machine.name());
        cluster.settle(cluster.dial(cluster.host(0), "other")).assertClosed(Reason.NO_SUCH_ROOM);
    }

    @Test
    void aClosedRoomLosesItsRecordAndOpensAgainInALaterGeneration() {
        ClusterFixture cluster = cluster(settings -> settings.with(Settings.ROOM_LINGER, Duration.ofSeconds(1)));
        ScenarioClient ann = cluster.join(cluster.host(1), "cave");
        long generation = cluster.store.read().room("cave").generation();

        ann.client.close();
        cluster.await(() -> cluster.store.read().room("cave") == null, 5);
        cluster.join(cluster.host(2), "cave");

        assertThat(cluster.store.read().room("cave").generation()).isGreaterThan(generation);
    }

    @Test
    void aBanOnOneServerHoldsOnAllUntilAnyLiftsIt() {
        ClusterFixture cluster = cluster(same -> same);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        String key = ann.client.fingerprint();

        cluster.host(2).server.ban(key);
        cluster.await(ann::isClosed, 2);
        Host late = cluster.add(cluster.settings);

        ann.assertClosed(Reason.BANNED);
        cluster.settle(again(cluster, ann, late)).assertClosed(Reason.BANNED);
        assertThat(cluster.host(1).server.unban(key)).isTrue();
        cluster.run(200);
        cluster.awaitLive(again(cluster, ann, late));
    }

    @Test
    void oneServersBannedSettingHoldsOnTheOthers() {
        ClusterFixture cluster = cluster(same -> same);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);

        cluster.add(cluster.settings.with(Settings.BANNED, List.of(ann.client.fingerprint())));
        cluster.await(ann::isClosed, 2);

        ann.assertClosed(Reason.BANNED);
        cluster.settle(again(cluster, ann, cluster.host(0))).assertClosed(Reason.BANNED);
    }

    @Test
    void wrongPasswordsAtOneServerUseUpTheGuessesAtAnother() {
        ClusterFixture cluster = cluster(settings -> settings.with(Settings.PASSWORD, Optional.of("right")));
        ClientOptions wrong = ClientOptions.named("Eve")
                .withSettings(Settings.defaults().with(Settings.PASSWORD, Optional.of("wrong")));
        ClientNode first = cluster.network.newClient(ServerFixture.CLEAN);
        Function<Host, ScenarioClient> guess = entry -> {
            ClientNode machine = cluster.network.newClient(ServerFixture.CLEAN);
            machine.changeAddress(first.address());
            return cluster.settle(cluster.dial(machine, entry, wrong));
        };

        for (int i = 0; i < 5; i++) {
            guess.apply(cluster.host(0)).assertClosed(Reason.WRONG_PASSWORD);
        }
        cluster.run(700);

        guess.apply(cluster.host(1)).assertClosed(Reason.RATE_LIMITED);
    }

    @Test
    void aServerWithAnotherKeyOrGameSaysSoAndIsNeverListed() {
        ClusterFixture cluster = cluster(same -> same);
        TextWorld.Rules chess = new TextWorld.Rules();
        chess.id = "chess";

        Host otherKey =
                cluster.add(cluster.settings.with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("own.key"))));
        Host otherGame = cluster.start(cluster.network.newServer(), cluster.settings, chess);
        cluster.run(2000);

        assertThatThrownBy(otherKey.node.joined()::join).hasMessageContaining("the same server.key-file");
        assertThatThrownBy(otherGame.node.joined()::join).hasMessageContaining("another game");
        assertThat(cluster.store.read().servers()).hasSize(3);
    }

    private static ScenarioClient again(ClusterFixture cluster, ScenarioClient earlier, Host entry) {
        return cluster.dial(earlier.node.sameKeyNode(ServerFixture.CLEAN), entry, ClientOptions.named("p0"));
    }
}
