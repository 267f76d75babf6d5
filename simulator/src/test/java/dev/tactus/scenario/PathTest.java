package dev.tactus.scenario;

import static dev.tactus.internal.simnet.Router.Kind.HOME;
import static dev.tactus.internal.simnet.Router.Kind.RANDOM_PORT;
import static dev.tactus.match.Statistics.Path.DIRECT;
import static dev.tactus.match.Statistics.Path.RELAYED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Router;
import dev.tactus.match.Counter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a guest with an invite code moves between the relay and a direct path. */
class PathTest {
    @Test
    void twoHomeRoutersGoDirectWithoutAStallOrALostCommand() {
        InviteFixture match = new InviteFixture(HOME);
        ClientNode node = match.machine(HOME);
        match.network.setCut(node, match.network.server(), true);
        ScenarioClient ann = match.join(node, "Ann");
        match.host.run(300);
        assertThat(ann.client.statistics().path()).isEqualTo(RELAYED);

        match.network.setCut(node, match.network.server(), false);

        assertThat(match.playAndLongestGapMs(ann, 4000)).isLessThan(35);
        assertThat(ann.client.statistics().path()).isEqualTo(DIRECT);
        assertThat(match.forwardedIn(2000)).isZero();
        assertThat(ann.client.statistics().roundTripNs()).isLessThan(45 * ServerFixture.MS);
        match.assertNothingLost(ann);
    }

    @ParameterizedTest
    @CsvSource({"HOME, RANDOM_PORT", "RANDOM_PORT, HOME", "RANDOM_PORT, RANDOM_PORT"})
    void aRandomPortOnEitherSideStaysRelayed(Router.Kind hostRouter, Router.Kind guestRouter) {
        InviteFixture match = new InviteFixture(hostRouter);
        ScenarioClient ann = match.join(match.machine(guestRouter), "Ann");

        assertThat(match.playAndLongestGapMs(ann, 5000)).isLessThan(35);

        assertThat(ann.client.statistics().path()).isEqualTo(RELAYED);
        match.assertNothingLost(ann);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HOME", "RANDOM_PORT"})
    void twoPlayersBehindOneRouterFindEachOtherLocally(Router.Kind kind) {
        InviteFixture match = new InviteFixture(kind);
        ScenarioClient ann = match.join(match.machine(match.hostRouter), "Ann");

        match.awaitPath(ann, DIRECT, 1000);

        match.host.run(200);
        assertThat(match.forwardedIn(1000)).isZero();
    }

    @Test
    void aGuestWithAPublicAddressReachesAHostBehindRandomPortsByItsPunch() {
        InviteFixture match = new InviteFixture(RANDOM_PORT);
        ScenarioClient ann =
                match.join(match.network.newClient(InviteFixture.LINK).dialling(match.code), "Ann");

        match.awaitPath(ann, DIRECT, 1000);
        match.host.assertAgree(ann);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true"})
    void playMovesBackWhenTheDirectPathDiesAndDirectAgainWhenItReturns(boolean isUpCut, boolean isDownCut) {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.joinDirectly("Ann");

        match.network.setOneWayCut(ann.node, match.network.server(), isUpCut);
        match.network.setOneWayCut(match.network.server(), ann.node, isDownCut);
        assertThat(match.playAndLongestGapMs(ann, 3000)).isLessThan(isUpCut ? 450 : 800);
        assertThat(ann.client.statistics().path()).isEqualTo(RELAYED);

        match.network.setCut(ann.node, match.network.server(), false);
        match.awaitPath(ann, DIRECT, 15_000);
        match.assertNothingLost(ann);
    }

    @Test
    void aPathThatReturnsAfterMinutesIsFoundAgain() {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.joinDirectly("Ann");
        match.network.setCut(ann.node, match.network.server(), true);
        match.host.run(150_000);

        match.network.setCut(ann.node, match.network.server(), false);

        match.awaitPath(ann, DIRECT, 11_000);
    }

    @Test
    void aDirectMatchGoesOnWhenTheRelayDiesEvenThroughAReconnection() {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.joinDirectly("Ann");

        match.relay.node().crash();
        assertThat(match.playAndLongestGapMs(ann, 5000)).isLessThan(35);
        match.assertNothingLost(ann);

        ann.node.breakChannels();
        match.host.await(() -> ann.client.count(Counter.RECONNECTS) == 1, ofSeconds(3));
        match.host.assertAgree(ann);
        assertThat(ann.client.statistics().path()).isEqualTo(DIRECT);
    }

    @Test
    void aRelayedMatchOutlastsARestartOfTheRelay() {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.join(match.machine(RANDOM_PORT), "Ann");

        match.relay.restart();

        assertThat(match.playAndLongestGapMs(ann, 3000)).isLessThan(900);
        assertThat(match.host.server.invite()).contains(match.code);
        match.assertNothingLost(ann);
    }

    @ParameterizedTest
    @CsvSource({"HOME, HOME", "HOME, RANDOM_PORT", "RANDOM_PORT, HOME", "RANDOM_PORT, RANDOM_PORT"})
    void aGuestWhoChangesNetworkPlaysOn(Router.Kind before, Router.Kind after) {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.join(match.machine(before), "Ann");
        match.host.run(15_000);

        ann.node.moveBehind(match.network.newRouter(after));

        assertThat(match.playAndLongestGapMs(ann, 3000)).isLessThan(600);
        assertThat(ann.client.statistics().path()).isEqualTo(after == HOME ? DIRECT : RELAYED);
        match.assertNothingLost(ann);
    }

    @Test
    void aHostWhoChangesNetworkKeepsItsGuests() {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.joinDirectly("Ann");

        match.network.server().moveBehind(match.network.newRouter(HOME));
        match.host.run(5000);

        assertThat(ann.client.statistics().path()).isEqualTo(DIRECT);
        match.host.assertAgree(ann);
    }

    @Test
    void neitherAFreezeNorLossEndsADirectPath() {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.joinDirectly("Ann");
        ann.node.set(InviteFixture.LINK.withLoss(0.05));

        match.network.after(ofSeconds(1), () -> match.network.server().freeze(ofMillis(700)));
        match.network.after(ofSeconds(3), () -> ann.node.freeze(ofMillis(700)));

        assertThat(match.network.runUntil(() -> ann.client.statistics().path() == RELAYED, ofSeconds(60)))
                .isFalse();
    }

    @Test
    void aDirectPathThatDropsLargeDatagramsIsNotTaken() {
        InviteFixture match = new InviteFixture(HOME);
        ClientNode node = match.machine(HOME);
        match.network.setLargestDatagram(node, match.network.server(), 1151);
        ScenarioClient ann = match.join(node, "Ann");

        assertThat(match.network.runUntil(() -> ann.client.statistics().path() == DIRECT, ofSeconds(20)))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aLargeSnapshotArrivesWhileThePathChangesOnALossyLink(int seed) {
        InviteFixture match = new InviteFixture(seed, HOME, 1 << 20, options -> options);
        ClientNode node = match.machine(HOME);
        node.set(InviteFixture.LINK.withLoss(0.05));

        ScenarioClient ann = match.join(node, "Ann");

        match.awaitPath(ann, DIRECT, 15_000);
        match.assertNothingLost(ann);
    }
}
