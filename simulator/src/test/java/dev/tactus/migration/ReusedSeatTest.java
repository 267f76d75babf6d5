package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A seat's index passes to a newcomer, whom the successor's handover has and its state does not. */
class ReusedSeatTest {
    private final FriendsMatch match = new FriendsMatch(
            LAN,
            1,
            options -> options.withSettings(
                    options.settings().with(Settings.MAX_PLAYERS, 2).with(Settings.MAX_SEATS, 2)));
    private final Friend ann = match.joinWilling("Ann").get(0);
    private final Friend bob = match.join(match.player("Bob"));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewcomerDoesNotInheritTheCharacterThatTheSuccessorsStateStillHas(boolean sawHimLeave) {
        match.play(400);
        if (sawHimLeave) {
            quitBob();
        }
        match.network.run(ofMillis(200));
        // Ann's bundles queue behind these commands, and the handovers overtake them.
        ann.node.set(FriendsMatch.LINK.withRate(400_000, ofMillis(100)));
        for (int sent = 0; sent < 300; sent++) {
            match.host.room().send(new byte[1000]);
            match.network.run(ofMillis(2));
        }
        if (!sawHimLeave) {
            quitBob();
        }
        Friend cy = match.join(match.player("Cy"));
        match.network.run(ofMillis(1000));
        assertThat(ann.client.confirmedState().of(1, Event.Kind.FORGOTTEN)).isEmpty();

        match.hostNode.crash();
        ann.node.set(FriendsMatch.LINK);
        match.play(6000);

        assertOwnCharacter(cy);
    }

    private void quitBob() {
        match.quit(bob);
        match.await(() -> match.host.room().members().size() == 1, 1000);
        match.network.run(ofMillis(200));
    }

    private void assertOwnCharacter(Friend cy) {
        match.network.run(ofMillis(3000));
        assertThat(match.successor()).isSameAs(ann);
        assertThat(cy.client.player()).isEqualTo(bob.client.player());
        List<String> kinds = cy.client.confirmedState().lines.stream()
                .filter(line -> line.matches("(?s)1 (JOINED|LEFT|FORGOTTEN) .*"))
                .map(line -> line.split(" ", -1)[1])
                .toList();
        assertThat(kinds).containsExactly("JOINED", "LEFT", "FORGOTTEN", "JOINED");
        assertThat(cy.client.confirmedState().of(1, Event.Kind.COMMAND))
                .isNotEmpty()
                .hasSize(bob.sent.get(0).size() + cy.sent.get(0).size());
    }
}
