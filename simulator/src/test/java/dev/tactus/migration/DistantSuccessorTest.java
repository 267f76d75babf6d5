package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.internal.simnet.Conditions;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A successor whose link is slower than a newcomer's hears of the newcomer late. */
class DistantSuccessorTest {

    @ParameterizedTest
    @ValueSource(ints = {100, 150, 300})
    void aJoinDoesNotInterruptItsTicks(int roundTripMs) {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = joinDistant(match, roundTripMs);
        ann.longestGapNs = 0;

        match.join(match.player("Bob"));
        match.play(1000);

        assertThat(ann.longestGapNs).isLessThan(ofMillis(20).toNanos());
    }

    @Test
    void aHostThatQuitsJustAfterAJoinPassesOnEveryTick() {
        FriendsMatch match = new FriendsMatch(LAN);
        Friend ann = joinDistant(match, 250);
        match.network.setOneWayCut(ann.node, match.hostNode, true);
        Friend bob = match.join(match.player("Bob"));
        match.network.setOneWayCut(ann.node, match.hostNode, false);
        match.host.room().send(new byte[] {'!'});
        match.play(80);
        assertThat(bob.client.confirmedState().lines).contains("-1 COMMAND !");

        match.hostNode.after(Duration.ZERO, match.host::close);
        match.play(4000);

        match.assertWhole();
        assertThat(bob.client.confirmedState().lines).contains("-1 COMMAND !");
    }

    @Test
    void chatInTheLobbyDoesNotKeepTheHandoverFromIt() {
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.LOBBY_ENABLED, true));
        List<Friend> talkers = IntStream.range(0, 6)
                .mapToObj(index -> match.join(match.player("Talker " + index)))
                .toList();
        Friend ann = joinDistant(match, 250);
        for (int line = 0; line < 30; line++) {
            if (line == 12) {
                match.friends.add(new Friend(
                        match.network.newClient(FriendsMatch.LINK).dialling(match.target),
                        match.player("Bob"),
                        match.network::elapsedNs));
            }
            talkers.get(line % talkers.size()).client.chat("Hello");
            match.network.run(ofMillis(167));
        }

        match.friends.stream().filter(friend -> !friend.equals(ann)).toList().forEach(match::kill);
        match.hostNode.crash();
        match.await(ann::hosts, 8000);

        assertThat(ann.client.server().orElseThrow().room().members()).hasSize(8);
    }

    private static Friend joinDistant(FriendsMatch match, int roundTripMs) {
        Friend ann = new Friend(
                match.network
                        .newClient(Conditions.roundTrip(ofMillis(roundTripMs)))
                        .dialling(match.target),
                match.willing("Ann"),
                match.network::elapsedNs);
        match.friends.add(ann);
        match.network.run(ofSeconds(5));
        return ann;
    }
}
