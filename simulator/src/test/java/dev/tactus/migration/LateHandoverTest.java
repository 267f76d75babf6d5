package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.match.ClientOptions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host is lost before the handover that has a newcomer's seat has reached the successor. */
class LateHandoverTest {
    private final FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.HISTORY_SIZE, 256 << 10));
    private final Friend ann = match.joinWilling("Ann").get(0);

    @Test
    void aNewcomerWhoHasPlayedKeepsEveryCommand() {
        Friend bob = joinUnknownToAnn(match.player("Bob"));
        match.play(600);
        assertThat(bob.outcomes).isNotEmpty();

        loseHost();

        match.assertWhole();
    }

    @Test
    void aPlayerWhoHasRestartedKeepsTheirSeatAndEveryCommand() {
        ClientOptions options = match.player("Bob").withKey(new byte[32]);
        Friend crashed = match.join(options);
        match.kill(crashed);
        match.play(200);
        Friend bob = joinUnknownToAnn(options);
        match.play(600);
        assertThat(bob.outcomes).isNotEmpty();

        loseHost();

        match.assertWhole();
        assertThat(bob.client.player()).isEqualTo(crashed.client.player());
    }

    @Test
    void aNewcomerKeepsEveryCommandWhenHostSuccessorAndNewcomerAreAllSplit() {
        Friend bob = dialUnknownToAnn(match.player("Bob"));
        match.await(() -> match.host.room().members().size() == 3, 1000);
        // The host never hears that Bob has caught up, so it has no reason to hold Ann's bundles back.
        match.network.setOneWayCut(bob.node, match.hostNode, true);
        match.await(bob.client::hasState, 1000);
        bob.node.setCut(true);
        match.play(240);
        assertThat(ann.client.confirmedTick()).isGreaterThan(bob.client.confirmedTick());
        match.hostNode.setCut(true);
        match.play(3000);

        bob.node.setCut(false);
        match.play(6000);

        match.assertWhole();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSuccessorThatReturnsJustBeforeTheHostDiesLosesNothingOfANewcomer(boolean needsSnapshot) {
        Friend bob = joinUnknownToAnn(match.player("Bob"));
        match.play(2000);
        for (int sent = 0; needsSnapshot && sent < 400; sent++) {
            match.host.room().send(new byte[1000]);
            match.network.run(ofMillis(5));
        }
        long tick = bob.client.confirmedTick();
        match.network.setOneWayCut(ann.node, match.hostNode, false);
        match.await(() -> ann.client.confirmedTick() >= tick, 5000);
        assertThat(ann.loads).isEqualTo(needsSnapshot ? 2 : 1);

        loseHost();

        match.assertWhole();
    }

    @Test
    void aSuccessorThatWithholdsItsAcknowledgementDelaysNobodyElse() {
        Friend bob = joinUnknownToAnn(match.player("Bob"));
        match.play(600);
        match.network.run(ofMillis(100));
        assertThat(bob.client.confirmedState().of(bob.client.player(), Event.Kind.COMMAND))
                .isEqualTo(List.copyOf(bob.sent.get(0).values()));

        match.network.setOneWayCut(ann.node, match.hostNode, false);
        match.play(2000);

        match.assertWhole();
        assertThat(ann.hostChanges).isEmpty();
    }

    @Test
    void aJoinDoesNotInterruptASuccessorsTicks() {
        ann.longestGapNs = 0;

        match.joinWilling("Bob", "Cy");

        assertThat(ann.longestGapNs).isLessThan(ofMillis(20).toNanos());
    }

    private Friend joinUnknownToAnn(ClientOptions options) {
        Friend newcomer = dialUnknownToAnn(options);
        match.await(newcomer.client::hasState, 1000);
        return newcomer;
    }

    /**
     * Lets a player join right after a spectator, while the host hears nothing from Ann. She still gets bundles, but the second
     * handover waits until she has acknowledged the first.
     */
    private Friend dialUnknownToAnn(ClientOptions options) {
        int members = match.host.room().members().size();
        start(match.player("Cy").asSpectator());
        match.network.run(ofMillis(40));
        Friend newcomer = start(options);
        match.await(() -> match.host.room().members().size() > members, 1000);
        match.network.setOneWayCut(ann.node, match.hostNode, true);
        return newcomer;
    }

    private Friend start(ClientOptions options) {
        Friend friend = new Friend(
                match.network.newClient(FriendsMatch.LINK).dialling(match.target), options, match.network::elapsedNs);
        match.friends.add(friend);
        return friend;
    }

    private void loseHost() {
        match.hostNode.crash();
        match.play(5000);
        match.network.run(ofSeconds(1));
        assertThat(match.successor()).isSameAs(ann);
    }
}
