package dev.tactus.migration;

import static dev.tactus.migration.FriendsMatch.Way.LAN;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.match.Outcome;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A host that quits before the match has begun says that it applied no input. That does not bind its successor. */
class UnplayedMatchTest {

    @Test
    void aCommandThatTheSuccessorAppliedIsNotReportedAsRefused() {
        FriendsMatch match = new FriendsMatch(LAN, 1, FriendsMatch.with(Settings.LOBBY_ENABLED, true));
        Friend ann = match.join(match.willing("Ann"));
        Friend bob = match.join(match.player("Bob"));
        match.network.run(ofSeconds(1));
        match.hostNode.after(Duration.ZERO, match.host::close);
        match.network.run(ofSeconds(2));
        ann.client.server().orElseThrow().room().begin();
        match.network.run(ofSeconds(1));
        int player = bob.client.player();

        match.network.setOneWayCut(ann.node, bob.node, true);
        bob.act();
        match.quit(bob);
        match.network.run(ofSeconds(2));

        assertThat(ann.client.confirmedState().of(player, Event.Kind.COMMAND)).containsExactly("c0");
        assertThat(bob.sent.get(0).keySet())
                .singleElement()
                .satisfies(id -> assertThat(bob.outcomes.get(id)).containsExactly(Outcome.UNKNOWN));
    }
}
