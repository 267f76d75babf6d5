package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static dev.tactus.migration.FriendsMatch.Way.PUNCHED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.Node;
import dev.tactus.match.Admission;
import dev.tactus.match.ServerOptions;
import dev.tactus.migration.FriendsMatch.Way;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When the host is not gone but only out of reach, the players end up on one server. */
class SplitTest {
    @ParameterizedTest
    @EnumSource(names = {"PUNCHED", "RELAYED"})
    void aSuccessorThatHasLostItsOwnLinkDoesNotHostAnInvitedMatch(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        Friend ann = match.joinWilling("Ann", "Bob").get(0);

        ann.node.setCut(true);
        match.play(5000);
        ann.node.setCut(false);
        match.play(3000);

        match.assertWhole();
        assertThat(ann.hostChanges).isEmpty();
        assertThat(ann.ownServerTicks).isZero();
    }

    @Test
    void aSuccessorThatHasLostItsOwnLinkOnALanIsToldAndReturnsWithItsCommands() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann", "Bob").get(0);

        ann.node.setCut(true);
        match.play(6000);
        assertThat(ann.hosts()).isTrue();
        ann.node.setCut(false);
        match.play(5000);

        match.assertWhole();
        assertThat(ann.hosts()).isFalse();
        assertThat(ann.hostChanges).hasSize(2);
        assertThat(ann.client.serverFingerprint()).hasValue(match.host.fingerprint());
        assertThat(match.supersessions).isZero();
    }

    @Test
    void aClientThatReturnsToItsFirstHostIsShownNoLineOfChatTwice() {
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.LOBBY_ENABLED, true));
        Friend ann = match.joinWilling("Ann", "Bob").get(0);
        ann.client.chat("before");
        match.network.run(ofSeconds(1));
        ann.node.setCut(true);
        match.network.run(ofSeconds(4));
        ann.client.chat("alone");

        ann.node.setCut(false);
        match.network.run(ofSeconds(6));

        assertThat(ann.hostChanges).hasSize(2);
        assertThat(ann.chat).containsExactly("before", "alone");
    }

    @Test
    void aSuccessorThatStillHearsItsHostDoesNotTakeOver() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann").get(0);

        match.network.setOneWayCut(ann.node, match.hostNode, true);
        match.play(5000);
        match.network.setOneWayCut(ann.node, match.hostNode, false);
        match.play(4000);

        match.assertWhole();
        assertThat(ann.hostChanges).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aHostThatStopsHearingAndThenDiesIsSucceeded(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        match.joinWilling("Ann", "Bob");

        match.hostNode.down().set(FriendsMatch.LINK.withCut(true));
        match.play(1400);
        match.hostNode.crash();
        match.play(8000);

        match.assertWhole();
        assertThat(match.friends).filteredOn(Friend::hosts).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aHostThatWasFrozenFindsOutAndStops(Way way) {
        FriendsMatch match = new FriendsMatch(way);
        Friend ann = match.joinWilling("Ann", "Bob").get(0);

        match.hostNode.freeze(ofSeconds(6));
        match.play(12_000);

        match.assertWhole();
        assertThat(match.successor()).isSameAs(ann);
        assertThat(match.supersessions).isOne();
        assertThat(match.host.room().members()).isEmpty();
        assertThat(match.host.invite()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"LAN, 1", "LAN, 2", "LAN, 3", "PUNCHED, 1", "RELAYED, 1"})
    void aSuccessorThatStartsTooLateEndsUpWithTheOthers(Way way, int seed) {
        FriendsMatch match = new FriendsMatch(way, seed, options -> options);
        List<Friend> friends = match.joinWilling("Ann", "Bob", "Cy");
        friends.get(0).node.stall(ofSeconds(6));

        match.hostNode.crash();
        match.network.run(ofSeconds(5));
        // Ann's server hears of its rival while its room still loads.
        friends.get(0).node.setServerSimulationDelay(ofSeconds(3));
        match.network.run(ofSeconds(8));
        match.play(3000);

        match.assertWhole();
        assertThat(match.successor()).isSameAs(friends.get(1));
    }

    @Test
    void aSuccessorWhoJoinedDuringASplitFindsTheHostThatItNeverMet() {
        FriendsMatch match = new FriendsMatch(LAN);
        match.joinWilling("Ann");
        match.hostNode.setCut(true);
        match.play(3000);
        Friend ann = match.successor();
        Friend bob = match.joinWilling("Bob").get(0);
        match.kill(ann);
        match.play(3000);
        assertThat(bob.hosts()).isTrue();

        match.hostNode.setCut(false);
        match.play(5000);

        match.assertWhole();
        assertThat(match.supersessions).isOne();
    }

    @Test
    void aHostThatMissedTwoSuccessorsFindsOutAllTheSame() {
        FriendsMatch match = new FriendsMatch(LAN);
        match.joinWilling("Ann", "Bob", "Cy");
        match.hostNode.setCut(true);
        match.play(4000);
        match.kill(match.successor());
        match.play(4000);

        match.hostNode.setCut(false);
        match.play(5000);

        match.assertWhole();
        assertThat(match.supersessions).isOne();
    }

    @Test
    void theSmallerHalfOfALanFollowsTheLargerWhenTheyMeetAgain() {
        FriendsMatch match = new FriendsMatch(LAN);
        List<Friend> cutOff = match.joinWilling("Ann", "Bob");
        Friend cy = match.join(match.player("Cy"));

        separate(match, cutOff, List.of(match.hostNode, cy.node));

        match.assertWhole();
        assertThat(match.successor()).isSameAs(cutOff.get(0));
        assertThat(match.supersessions).isOne();
    }

    @Test
    void aPlayerWhoJoinedTheLosingHalfBringsEveryCommandAlong() {
        FriendsMatch match = new FriendsMatch(LAN);
        match.joinWilling("Ann", "Bob", "Cy");
        List<Friend> cutOff = List.copyOf(match.friends);
        cutOff.forEach(friend -> match.network.setCut(friend.node, match.hostNode, true));
        match.play(3000);
        match.join(match.player("Dee"));
        match.successor();
        match.join(match.player("Eve"));
        match.play(1000);

        cutOff.forEach(friend -> match.network.setCut(friend.node, match.hostNode, false));
        match.play(6000);

        match.assertWhole();
    }

    @Test
    void theClientsOfASuccessorThatDiesReturnToTheHostThatWasOnlyFrozen() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob"));
        match.hostNode.freeze(ofSeconds(6));
        match.play(4000);

        match.kill(ann);
        match.play(8000);

        match.assertWhole();
        assertThat(bob.client.serverFingerprint()).hasValue(match.host.fingerprint());
    }

    @Test
    void aPlayerWhoRestartedInTheLosingHalfTakesTheirOwnSeatBack() {
        FriendsMatch match = new FriendsMatch(LAN);
        byte[] key = new byte[32];
        Friend ann = match.joinWilling("Ann").get(0);
        Friend crashed = match.join(match.player("Bob").withKey(key));
        Stream.of("Cy", "Dee").forEach(name -> match.join(match.player(name)));
        match.kill(crashed);
        match.network.setCut(ann.node, match.hostNode, true);
        match.play(3000);
        match.successor();
        Friend bob = match.join(match.player("Bob").withKey(key));
        match.play(1000);

        match.network.setCut(ann.node, match.hostNode, false);
        match.play(6000);
        match.network.run(ofSeconds(1));

        assertThat(bob.client.serverFingerprint()).hasValue(match.host.fingerprint());
        assertThat(bob.client.status().isLive())
                .as(bob.client.status().message())
                .isTrue();
        assertThat(bob.client.confirmedState().of(crashed.client.player(), Event.Kind.COMMAND))
                .isEqualTo(List.copyOf(bob.sent.get(0).values()));
    }

    @Test
    void aNewcomerWhoseHostGoesBeforeItsWelcomeJoinsTheSuccessor() {
        FriendsMatch match = new FriendsMatch(
                Way.RELAYED,
                1,
                options -> options.withAdmission(request -> request.name().equals("Ann")
                        ? CompletableFuture.completedFuture(Admission.Verdict.admit())
                        : new CompletableFuture<>()));
        Admission anybody = request -> CompletableFuture.completedFuture(Admission.Verdict.admit());
        Friend ann = match.join(match.player("Ann")
                .asSuccessor(ServerOptions.of(FriendsMatch.DEFAULTS).withAdmission(anybody)));
        match.play(1000);
        Friend bob = new Friend(
                match.network.newClient(FriendsMatch.LINK).dialling(match.target),
                match.player("Bob"),
                match.network::elapsedNs);
        match.play(1000);

        match.hostNode.crash();
        match.play(6000);

        assertThat(bob.client.status().isLive())
                .as(bob.client.status().message())
                .isTrue();
        assertThat(bob.client.serverFingerprint()).isEqualTo(ann.client.serverFingerprint());
    }

    @Test
    void theFirstHostKeepsTheMatchIfItsHalfIsNoSmaller() {
        FriendsMatch match = new FriendsMatch(LAN);
        List<Friend> cutOff = match.joinWilling("Ann", "Bob");
        Friend cy = match.join(match.player("Cy"));
        Friend dee = match.join(match.player("Dee"));

        separate(match, cutOff, List.of(match.hostNode, cy.node, dee.node));

        match.assertWhole();
        assertThat(match.friends).noneMatch(Friend::hosts);
        assertThat(cutOff).allSatisfy(friend -> assertThat(friend.hostChanges).hasSize(2));
        assertThat(cy.hostChanges).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void twoSuccessorsThatCouldNotSeeEachOtherMerge(int seed) {
        FriendsMatch match = new FriendsMatch(LAN, seed, options -> options);
        List<Friend> friends = match.joinWilling("Ann", "Bob", "Cy");

        match.hostNode.crash();
        separate(match, friends.subList(0, 1), List.of(friends.get(1).node, friends.get(2).node));

        match.assertWhole();
        assertThat(match.successor()).isSameAs(friends.get(1));
    }

    @Test
    void twoSuccessorsThatCannotSeeEachOtherNeverBothHoldTheInvite() {
        FriendsMatch match = new FriendsMatch(PUNCHED);
        List<Friend> friends = match.joinWilling("Ann", "Bob");
        match.network.setCut(friends.get(0).node, friends.get(1).node, true);

        match.hostNode.crash();
        match.play(8000);

        match.assertWhole();
        assertThat(friends.get(1).ownServerTicks).isZero();
        assertThat(match.successor().client.server().orElseThrow().invite()).hasValue(match.target);
    }

    @Test
    void aClientWhoseCommandsCannotBeSentAgainLeavesAndSaysWhy() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann", "Bob").get(0);
        ann.node.setCut(true);
        match.play(3000);
        for (int frame = 0; frame < 1300; frame++) {
            IntStream.range(0, 13).forEach(each -> ann.client.hold(new byte[] {(byte) each}));
            ann.client.send(new byte[1]);
            match.network.run(ofMillis(16));
        }

        ann.node.setCut(false);
        match.play(5000);

        assertThat(ann.client.status().reason()).isEqualTo(Reason.TIMEOUT);
        assertThat(ann.client.status().message()).contains("lacks inputs");
    }

    /** Cuts two groups off from each other for six seconds, and lets them meet again. */
    private static void separate(FriendsMatch match, List<Friend> some, List<Node> others) {
        for (boolean isCut : new boolean[] {true, false}) {
            some.forEach(one -> others.forEach(other -> match.network.setCut(one.node, other, isCut)));
            match.play(6000);
        }
    }
}
