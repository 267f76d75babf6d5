package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Status.Phase;
import org.junit.jupiter.api.Test;

class ChatTest {
    private final ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.LOBBY_ENABLED, true));
    private final ScenarioClient ann = fixture.enterLobby(ClientOptions.named("Ann"));
    private final ScenarioClient bob = fixture.enterLobby(ClientOptions.named("Bob"));

    @Test
    void playersSpectatorsAndTheHostAreHeardByAllWhoWereThere() {
        ann.client.chat("anybody?");
        fixture.run(300);
        ScenarioClient eve = fixture.enterLobby(ClientOptions.named("Eve").asSpectator());
        eve.client.chat("only watching");
        fixture.run(300);
        fixture.room.chat("welcome");
        fixture.run(300);

        assertThat(ann.chat)
                .isEqualTo(bob.chat)
                .containsExactly("0 Ann: anybody?", "-2 Eve: only watching", "-1 : welcome");
        assertThat(eve.chat).isEqualTo(ann.chat.subList(1, 3));
        assertThat(fixture.chat).containsExactly("Ann: anybody?", "Eve: only watching");
    }

    @Test
    void aLineStaysTextOnOneLine() {
        String longest = "😀".repeat(Limits.CHAT_CHARACTERS);
        ann.client.chat(" <b>%s ${x}</b>\nBob: \u001b[2J\u202eمی\u200cروم ");
        ann.client.chat(longest);
        assertThat(ann.client.chat(" \t\u0007")).isFalse();
        assertThatThrownBy(() -> ann.client.chat(longest + "!"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("400 characters");
        fixture.run(300);

        assertThat(bob.chat).containsExactly("0 Ann: <b>%s ${x}</b> Bob: [2Jمی\u200cروم", "0 Ann: " + longest);
    }

    @Test
    void aClientSendsFiveLinesAtOnceAndThenOneASecond() {
        assertThat(ScenarioClient.numbered("a", 9).stream()
                        .filter(ann.client::chat)
                        .toList())
                .hasSize(Limits.CHAT_BURST);
        fixture.run(2100);
        assertThat(ScenarioClient.numbered("b", 9).stream()
                        .filter(ann.client::chat)
                        .toList())
                .hasSize(2);
        fixture.run(300);

        assertThat(bob.chat).hasSize(7);
    }

    @Test
    void theServerKeepsAClientToTheLimitByItsOwnClock() {
        ClientNode hasty = fixture.network.newClient(CLEAN);
        hasty.setClock(0, 0.5);
        ScenarioClient cy = fixture.dial(hasty, ClientOptions.named("Cy"));
        fixture.run(1000);
        int sent = 0;
        for (int i = 0; i < 300; i++) {
            sent += cy.client.chat("spam") ? 1 : 0;
            fixture.run(100);
        }
        fixture.run(300);

        assertThat(sent).isGreaterThan(45);
        assertThat(fixture.chat).hasSizeBetween(38, 40);
    }

    @Test
    void aClientThatReconnectsGetsTheLinesThatItMissedAndNoneTwice() {
        ann.client.chat("one");
        fixture.run(300);
        bob.node.setCut(true);
        ann.client.chat("two");
        fixture.run(2000);
        assertThat(bob.phase()).isEqualTo(Phase.RECONNECTING);
        assertThat(bob.client.chat("lost")).isFalse();
        bob.node.setCut(false);
        fixture.run(2000);

        assertThat(bob.chat).containsExactly("0 Ann: one", "0 Ann: two");
    }

    @Test
    void thereIsNoChatDuringAMatch() {
        fixture.room.begin();
        fixture.awaitLive(ann);

        assertThat(ann.client.chat("hello")).isFalse();
        fixture.room.chat("hello");
        fixture.run(500);
        assertThat(bob.chat).isEmpty();
    }
}
