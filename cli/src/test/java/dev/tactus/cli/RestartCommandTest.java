package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The console's commands for taking a lone server out of service. */
class RestartCommandTest extends CommandFixture {
    @Test
    void botsWaitThroughARestartAndKeepTheirSeats() throws IOException {
        Files.writeString(directory.resolve("tactus.conf"), "save.file = world\ntimeout.seat = 2m");
        CommandRun server = serve("");
        CommandRun bots = tactus("bots --json --count 2 --connect " + server.address());
        Map<String, String> seats = pairs(server.await("joined", 2), "name", "player");
        bots.await("joined", 2);

        server.type("restart").exitsWith(0);
        CommandRun next = tactus("serve --json --set port=" + number(server.event("listening"), "port"));

        bots.await("reconnected", 2);
        assertThat(number(next.event("loaded"), "tick"))
                .isEqualTo(
                        number(server.events("saved").get(server.events("saved").size() - 1), "tick"));
        assertThat(seats).containsAllEntriesOf(pairs(next.events("joined"), "name", "player"));
        bots.stop().exitsWith(0);
    }

    @Test
    void aLoneServerCannotDrain() throws IOException {
        CommandRun server = serve("");

        assertThat(text(server.type("drain").event("commandRejected"), "reason"))
                .contains("in no cluster", "restart");
    }
}
