package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Servers and bots as separate JVMs that share nothing but UDP. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
class ProcessTest extends CommandFixture {
    @Test
    void earlyAndLateBotsAgreeWithTheServerAndSigtermEndsEachCleanly() throws IOException {
        Files.writeString(directory.resolve("server.conf"), "tick-rate = 128\nhash-interval = 16\nport = 0");
        CommandRun server = process("serve --json --config server.conf");
        CommandRun early = process("bots --json --name early --count 2 --connect " + server.address());
        early.await("joined", 2);
        early.await("hash", 8);

        CommandRun late = process("bots --json --name late --seconds 2 --connect " + server.address())
                .exitsWith(0);
        early.stop().exitsWith(0);
        server.await("left", 3);
        server.stop().exitsWith(0);

        assertThat(number(server.events().get(0), "tickRate")).isEqualTo(128);
        Map<String, String> hashes = pairs(server.events("hash"), "tick", "hash");
        Map<String, String> digests = pairs(server.events("left"), "name", "commandDigest");
        assertThat(digests).containsOnlyKeys("early-1", "early-2", "late");
        for (CommandRun bots : List.of(early, late)) {
            assertThat(bots.events("hash"))
                    .isNotEmpty()
                    .allSatisfy(hash -> assertThat(hashes).containsEntry(text(hash, "tick"), text(hash, "hash")));
            assertThat(digests).containsAllEntriesOf(pairs(bots.await("finished", 1), "name", "commandDigest"));
            JsonObject summary = bots.event("summary");
            assertThat(number(summary, "commandsApplied")).isPositive().isEqualTo(number(summary, "commandsSent"));
        }
        JsonObject summary = server.event("summary");
        assertThat(number(summary.getAsJsonObject("tickLatenessMs"), "count")).isEqualTo(number(summary, "ticks"));
        assertThat(number(summary, "ticks")).isGreaterThanOrEqualTo(number(late.event("joined"), "tick"));
    }

    @Test
    void aCorruptedBotIsRepairedAndItsReportNamesTheField() throws IOException {
        CommandRun server = tactus("serve --json --set port=0 --set hash-interval=10");
        CommandRun bot = process("bots --json --corrupt-at 30 --connect " + server.address());

        JsonObject repaired = bot.event("repaired");
        bot.await("hash", bot.events("hash").size() + 3);
        bot.stop().exitsWith(0);

        assertThat(number(bot.event("desync"), "tick"))
                .isGreaterThanOrEqualTo(30)
                .isEqualTo(number(repaired, "firstDifferingTick"));
        assertThat(pairs(server.events("desync"), "tick", "name"))
                .isEqualTo(pairs(bot.events("desync"), "tick", "name"));
        assertThat(repaired.getAsJsonArray("differences").get(0).getAsString()).startsWith("players[0].score: ");
        assertThat(directory.resolve(text(repaired, "report"))).isNotEmptyFile();
        assertThat(bot.events("joined")).hasSize(1);
        assertThat(bot.events("reconnected")).isEmpty();
        assertThat(number(bot.event("summary"), "repairs")).isEqualTo(1);
    }

    @Test
    void aKilledServerGoesOnFromItsReplayAndItsBotsComeBackByThemselves() throws IOException {
        Files.writeString(
                directory.resolve("tactus.conf"),
                "save.file = world\nsave.interval = 100ms\nreplay.file = match\nhash-interval = 10\ntimeout.seat = 2m");
        CommandRun server = process("serve --json --set port=0");
        long port = number(server.event("listening"), "port");
        CommandRun bots = tactus("bots --json --count 2 --connect " + server.address());
        Map<String, String> seats = pairs(server.await("joined", 2), "name", "player");

        for (int kills = 1; kills <= 2; kills++) {
            // A join is safe once the replay has it.
            long lastJoin = number(server.events("joined").get(1), "tick");
            while (number(tactus("replay --json match").exitsWith(0).event("summary"), "lastTick") < lastJoin) {
                server.await("hash", server.events("hash").size() + 1);
            }
            server.event("saved");
            server.kill();
            tactus("replay world").exitsWith(0);
            assertThat(tactus("replay match").exitsWith(0).out()).contains("cut off");
            server = process("serve --json --load match --set port=" + port);
            assertThat(pairs(server.await("joined", 2), "name", "player")).isEqualTo(seats);
            bots.await("reconnected", 2 * kills);
        }

        bots.stop().exitsWith(0);
        assertThat(bots.events("joined")).hasSize(2);
        assertThat(pairs(server.await("left", 2), "name", "commandDigest"))
                .isEqualTo(pairs(bots.events("finished"), "name", "commandDigest"));
        server.stop().exitsWith(0);
        assertThat(pairs(tactus("replay --json match").exitsWith(0).events("hash"), "tick", "hash"))
                .containsAllEntriesOf(pairs(server.events("hash"), "tick", "hash"));
    }

    @Test
    void aServerThatNeverAnswersGetsOneLine() throws IOException {
        try (SilentPort silent = SilentPort.open()) {
            CommandRun bot = process("bots --json --set timeout.connect=500ms --connect " + silent.address());

            assertThat(bot.failure(1)).contains(silent.address());
            assertThat(text(bot.event("refused"), "reason")).isEqualTo("unreachable");
        }
    }

    @Test
    void aSecondServerOnThePortGetsOneLine() throws IOException {
        long port = number(tactus("serve --json --set port=0").event("listening"), "port");

        CommandRun second = process("serve --json --set port=" + port);

        assertThat(second.failure(1)).contains(String.valueOf(port), "in use").doesNotContain("Exception");
        assertThat(second.out()).isEmpty();
    }
}
