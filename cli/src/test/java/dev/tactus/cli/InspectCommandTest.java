package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class InspectCommandTest extends CommandFixture {
    @Test
    void theTracesOfBothSidesHoldTheBundlesOfTheReplayThroughABadLink() throws IOException {
        Run server = serve(" --trace server --set replay.file=match --set password=hunter2 --set game.map-size=200KiB");
        Run link = tactus("link --json --listen 0 --rtt 10 --loss 10 --reorder 10 --to " + server.address());
        Run bot = tactus("bots --json --seconds 1.5 --trace client --set password=hunter2 --connect " + link.address())
                .exitsWith(0);
        server.stop().exitsWith(0);
        List<JsonObject> recorded = nested(inspect("match").events("bundles"), "bundles");

        for (String side : List.of("server", "client")) {
            Run trace = inspect(side);
            List<JsonObject> packets = trace.events("packet");
            List<JsonObject> bundles = nested(packets, "bundles");
            assertThat(bundles).hasSizeGreaterThan(30);
            assertThat(recorded).containsSequence(bundles);
            assertThat(nested(packets, "inputs"))
                    .filteredOn(input -> text(input, "type").equals("COMMAND"))
                    .hasSize((int) number(bot.event("summary"), "commandsSent"))
                    .allMatch(input ->
                            text(input.getAsJsonObject("payload"), "message").matches("Chop|Say"));
            assertThat(text(nested(packets, "messages").get(0), "message")).isEqualTo("Welcome");
            assertThat(packets)
                    .anyMatch(packet -> text(packet, "lane").equals("BULK"))
                    .noneMatch(packet -> packet.has("malformed"));
            JsonObject login = trace.event("control");
            assertThat(text(login, "name")).isEqualTo("bot");
            assertThat(text(login, "passwordProof")).matches("0{64}");
            assertThat(trace.event("summary").get("complete").getAsBoolean()).isTrue();
        }
        assertThat(tactus("replay server").failure(1)).contains("a trace");
    }

    @Test
    void aSaveShowsItsFieldsByNameAndLongArraysOnlyWhenAsked() throws IOException {
        Run server = serve(" --set save.file=world --set game.map-size=1MiB");
        JsonObject bot = tactus("bots --json --seconds 0.2 --connect " + server.address())
                .event("finished");
        server.stop().exitsWith(0);

        Run save = inspect("world");

        JsonObject keyframe = save.event("keyframe");
        assertThat(keyframe.getAsJsonObject("state").get("players[0].x")).isEqualTo(bot.get("x"));
        assertThat(text(keyframe, "hash"))
                .isEqualTo(text(tactus("replay --json world").event("summary"), "hash"));
        assertThat(text(save.event("match"), "world")).matches("[0-9a-f]{16}");
        assertThat(save.out()).hasSizeLessThan(100_000);
        assertThat(inspect("world --full").out()).hasSizeGreaterThan(2 << 20);
    }

    @Test
    void aReportShowsWhatDifferedAndReplays() throws IOException {
        Run bot = tactus("bots --json --corrupt-at 1 --connect "
                + serve(" --set hash-interval=10").address());
        String report = text(bot.event("repaired"), "report");

        assertThat(Path.of(report)).startsWith(directory);
        assertThat(inspect(report).event("desync").toString()).contains("players[0].score: ");
        tactus("replay", report).exitsWith(0);
    }

    private Run inspect(String arguments) throws IOException {
        return tactus("inspect " + arguments).exitsWith(0);
    }

    private static List<JsonObject> nested(List<JsonObject> events, String field) {
        return events.stream()
                .filter(event -> event.has(field))
                .flatMap(event -> event.getAsJsonArray(field).asList().stream())
                .map(JsonElement::getAsJsonObject)
                .toList();
    }
}
