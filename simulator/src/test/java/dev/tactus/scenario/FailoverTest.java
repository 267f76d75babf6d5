package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Event;
import dev.tactus.internal.simulate.SimulatedCluster;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Status;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What players see when a room's primary or standby fails, or the room moves. */
class FailoverTest {
    private final FailoverFixture fixture = new FailoverFixture(ServerFixture.DEFAULTS);
    private final SimulatedCluster<TextWorld> cluster = fixture.cluster;
    private final ScenarioClient ann = fixture.play("Ann");
    private final ScenarioClient bob = fixture.play("Bob");
    private final ClusterMember<TextWorld> primary = fixture.primary();
    private final ClusterMember<TextWorld> standby = fixture.standby();
    private long sinceNs;

    @BeforeEach
    void playAWhile() {
        fixture.run(1000);
        sinceNs = fixture.network.elapsedNs();
    }

    @Test
    void theStandbyTakesOverFromAKilledPrimaryWithinASecond() {
        cluster.crash(primary);
        fixture.run(3000);

        assertThat(fixture.primary()).isEqualTo(standby);
        assertThat(cluster.standbyOf(Room.MAIN)).isPresent();
        assertThat(gapMs()).isLessThan(700);
        assertThat(ann.log.of(Event.Kind.LEFT)).isEmpty();
        assertThat(fixture.reportedTicks)
                .containsAll(LongStream.rangeClosed(1, ann.client.confirmedTick())
                        .boxed()
                        .toList());
        fixture.assertNothingLost();
    }

    @Test
    void aRoomOutlivesOnePrimaryAfterAnother() {
        for (int i = 0; i < 4; i++) {
            fixture.killPrimary();
        }

        assertThat(fixture.takeovers).hasSize(4);
        assertThat(cluster.members()).allMatch(member -> member.server().count(Counter.MALFORMED) == 0);
        fixture.assertNothingLost();
    }

    @Test
    void aPrimaryThatWakesFromAFreezeCommitsNothingAndLeaves() {
        primary.machine().freeze(ofSeconds(2));
        fixture.run(3000);

        assertThat(fixture.primary()).isEqualTo(standby);
        assertThat(primary.server().rooms()).isEmpty();
        assertThat(gapMs()).isLessThan(700);
        fixture.assertNothingLost();
    }

    @Test
    void clientsLeaveAPrimaryThatOnlyTheyCanReach() {
        fixture.network.setCut(primary.machine(), standby.machine(), true);
        primary.session().setCut(true);
        fixture.run(3000);

        assertThat(fixture.primary()).isEqualTo(standby);
        assertThat(gapMs()).isLessThan(800);
        fixture.assertNothingLost();
    }

    @Test
    void aRoomFollowsItsClientsIfOnlyItsStandbyCanReachThePrimary() {
        primary.session().setCut(true);
        fixture.network.setCut(primary.machine(), ann.node, true);
        fixture.network.setCut(primary.machine(), bob.node, true);
        fixture.run(3000);

        assertThat(fixture.primary()).isEqualTo(standby);
        assertThat(gapMs()).isLessThan(1000);
        fixture.assertNothingLost();
    }

    @Test
    void thePrimaryKeepsTheRoomIfOnlyTheLinkToItsStandbyFails() {
        ClusterMember<TextWorld> spare = fixture.spare();
        fixture.network.setCut(primary.machine(), standby.machine(), true);
        fixture.run(3000);

        assertThat(fixture.primary()).isEqualTo(primary);
        assertThat(fixture.standby()).isEqualTo(spare);
        assertThat(gapMs()).isLessThan(350);
        fixture.assertNothingLost();
    }

    @Test
    void aPlannedMoveLeavesAShortGapAndReportsEachTickOnce() {
        ClusterMember<TextWorld> target = fixture.spare();
        cluster.move(Room.MAIN, target);
        fixture.run(3000);

        assertThat(fixture.primary()).isEqualTo(target);
        assertThat(gapMs()).isLessThan(60);
        assertThat(fixture.reportedTicks).doesNotHaveDuplicates().isSorted();
        assertThat(ann.phases).doesNotContain(Status.Phase.RECONNECTING);
        fixture.assertNothingLost();
    }

    @Test
    void aServerThatClosesHandsItsRoomToTheStandby() {
        cluster.close(primary);
        fixture.run(2000);

        assertThat(fixture.primary()).isEqualTo(standby);
        assertThat(gapMs()).isLessThan(400);
        fixture.assertNothingLost();
    }

    @Test
    void aMatchGoesOnWhileTheStoreIsDownEvenThroughAFreezeOfEitherServer() {
        cluster.store().setDown(true);
        fixture.run(8000);
        assertThat(gapMs()).isLessThan(40);

        standby.machine().freeze(ofSeconds(4));
        fixture.run(6000);
        primary.machine().freeze(ofSeconds(1));
        fixture.run(3000);

        fixture.assertNothingLost();
    }

    @Test
    void aPrimaryThatHasLostItsStandbyShowsNoTickUntilItHasWonTheRecord() {
        cluster.store().setDown(true);
        cluster.crash(standby);
        fixture.run(200);
        long tick = ann.client.confirmedTick();
        fixture.run(3000);
        assertThat(ann.client.confirmedTick()).isEqualTo(tick);
        assertThat(fixture.room().tick()).isEqualTo(tick);

        cluster.store().setDown(false);
        fixture.run(2000);

        fixture.assertNothingLost();
    }

    @Test
    void aClaimWhoseAnswerIsLostStillTakesOver() {
        standby.session().loseAnswers(3);
        fixture.killPrimary();

        assertThat(fixture.primary()).isEqualTo(standby);
        fixture.assertNothingLost();
    }

    @Test
    void aClientWhoseOwnLinkBreaksReturnsToThePrimary() {
        ann.node.breakChannels();
        fixture.run(4000);

        assertThat(fixture.takeovers).isEmpty();
        assertThat(fixture.longestGapMs(bob, sinceNs)).isLessThan(40);
        assertThat(gapMs()).isLessThan(1500);
        fixture.assertNothingLost();
    }

    private long gapMs() {
        return Math.max(fixture.longestGapMs(ann, sinceNs), fixture.longestGapMs(bob, sinceNs));
    }
}
