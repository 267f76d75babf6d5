package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Status.Phase;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
    @Test
    void sixteenMebibytesJoinWithinEightSecondsAtTwoPercentLossAndNobodyElseFeelsIt() {
        Table table = new Table(DEFAULTS, 16 << 20);
        Player ann = table.seat("Ann");

        Latencies meanwhile = new Latencies(table, ofSeconds(5), List.of(ann));
        Player bob = table.dial(table.network.newClient(CLEAN.withLoss(0.02)), ClientOptions.named("Bob"));
        List<Double> progress = new ArrayList<>();
        for (int tenths = 0; tenths < 80 && !bob.isLive(); tenths++) {
            if (bob.phase() == Phase.DOWNLOADING) {
                progress.add(bob.client.statistics().progress());
            }
            table.run(100);
        }

        assertThat(bob.phase()).isEqualTo(Phase.LIVE);
        assertThat(progress).isSorted().anyMatch(share -> share > 0.4 && share < 0.6);
        assertThat(bob.node.down().bytesSent())
                .as("only what was lost is repeated")
                .isLessThan(19L << 20);
        table.assertAgree(ann, bob);
        assertThat(meanwhile.p99Ms())
                .as("a round trip and a tick, as without a joiner")
                .isLessThan(67);
        assertThat(table.network.server().channels())
                .as("the second channels are gone")
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 200, 3000})
    void oneMebibyteGetsThroughAMegabitLinkWhateverItsQueue(int queueMs) {
        Table table = new Table(DEFAULTS, 1 << 20);
        Conditions narrow = CLEAN.withRate(1_000_000, ofMillis(queueMs));

        Player ann = table.dial(table.network.newClient(narrow), ClientOptions.named("Ann"));

        table.await(ann::isLive, ofSeconds(15));
        assertThat(ann.phases).doesNotContain(Phase.RECONNECTING);
        table.assertAgree(ann);
    }

    @Test
    void onlySoManyLargeOnesTravelAtOnce() {
        Table table = new Table(DEFAULTS.with(Settings.SNAPSHOT_MAX_TRANSFERS, 2), 400_000);
        List<Player> players = Player.numbered("Player ", 5).stream()
                .map(name -> table.dial(
                        table.network.newClient(CLEAN.withRate(2_000_000, ofMillis(100))), ClientOptions.named(name)))
                .toList();

        Set<Long> atOnce = new HashSet<>();
        for (int tenths = 0; tenths < 100; tenths++) {
            atOnce.add(players.stream()
                    .filter(player -> player.node.channels() > 1)
                    .count());
            table.run(100);
        }

        assertThat(atOnce).contains(2L).allMatch(count -> count <= 2);
        table.assertAgree(players.toArray(Player[]::new));
    }

    @Test
    void aDownloadSurvivesAChangeOfAddress() {
        Table table = new Table(DEFAULTS, 1 << 20);
        Player ann = table.dial(ClientOptions.named("Ann"));
        table.await(() -> ann.client.statistics().progress() > 0.3, ofSeconds(5));

        ann.node.changeAddress();

        table.assertAgree(table.live(ann));
    }

    @Test
    void aDownloaderWhoVanishesDoesNotKeepOthersWaitingForLong() {
        Table table = new Table(DEFAULTS.with(Settings.SNAPSHOT_MAX_TRANSFERS, 1), 1 << 20);
        Player ann = table.dial(ClientOptions.named("Ann"));
        table.await(() -> ann.client.statistics().progress() > 0.3, ofSeconds(5));

        ann.node.crash();

        table.assertAgree(table.seat("Bob"));
    }

    @Test
    void aDownloadThatCrawlsKeepsItsPlaceOnlyWhileNobodyWaits() {
        Table table = new Table(DEFAULTS.with(Settings.SNAPSHOT_MAX_TRANSFERS, 1), 4 << 20);
        Player ann =
                table.dial(table.network.newClient(CLEAN.withRate(100_000, ofMillis(200))), ClientOptions.named("Ann"));
        table.run(30_000);
        assertThat(ann.phases).endsWith(Phase.DOWNLOADING).doesNotContain(Phase.RECONNECTING);

        table.assertAgree(table.seat("Bob"));
    }

    @Test
    void aHeldInputIsClearedWhileItsPlayerDownloadsTheWorldAgain() {
        Table table = new Table(DEFAULTS.with(Settings.HISTORY_SIZE, 256 << 10), 4 << 20);
        Player ann = table.seat("Ann");
        ann.hold("left");
        table.run(200);
        Conditions down = ann.node.down().conditions();

        // The server hears Ann all along, so it is not silence that clears the input.
        ann.node.down().set(down.withRate(400_000, ofMillis(50)));
        for (int i = 0; i < 100; i++) {
            table.room.send(new byte[4000]);
        }
        table.await(() -> ann.phase() == Phase.DOWNLOADING, ofSeconds(10));
        table.run(100);
        assertThat(table.log.held).containsEntry("Ann", "");

        ann.node.down().set(down);
        table.assertAgree(table.live(ann));
        assertThat(table.log.held).containsEntry("Ann", "left");
        assertThat(ann.phases).doesNotContain(Phase.RECONNECTING);
    }

    @Test
    void theGameIsToldOfEachStateThatNoTickHasLedTo() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        assertThat(ann.loaded).containsExactly(ann.client.state());

        ann.node.changeAddress();
        table.run(3000);
        assertThat(ann.loaded).as("a short outage is caught up with").hasSize(1);

        table.room.start(World.bytes("second"));
        table.run(1000);
        assertThat(ann.loaded).hasSize(2).endsWith(ann.client.state());
    }

    @Test
    void aBlockedSecondChannelEndsWithAReason() {
        Table table = new Table(DEFAULTS, 1 << 20);
        ClientNode node = table.network.newClient(CLEAN);
        node.setTap(datagram -> datagram.lane() == Lane.MAIN);

        Player ann = table.dial(node, ClientOptions.named("Ann"));

        table.await(ann::isClosed, ofMinutes(2));
        ann.assertClosed(Reason.TOO_SLOW, "does not get through");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWorldOverTheLimitOfEitherSideIsRefusedByName(boolean serversLimit) {
        Settings small = DEFAULTS.with(Settings.SNAPSHOT_MAX_SIZE, 100_000);
        Table table = new Table(serversLimit ? small : DEFAULTS, 100_001);

        Player ann = table.dial(ClientOptions.named("Ann").withSettings(serversLimit ? DEFAULTS : small));

        table.refused(ann).assertClosed(Reason.TOO_LARGE, "snapshot.max-size");
        long tick = table.room.tick();
        table.run(1000);
        assertThat(table.room.tick()).isEqualTo(tick + 60);
    }
}
