package dev.tactus.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.file.Disk;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import dev.tactus.scenario.ClusterFixture.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Worlds that a cluster stores in a shared directory. */
class ClusterStorageTest {
    /** The journal is written twice a second. */
    private static final int UNSTORED_TICKS = 60;

    @TempDir
    Path directory;

    private ClusterFixture cluster(int servers) {
        return new ClusterFixture(directory, servers, settings -> saving(settings, "shared"));
    }

    private Settings saving(Settings settings, String folder) {
        return settings.with(
                        Settings.SAVE_FILE,
                        Optional.of(directory.resolve(folder).resolve("world.save")))
                .with(Settings.ROOM_LINGER, Duration.ofSeconds(1));
    }

    /** Plays a room for a while, lets it close, and returns its last tick. */
    private static long playAndClose(ClusterFixture cluster, Host entry) {
        ScenarioClient ann = cluster.join(entry, "cave");
        Room room = cluster.primaryOf("cave").server.room("cave").orElseThrow();
        cluster.run(2000);
        ann.client.close();
        cluster.await(() -> cluster.store.read().room("cave") == null, 5);
        return room.tick();
    }

    @Test
    void twoServersThatAreCutOffTogetherCloseARoomThatHasOpenedAgain() {
        ClusterFixture cluster = cluster(3);
        Host primary = cluster.primaryOf(Room.MAIN);
        ScenarioClient ann = cluster.join(primary, Room.MAIN);
        Host standby = cluster.standbyOf(Room.MAIN);
        Host third = cluster.otherThan(primary, standby);
        Room old = primary.server.room();

        cluster.network.setCut(ann.node, third.machine, true);
        for (Host cutOff : List.of(primary, standby)) {
            cutOff.session.setCut(true);
            cluster.network.setCut(cutOff.machine, third.machine, true);
        }
        cluster.await(() -> third.has(Room.MAIN), 15);
        cluster.run(5000);

        assertThat(cluster.primaryOf(Room.MAIN)).isSameAs(third);
        assertThat(old.tick() - third.loadedTicks.get(Room.MAIN)).isBetween(0L, 2L * UNSTORED_TICKS);
    }

