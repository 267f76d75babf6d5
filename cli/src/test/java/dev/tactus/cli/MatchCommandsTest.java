package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The commands that play, over real UDP on loopback, on threads of this JVM. */
class MatchCommandsTest extends CommandFixture {
    @Test
    void inTheDemoOneBotJoinsLateAndAllStayInSync() throws IOException {
        Files.writeString(
                directory.resolve("tactus.conf"), "hash-interval = 5\nmax-players = 1\nclient.key-file = one.key");

        CommandRun demo = tactus("demo --json --players 3 --seconds 1.5").exitsWith(0);

        List<JsonObject> joined = demo.events("joined");
        assertThat(joined).hasSize(3);
        assertThat(text(joined.get(2), "name")).isEqualTo("bot-3");
        assertThat(demo.events("left")).isNotEmpty();
        JsonObject summary = demo.event("summary");
        assertThat(number(summary, "ticks")).isPositive();
        assertThat(number(summary, "hashChecks")).isPositive();
        assertThat(number(summary, "desyncs")).isZero();
        assertThat(summary.getAsJsonObject("latencyMs").keySet()).containsExactly("p50", "p99", "p999", "max", "count");
    }

    @Test
    void theDemoSpeaksToPeopleAndWorksInline() throws IOException {
        CommandRun demo = tactus("demo --players 1 --seconds 1 --set threading=inline --set hash-interval=5");

        assertThat(demo.exitsWith(0).out())
                .contains("bot-1 joined as player 0", "0 desyncs", "stayed in sync")
                .doesNotContain("{");
    }

    @Test
    void theServerKeepsItsKeyBetweenRuns() throws IOException {
        JsonObject first =
                tactus("serve --json --seconds 0.1 --set port=0").exitsWith(0).event("listening");
        CommandRun second = tactus("serve --seconds 0.1 --set port=0").exitsWith(0);

        assertThat(text(first, "fingerprint")).matches("[0-9a-f]{32}");
        assertThat(second.out()).contains(text(first, "fingerprint"));
        assertThat(directory.resolve(".tactus/server.key")).isNotEmptyFile();
    }

    @Test
    void aBotWithAnIdentityReturnsToItsSeatAndAnotherNameDoesNot() throws IOException {
        String bots = "bots --json --seconds 0.1 --identity keys/new --connect "
                + serve("").address() + " --name";

        long first = number(tactus(bots, "Ада/1").exitsWith(0).event("joined"), "player");
        long other = number(tactus(bots, "ада/1").exitsWith(0).event("joined"), "player");
        long again = number(tactus(bots, "Ада/1").exitsWith(0).event("joined"), "player");

        assertThat(again).isEqualTo(first).isNotEqualTo(other);
    }

    @Test
    void aFullServerRefusesAPlayerButNotASpectator() throws IOException {
        String bots = "bots --json --connect " + serve(" --set max-players=1").address();
        tactus(bots).event("joined");

        CommandRun refused = tactus(bots + " --name late");
        CommandRun spectator = tactus(bots + " --spectate --seconds 0.3");

        assertThat(refused.failure(1)).contains("late: ", "full");
        assertThat(text(refused.event("refused"), "reason")).isEqualTo("full");
        assertThat(number(spectator.exitsWith(0).event("joined"), "player")).isEqualTo(-2);
        assertThat(number(spectator.event("summary"), "commandsSent")).isZero();
    }

    @Test
    void eachRefusalNamesItsReason() throws IOException {
        CommandRun server = serve(" --set password=hunter2 --set room.on-demand=false");
        String bots = "bots --json --seconds 0.1 --connect " + server.address();
        String admitted = bots + " --set password=hunter2";

        assertThat(refusal(bots + " --set password=hunter3")).isEqualTo("wrong-password");
        assertThat(refusal(admitted + " --room attic")).isEqualTo("no-such-room");
        assertThat(refusal(admitted + " --set server.fingerprint=" + "0".repeat(32)))
                .isEqualTo("wrong-server-key");
        tactus(admitted + " --set server.fingerprint=" + text(server.event("listening"), "fingerprint"))
                .exitsWith(0);

        JsonObject counters = server.stop().exitsWith(0).event("summary").getAsJsonObject("counters");
        assertThat(number(counters, "wrongPasswords")).isEqualTo(1);
        assertThat(counters.has("desyncs")).isFalse();
        assertThat(server.out() + server.err()).doesNotContain("hunter");
    }

    @Test
    void botsFailWhenTheirServerGoesAway() throws IOException {
        CommandRun server = serve("");
        CommandRun bots = tactus("bots --json --connect " + server.address());
        bots.event("joined");

        server.stop().exitsWith(0);

        assertThat(text(bots.exitsWith(1).event("lost"), "reason")).isEqualTo("server-closed");
    }

    @Test
    void everyCommandArrivesThroughABadLink() throws IOException {
        CommandRun server = serve("");
        CommandRun link = tactus("link --json --listen 0 --rtt 20 --jitter 2 --loss 10 --reorder 5 --duplicate 5 --to "
                + server.address());

        CommandRun bots =
                tactus("bots --json --seconds 2 --connect " + link.address()).exitsWith(0);

        assertThat(number(bots.event("summary"), "commandsApplied")).isPositive();
        assertThat(server.event("left").get("commandDigest"))
                .isEqualTo(bots.event("finished").get("commandDigest"));
        assertThat(number(link.stop().exitsWith(0).event("summary"), "dropped")).isPositive();
    }

    private String refusal(String line) throws IOException {
        return text(tactus(line).exitsWith(1).event("refused"), "reason");
    }
}
