package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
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
        ServerFixture fixture = new ServerFixture(DEFAULTS, 16 << 20);
        ScenarioClient ann = fixture.join("Ann");

        CommandLatencies meanwhile = new CommandLatencies(fixture, ofSeconds(5), List.of(ann));
        ScenarioClient bob = fixture.dial(fixture.network.newClient(CLEAN.withLoss(0.02)), ClientOptions.named("Bob"));
        List<Double> progress = new ArrayList<>();
        for (int tenths = 0; tenths < 80 && !bob.isLive(); tenths++) {
            if (bob.phase() == Phase.DOWNLOADING) {
                progress.add(bob.client.statistics().progress());
            }
            fixture.run(100);
        }

        assertThat(bob.phase()).isEqualTo(Phase.LIVE);
        assertThat(progress).isSorted().anyMatch(share -> share > 0.4 && share < 0.6);
        assertThat(bob.node.down().bytesSent())
                .as("only what was lost is repeated")
                .isLessThan(19L << 20);
        fixture.assertAgree(ann, bob);
        assertThat(meanwhile.p99Ms())
                .as("a round trip and a tick, as without a joiner")
                .isLessThan(67);
        assertThat(fixture.network.server().channels())
                .as("the second channels are gone")
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 200, 3000})
    void oneMebibyteGetsThroughAMegabitLinkWhateverItsQueue(int queueMs) {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        Conditions narrow = CLEAN.withRate(1_000_000, ofMillis(queueMs));

        ScenarioClient ann = fixture.dial(fixture.network.newClient(narrow), ClientOptions.named("Ann"));

        fixture.await(ann::isLive, ofSeconds(15));
        assertThat(ann.phases).doesNotContain(Phase.RECONNECTING);
        fixture.assertAgree(ann);
    }

    @Test
    void onlySoManyLargeOnesTravelAtOnce() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.SNAPSHOT_MAX_TRANSFERS, 2), 400_000);
        List<ScenarioClient> players = ScenarioClient.numbered("Player ", 5).stream()
                .map(name -> fixture.dial(
                        fixture.network.newClient(CLEAN.withRate(2_000_000, ofMillis(100))), ClientOptions.named(name)))
                .toList();

        Set<Long> atOnce = new HashSet<>();
        for (int tenths = 0; tenths < 100; tenths++) {
            atOnce.add(players.stream()
                    .filter(player -> player.node.channels() > 1)
                    .count());
            fixture.run(100);
        }

        assertThat(atOnce).contains(2L).allMatch(count -> count <= 2);
        fixture.assertAgree(players.toArray(ScenarioClient[]::new));
    }

    @Test
    void aDownloadThatIsCutStartsAgain() {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        fixture.await(() -> ann.client.statistics().progress() > 0.3, ofSeconds(5));

        ann.node.breakChannels();

        fixture.assertAgree(fixture.awaitLive(ann));
    }

    @Test
    void aDownloaderWhoVanishesDoesNotKeepOthersWaitingForLong() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.SNAPSHOT_MAX_TRANSFERS, 1), 1 << 20);
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        fixture.await(() -> ann.client.statistics().progress() > 0.3, ofSeconds(5));

        ann.node.crash();

        fixture.assertAgree(fixture.join("Bob"));
    }

    @Test
    void aDownloadDoesNotCrowdTheMatchOutOfASlowLine() {
        for (int bitsPerSecond = 70_000; bitsPerSecond <= 270_000; bitsPerSecond += 10_000) {
            ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
            ScenarioClient ann = fixture.dial(
                    fixture.network.newClient(CLEAN.withRate(bitsPerSecond, ofMillis(200))),
                    ClientOptions.named("Ann"));
            fixture.run(15_000);

            assertThat(ann.phases)
                    .as("%d bit/s", bitsPerSecond)
                    .endsWith(Phase.DOWNLOADING)
                    .doesNotContain(Phase.RECONNECTING);
        }
    }

    @Test
    void aDownloadThatCrawlsKeepsItsPlaceOnlyWhileNobodyWaits() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.SNAPSHOT_MAX_TRANSFERS, 1), 4 << 20);
        ScenarioClient ann = fixture.dial(
                fixture.network.newClient(CLEAN.withRate(100_000, ofMillis(200))), ClientOptions.named("Ann"));
        fixture.run(30_000);
        assertThat(ann.phases).endsWith(Phase.DOWNLOADING).doesNotContain(Phase.RECONNECTING);

        fixture.assertAgree(fixture.join("Bob"));
    }

    @Test
    void aHeldInputIsClearedWhileItsPlayerDownloadsTheWorldAgain() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.HISTORY_SIZE, 256 << 10), 4 << 20);
        ScenarioClient ann = fixture.join("Ann");
        ann.hold("left");
        fixture.run(200);
        Conditions down = ann.node.down().conditions();

        // Only the way to Ann is slowed. The server still hears her, so no silence timeout clears her held input.
        ann.node.down().set(down.withRate(400_000, ofMillis(50)));
        for (int i = 0; i < 100; i++) {
            fixture.room.send(new byte[4000]);
        }
        fixture.await(() -> ann.phase() == Phase.DOWNLOADING, ofSeconds(10));
        fixture.run(100);
        assertThat(fixture.log.held).containsEntry("Ann", "");

        ann.node.down().set(down);
        fixture.assertAgree(fixture.awaitLive(ann));
        assertThat(fixture.log.held).containsEntry("Ann", "left");
        assertThat(ann.phases).doesNotContain(Phase.RECONNECTING);
    }

    @Test
    void theGameIsToldOfEachStateThatNoTickHasLedTo() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        assertThat(ann.loaded).containsExactly(ann.client.state());

        ann.node.breakChannels();
        fixture.run(3000);
        assertThat(ann.loaded).as("a short outage is caught up with").hasSize(1);

        fixture.room.start(TextWorld.bytes("second"));
        fixture.run(1000);
        assertThat(ann.loaded).hasSize(2).endsWith(ann.client.state());
    }

    @Test
    void aBlockedSecondChannelEndsWithAReason() {
        ServerFixture fixture = new ServerFixture(DEFAULTS, 1 << 20);
        ClientNode node = fixture.network.newClient(CLEAN);
        node.setObserver(datagram -> datagram.lane() == Lane.MAIN);

        ScenarioClient ann = fixture.dial(node, ClientOptions.named("Ann"));

        fixture.await(ann::isClosed, ofMinutes(2));
        ann.assertClosed(Reason.TOO_SLOW, "does not get through");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWorldOverTheLimitOfEitherSideIsRefusedByName(boolean serversLimit) {
        Settings small = DEFAULTS.with(Settings.SNAPSHOT_MAX_SIZE, 100_000);
        ServerFixture fixture = new ServerFixture(serversLimit ? small : DEFAULTS, 100_001);

        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann").withSettings(serversLimit ? DEFAULTS : small));

        fixture.awaitRefusal(ann).assertClosed(Reason.TOO_LARGE, "snapshot.max-size");
        long tick = fixture.room.tick();
        fixture.run(1000);
        assertThat(fixture.room.tick()).isEqualTo(tick + 60);
    }
}
