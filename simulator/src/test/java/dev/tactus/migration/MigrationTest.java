package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static dev.tactus.migration.FriendsMatch.Way.PUNCHED;
import static dev.tactus.migration.FriendsMatch.Way.RELAYED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.Client;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.Server;
import dev.tactus.match.Status;
import dev.tactus.migration.FriendsMatch.Way;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A match goes on at one of its players when the host has gone. */
class MigrationTest {
    private static final long SECOND_NS = 1_000_000_000;

    @ParameterizedTest
    @EnumSource(Way.class)
    void playResumesWithinASecondWhenTheHostQuits(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        Friend ann = match.joinWilling("Ann", "Bob", "Cy").get(0);

        match.hostNode.after(Duration.ZERO, match.host::close);
        match.play(2000);

        match.assertWhole();
        assertThat(match.successor()).isSameAs(ann);
        assertThat(ann.ownServerTicks).isPositive();
        for (Friend friend : match.friends) {
            assertThat(friend.longestGapNs).isLessThan(SECOND_NS);
            assertThat(friend.loads).isOne();
            assertThat(friend.hostChanges).hasSize(1).isEqualTo(ann.hostChanges);
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void playResumesWithinThreeSecondsWhenTheHostIsKilled(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        Friend ann = match.joinWilling("Ann", "Bob", "Cy").get(0);

        match.hostNode.crash();
        match.play(4000);

        match.assertWhole();
        assertThat(match.successor()).isSameAs(ann);
        assertThat(match.friends)
                .allSatisfy(friend -> assertThat(friend.longestGapNs).isLessThan(2_500_000_000L));
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void theNextInLineTakesOverIfTheFirstHasGoneAsWell(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        List<Friend> friends = match.joinWilling("Ann", "Bob", "Cy");

        match.hostNode.crash();
        match.kill(friends.get(0));
        match.play(4000);

        match.assertWhole();
        assertThat(match.successor()).isSameAs(friends.get(1));
        assertThat(friends.get(2).longestGapNs).isLessThan(3 * SECOND_NS);
    }

    @ParameterizedTest
    @EnumSource(names = {"LAN", "RELAYED"})
    void theMatchPassesOnAgainAndAgain(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        Friend stayer = match.join(match.player("Stayer"));
        match.joinWilling("First");
        match.hostNode.crash();

        for (int round = 1; round <= 10; round++) {
            match.play(3000);
            Friend host = match.successor();
            match.joinWilling("Next " + round);
            if (round % 2 == 0) {
                match.kill(host);
            } else {
                match.quit(host);
            }
        }
        match.play(3000);

        match.assertWhole();
        assertThat(stayer.hostChanges).hasSize(11);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aClientThatWasAheadGoesBackAndItsCommandsCountOnce(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob").withLocalPlayer("Bea"));
        match.play(500);
        ann.node.down().set(FriendsMatch.LINK.withCut(true));
        match.play(400);
        long bobsTick = bob.client.confirmedTick();

        match.hostNode.crash();
        match.play(80);
        ann.node.down().set(FriendsMatch.LINK);
        match.play(4000);

        match.assertWhole();
        assertThat(ann.hostChanges.get(0)).isLessThan(bobsTick - 15);
        assertThat(bob.loads).isEqualTo(2);
    }

    @Test
    void aClientThatWasBehindResumesWithoutASnapshot() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend bob = match.joinWilling("Ann", "Bob").get(1);
        bob.node.down().set(FriendsMatch.LINK.withCut(true));
        match.play(400);

        match.hostNode.crash();
        match.play(80);
        bob.node.down().set(FriendsMatch.LINK);
        match.play(4000);

        match.assertWhole();
        assertThat(bob.loads).isOne();
    }

    @Test
    void localPlayersSpectatorsAndPredictingClientsKeepTheirPlaces() {
        FriendsMatch match = new FriendsMatch(PUNCHED);
        Friend watcher = match.join(match.willing("Watcher").asSpectator());
        Friend couch = match.join(match.willing("Ann").withLocalPlayer("Al"));
        Friend bob =
                match.join(match.player("Bob").withSettings(match.settings.with(Settings.PREDICTION_ENABLED, true)));
        match.play(1000);

        match.hostNode.crash();
        match.play(4000);

        match.assertWhole();
        assertThat(match.successor()).isSameAs(couch);
        assertThat(couch.client.localPlayers()).extracting(LocalPlayer::player).containsExactly(0, 1);
        assertThat(watcher.client.player()).isEqualTo(Client.NO_PLAYER);
        assertThat(bob.client.tick()).isGreaterThan(bob.client.confirmedTick());
    }

    @Test
    void aPausedMatchStaysPausedUntilItsNewHostResumesIt() {
        FriendsMatch match = new FriendsMatch(LAN);
        match.joinWilling("Ann", "Bob");
        match.host.room().pause();
        match.play(500);

        match.hostNode.crash();
        match.play(4000);

        assertThat(match.friends).extracting(Friend::phase).containsOnly(Status.Phase.PAUSED);
        match.successor().client.server().orElseThrow().room().resume();
        match.assertWhole();
    }

    @Test
    void aLobbyKeepsItsMembersAndTheirChoices() {
        FriendsMatch match = new FriendsMatch(RELAYED, 1, FriendsMatch.with(Settings.LOBBY_ENABLED, true));
        Friend ann = match.join(match.willing("Ann"));
        Friend bob = match.join(match.willing("Bob"));
        bob.client.setJoinData("red".getBytes(UTF_8));
        bob.client.setReady(true);
        match.network.run(ofSeconds(1));

        match.hostNode.crash();
        match.network.run(ofSeconds(4));

        assertThat(match.friends).extracting(Friend::phase).containsOnly(Status.Phase.WAITING);
        assertThat(ann.client.lobby()).extracting(LobbyMember::isReady).containsExactly(false, true);
        ann.client.setReady(true);
        match.play(1000);
        match.assertWhole();
        assertThat(ann.client.confirmedState().of(1, Event.Kind.JOINED)).containsExactly("red");
    }

    @Test
    void aMatchThatHasEndedPassesOnIfItsLobbyCanBeginAnother() {
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.LOBBY_ENABLED, true));
        List<Friend> friends = Stream.of("Ann", "Bob")
                .map(name -> match.join(match.willing(name)))
                .toList();
        friends.forEach(friend -> friend.client.setReady(true));
        match.network.run(ofSeconds(1));
        match.host.room().end(new byte[0]);
        match.network.run(ofSeconds(1));

        match.host.close();
        match.network.run(ofSeconds(1));

        assertThat(friends).extracting(Friend::phase).containsOnly(Status.Phase.ENDED);
        friends.forEach(friend -> friend.client.setReady(true));
        match.network.run(ofSeconds(1));
        match.play(1000);
        match.assertWhole();
    }

    @Test
    void aPlayerWhoWasAwayGetsTheirSeatBackFromTheNewHost() {
        FriendsMatch match = new FriendsMatch(RELAYED);
        Friend bob = match.joinWilling("Ann", "Bob", "Cy").get(1);
        match.quit(bob);
        match.play(500);
        match.hostNode.crash();
        match.play(4000);
        match.join(match.player("Dee"));

        assertThat(match.dial(match.player("Bob")).client.player()).isOne();
    }

    @Test
    void theNewServerClosesWithItsClient() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob"));
        match.hostNode.crash();
        match.play(4000);
        Server<Ledger> server = ann.client.server().orElseThrow();

        match.quit(ann);
        match.play(1000);

        assertThat(server.joinProblem()).hasValue("The server has stopped.");
        assertThat(ann.client.server()).isEmpty();
        assertThat(bob.client.status().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }

    @Test
    void nobodyTakesOverFromAHostThatHasNotEnabledIt() {
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.MIGRATION_ENABLED, false));
        Friend ann = match.joinWilling("Ann").get(0);

