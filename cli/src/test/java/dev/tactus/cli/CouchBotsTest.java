package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class CouchBotsTest extends CommandFixture {
    @Test
    void botsWithLocalPlayersGoThroughALobbyAndEachSeatsCommandsArrive() throws IOException {
        CommandRun server = serve(" --set lobby.enabled=true --set min-players=4");

        CommandRun bots = tactus(
                        "bots --json --count 2 --local-players 2 --predict --seconds 1 --connect " + server.address())
                .exitsWith(0);

        assertThat(server.await("joined", 4)).allMatch(joined -> number(joined, "tick") == 1);
        assertThat(pairs(bots.events("joined"), "name", "player"))
                .containsOnlyKeys("bot-1", "bot-1.2", "bot-2", "bot-2.2")
                .isEqualTo(pairs(server.events("joined"), "name", "player"));
        assertThat(pairs(server.await("left", 4), "name", "commandDigest"))
                .isEqualTo(pairs(bots.events("finished"), "name", "commandDigest"));
    }

    @Test
    void tooManyLocalPlayersOrASpectatorsAreAUsageError() throws IOException {
        assertThat(tactus("bots --connect 127.0.0.1:1 --local-players 9")
                        .exitsWith(2)
                        .err())
                .contains("from 1 to 8");
        assertThat(tactus("bots --connect 127.0.0.1:1 --local-players 2 --spectate")
                        .exitsWith(2)
                        .err())
                .contains("--spectate");
    }
}
