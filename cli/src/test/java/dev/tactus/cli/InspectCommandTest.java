package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tactus.Tactus;
import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.InputWriter;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.internal.file.RecordWriter;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.MessageHeaderEncoder;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.filecodec.TraceEncoder;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class InspectCommandTest extends CommandFixture {
    @Test
    void theTracesOfBothSidesHoldTheBundlesOfTheReplayThroughABadLink() throws IOException {
        CommandRun server =
                serve(" --trace server --set replay.file=match --set password=hunter2 --set game.map-size=200KiB");
        CommandRun link = tactus("link --json --listen 0 --rtt 10 --loss 10 --reorder 10 --to " + server.address());
        CommandRun bot = tactus(
                        "bots --json --seconds 1.5 --trace client --set password=hunter2 --connect " + link.address())
                .exitsWith(0);
        server.stop().exitsWith(0);
        List<JsonObject> recorded = nested(inspect("match").events("bundles"), "bundles");

        for (String side : List.of("server", "client")) {
            CommandRun trace = inspect(side);
            List<JsonObject> packets = trace.events("packet");
            List<JsonObject> bundles = nested(packets, "bundles");
            assertThat(bundles).hasSizeGreaterThan(30);
            assertThat(recorded).containsSequence(bundles);
            assertThat(nested(packets, "inputs"))
                    .filteredOn(input -> text(input, "type").equals("COMMAND"))
                    .hasSize((int) number(bot.event("summary"), "commandsSent"))
                    .allMatch(input ->
                            text(input.getAsJsonObject("payload"), "message").matches("Chop|Say"));
            assertThat(text(nested(packets, "messages").get(2), "message")).isEqualTo("Welcome");
            assertThat(packets)
                    .anyMatch(packet -> text(packet, "lane").equals("BULK"))
                    .noneMatch(packet -> packet.has("malformed"));
            assertThat(text(trace.events("control").get(0), "message")).isEqualTo("Password");
            JsonObject login = trace.events("control").get(2);
            assertThat(text(login, "name")).isEqualTo("bot");
            assertThat(trace.event("summary").get("complete").getAsBoolean()).isTrue();
        }
        assertThat(tactus("replay server").failure(1)).contains("a trace");
    }

    @Test
    @Timeout(120)
    void aTraceShowsSignals() throws IOException {
        CommandRun server = serve(" --trace server");
        DirectBuffer point = new InputWriter().point(300, 400);
        List<Integer> heard = new ArrayList<>();
        ClientListener<Arena> listener = new ClientListener<>() {
            @Override
            public void onSignal(int player, DirectBuffer value) {
                heard.add(player);
            }
        };
        try (Client<Arena> player = Tactus.join(server.address(), ArenaGame.INSTANCE, ClientOptions.named("Ada"));
                Client<Arena> spectator = Tactus.join(
                        server.address(),
                        ArenaGame.INSTANCE,
                        ClientOptions.named("Bob").asSpectator(),
                        listener)) {
            while (heard.isEmpty()) {
                player.signal(point, 0, point.capacity());
                player.poll();
                spectator.await(Subcommand.STEP_NS);
                spectator.poll();
                assertThat(player.status().isClosed() || Thread.interrupted()).isFalse();
            }
        }
        server.stop().exitsWith(0);
        List<JsonObject> packets = inspect("server").events("packet");

        assertThat(packets).noneMatch(packet -> packet.has("malformed"));
        assertThat(nested(nested(packets, "frames"), "players"))
                .map(entry -> entry.get("value").toString())
                .contains("{\"message\":\"Point\",\"x\":300,\"y\":400}");
    }

    @Test
    void aTraceOfAnotherProtocolVersionIsRefusedWithBothVersions() throws IOException {
        byte[] record = new byte[64];
        int length = new TraceEncoder()
                .wrapAndApplyHeader(new UnsafeBuffer(record), 0, new MessageHeaderEncoder())
                .side(Side.SERVER)
                .protocol(999)
                .gameId("arena")
                .limit();
        try (RecordWriter file = RecordWriter.create(directory.resolve("later"), FileKind.TRACE)) {
            file.write(record, length);
        }

        assertThat(tactus("inspect later").failure(1))
                .contains("protocol version 999", "reads version " + Protocol.VERSION);
    }

    @Test
    void aSaveShowsItsFieldsByNameAndLongArraysOnlyWhenAsked() throws IOException {
        CommandRun server = serve(" --set save.file=world --set game.map-size=1MiB");
        JsonObject bot = tactus("bots --json --seconds 0.2 --connect " + server.address())
                .event("finished");
        server.stop().exitsWith(0);

        CommandRun save = inspect("world");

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
        CommandRun bot = tactus("bots --json --corrupt-at 1 --connect "
                + serve(" --set hash-interval=10").address());
        String report = text(bot.event("repaired"), "report");

        assertThat(Path.of(report)).startsWith(directory);
        assertThat(inspect(report).event("desync").toString()).contains("players[0].score: ");
        tactus("replay", report).exitsWith(0);
    }

    private CommandRun inspect(String arguments) throws IOException {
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