        match.host.close();
        match.play(200);

        assertThat(ann.client.status().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }

    @Test
    void aMatchThatHasEndedClosesWithItsHost() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann").get(0);

        match.host.room().end(new byte[0]);
        match.host.close();
        match.play(200);

        assertThat(ann.client.status().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }

    @Test
    void clientsCloseWithTheHostsGoodbyeIfNoSuccessorAppears() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob"));

        match.kill(ann);
        match.host.close();
        match.network.run(ofSeconds(13));

        assertThat(bob.client.status().reason()).isEqualTo(Reason.SERVER_CLOSED);
        assertThat(bob.client.status().message()).contains("Nobody has taken the match over");
    }

    static Stream<Arguments> seeds() {
        return IntStream.range(0, Integer.getInteger("migration.seeds", 9))
                .mapToObj(seed -> Arguments.of(Way.values()[seed % 3], seed));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyCommandCountsOnceThroughTwoHostsOnBadLinks(Way way, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        FriendsMatch match =
                new FriendsMatch(way, seed, FriendsMatch.with(Settings.HASH_INTERVAL, random.nextInt(1, 20)));
        match.joinWilling("Ann", "Bob", "Cy");
        match.join(match.willing("Dee")
                .withLocalPlayer("Di")
                .withSettings(match.settings.with(Settings.PREDICTION_ENABLED, true)));
        for (Friend friend : match.friends) {
            friend.node.set(Conditions.roundTrip(ofMillis(random.nextInt(2, 120)))
                    .withJitter(ofMillis(random.nextInt(20)))
                    .withLoss(random.nextDouble(0.15))
                    .withBursts(ofSeconds(2), ofMillis(random.nextInt(120))));
        }
        match.play(random.nextInt(500, 1500));

        match.hostNode.after(Duration.ZERO, random.nextBoolean() ? match.host::close : match.hostNode::crash);
        match.play(7000);
        if (random.nextBoolean()) {
            match.kill(match.successor());
        } else {
            match.quit(match.successor());
        }
        match.play(7000);

        match.friends.forEach(friend -> friend.node.set(FriendsMatch.LINK));
        match.assertWhole();
        match.successor();
    }
}
