package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.simnet.Node;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a LAN, the match changes hands several times while some of its players are out of reach. */
class RepeatedHostTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void halvesThatHaveBothLostTheirHostsMergeThoughOneIsHostedForASecondTime(int seed) {
        FriendsMatch match = new FriendsMatch(LAN, seed, options -> options);
        List<Friend> early = match.joinWilling("Ann", "Bob");
        early.forEach(friend -> friend.node.setCut(true));
        Friend cy = match.joinWilling("Cy").get(0);
        match.play(3000);
        assertThat(early).allMatch(Friend::hosts);
        setCut(match, cy.node, early, true);
        match.hostNode.crash();
        early.forEach(friend -> friend.node.setCut(false));
        match.play(6000);
        match.kill(early.stream().filter(Friend::hosts).findAny().orElseThrow());
        match.play(3000);
        assertThat(match.friends).hasSize(2).allMatch(Friend::hosts);

        setCut(match, cy.node, early, false);
        match.play(6000);

        match.assertWhole();
    }

    @Test
    void aClientThatWasSentOnRemembersTheSuccessorWhoStayedBehind() {
        FriendsMatch match = new FriendsMatch(LAN);
        List<Friend> early = match.joinWilling("Ann");
        Friend ann = early.get(0);
        Friend bob = match.join(match.player("Bob"));
        Friend cy = match.join(match.player("Cy"));
        setCut(match, match.hostNode, List.of(ann, bob, cy), true);
        List<Friend> late = match.joinWilling("Dee", "Eve");
        Friend dee = late.get(0);
        Friend eve = late.get(1);
        match.play(1000);
        eve.node.setCut(true);
        eve.node.freeze(ofSeconds(6));
        match.network.setCut(match.hostNode, ann.node, false);
        match.play(6000);
        assertThat(match.supersessions).isOne();
        assertThat(dee.client.serverFingerprint()).isEqualTo(ann.client.serverFingerprint());
        // Eve will find no server that she knows of, so it is for Dee's successor to look for her.
        match.friends.remove(eve);
        match.successor();
        Friend fay = match.joinWilling("Fay").get(0);
        match.kill(ann);
        match.play(3000);
        assertThat(match.successor()).isSameAs(dee);
        match.kill(dee);
        match.play(3000);
        match.friends.add(eve);
        assertThat(List.of(eve, fay)).allMatch(Friend::hosts);

        eve.node.setCut(false);
        match.play(6000);

        assertThat(match.successor()).isSameAs(fay);
        assertThat(eve.client.serverFingerprint()).isEqualTo(fay.client.serverFingerprint());
    }

    @Test
    void aClientThatSleptFromOneOfAPlayersServersToTheNextIsToldOfANewHost() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = match.joinWilling("Ann").get(0);
        Friend bob = match.join(match.player("Bob"));
        List<Friend> others = List.of(match.join(match.player("Cy")), match.join(match.player("Dee")));
        setCut(match, match.hostNode, List.of(ann, bob), true);
        match.play(4000);
        assertThat(bob.hostChanges).hasSize(1);
        bob.node.setCut(true);
        match.network.setCut(match.hostNode, ann.node, false);
        match.play(6000);
        assertThat(ann.hosts()).isFalse();
        match.hostNode.crash();
        match.play(3000);

        bob.node.setCut(false);
        match.play(5000);

        match.assertWhole();
        assertThat(bob.hostChanges).hasSize(2);
        assertThat(others).allSatisfy(friend -> assertThat(friend.hostChanges).hasSize(1));
    }

    private static void setCut(FriendsMatch match, Node one, List<Friend> others, boolean isCut) {
        others.forEach(other -> match.network.setCut(one, other.node, isCut));
    }
}