    @Test
    void aStoredRoomPlaysOnThroughALongOutageOfTheStore() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(0), Room.MAIN);
        cluster.standbyOf(Room.MAIN);

        cluster.store.setDown(true);
        cluster.run(12_000);

        cluster.assertPlayOn(ann);
    }

    @Test
    void aClosedRoomGoesOnFromItsLastTickOnAnotherServer() {
        ClusterFixture cluster = cluster(2);
        long tick = playAndClose(cluster, cluster.host(1));
        cluster.host(1).stop();

        cluster.join(cluster.host(0), "cave");

        assertThat(cluster.host(0).loadedTicks).containsEntry("cave", tick);
    }

    @Test
    void aRoomWithOnlyAReplayGoesOnToo() {
        ClusterFixture cluster = new ClusterFixture(
                directory,
                1,
                settings -> settings.with(Settings.REPLAY_FILE, Optional.of(directory.resolve("match.replay")))
                        .with(Settings.ROOM_LINGER, Duration.ofSeconds(1)));
        playAndClose(cluster, cluster.host(0));
        long tick = playAndClose(cluster, cluster.host(0));

        cluster.join(cluster.host(0), "cave");

        assertThat(cluster.host(0).loadedTicks).containsEntry("cave", tick);
        assertThat(tick).isGreaterThan(300);
    }

    @Test
    void aRoomWhoseTwoServersDieGoesOnFromItsJournal() {
        ClusterFixture cluster = cluster(3);
        cluster.join(cluster.host(1), "cave");
        Host standby = cluster.standbyOf("cave");
        Host primary = cluster.primaryOf("cave");
        cluster.run(5000);
        long tick = primary.server.room("cave").orElseThrow().tick();

        primary.crash();
        standby.crash();
        cluster.run(6000);
        Host survivor = cluster.otherThan();
        cluster.join(survivor, "cave");

        assertThat(survivor.loadedTicks.get("cave")).isBetween(tick - UNSTORED_TICKS, tick);
        assertThat(survivor.has(Room.MAIN)).isTrue();
    }

    @Test
    void whatAFrozenPrimaryWritesOnWakingIsPassedOver() {
        ClusterFixture cluster = cluster(3);
        ScenarioClient ann = cluster.join(cluster.host(1), "cave");
        Host standby = cluster.standbyOf("cave");
        Host primary = cluster.primaryOf("cave");

        primary.machine.freeze(Duration.ofSeconds(15));
        cluster.assertPlayOn(ann);
        cluster.run(3000);
        Room room = standby.server.room("cave").orElseThrow();
        ann.client.close();
        cluster.await(() -> cluster.store.read().room("cave") == null, 5);
        cluster.run(15_000);

        assertThat(primary.has("cave")).isFalse();
        cluster.join(primary, "cave");
        assertThat(cluster.primaryOf("cave").loadedTicks).containsEntry("cave", room.tick());
        assertThat(standby.fileErrors).isEmpty();
    }

    @Test
    void aServerThatCannotSeeTheNewestWorldRefusesTheRoomUntilItIsForgotten() {
        ClusterFixture cluster = cluster(2);
        playAndClose(cluster, cluster.host(1));
        Host apart = cluster.add(saving(cluster.settings, "apart"));
        cluster.host(0).stop();
        cluster.host(1).stop();

        cluster.settle(cluster.dial(apart, "cave")).assertClosed(Reason.FAILED);

        cluster.set(RecordKind.WORLD, "cave", null);
        cluster.join(apart, "cave");
        assertThat(apart.loadedTicks).doesNotContainKey("cave");
    }

    @Test
    void aRoomThatCouldNotBeStoredAfterATakeoverDoesNotReopenFromBeforeIt() throws IOException {
        ClusterFixture cluster = cluster(1);
        ScenarioClient ann = cluster.join(cluster.host(0), "cave");
        Host apart = cluster.add(saving(cluster.settings, "broken"));
        Files.writeString(directory.resolve("broken"), "a file where the directory should be");
        cluster.standbyOf("cave");
        cluster.host(0).stop();
        cluster.run(12_000);
        ann.client.close();
        cluster.await(() -> cluster.store.read().room("cave") == null, 5);

        Host sound = cluster.add(cluster.settings);
        apart.stop();

        assertThat(apart.fileErrors).isNotEmpty();
        cluster.settle(cluster.dial(sound, "cave")).assertClosed(Reason.FAILED);
    }

    @Test
    void aClusterTakesUpALoneServersWorldAndBansAndHandsTheWorldBack() {
        ServerOptions lone = ServerOptions.of(saving(ServerFixture.DEFAULTS, "shared"));
        ServerFixture before = new ServerFixture(lone);
        String key = before.join("Eve").client.fingerprint();
        before.server.ban(key);
        before.run(1000);
        before.server.close();

        ClusterFixture cluster = cluster(1);
        Room main = cluster.host(0).server.room();
        cluster.run(3000);
        cluster.host(0).stop();

        assertThat(cluster.host(0).loadedTicks).containsEntry(Room.MAIN, before.room.tick());
        assertThat(cluster.store.read().names(RecordKind.BAN)).containsExactly(key);
        assertThat(new ServerFixture(lone).room.tick()).isEqualTo(main.tick());
    }

    @Test
    void onlyTheLastTwoGenerationsKeepTheirSaves() throws IOException {
        ClusterFixture cluster = cluster(1);

        for (int i = 0; i < 4; i++) {
            playAndClose(cluster, cluster.host(0));
        }

        assertThat(Disk.list(directory.resolve("shared/world.save.rooms/cave/world.save.generations")))
                .hasSize(2);
    }
}
