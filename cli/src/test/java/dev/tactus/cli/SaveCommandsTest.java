package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Saving, loading and replaying through the commands. */
class SaveCommandsTest extends CommandFixture {
    @Test
    void aPlayerSpawnsWhereTheyLeftAlsoAfterARestart() throws IOException {
        CommandRun first = serve(" --set save.file=world --set tick-rate=100");
        String bots = "bots --json --seconds 0.5 --identity keys --connect ";
        CommandRun visit = tactus(bots + first.address()).exitsWith(0);
        CommandRun back = tactus(bots + first.address()).exitsWith(0);
        List<JsonObject> events = first.stop().exitsWith(0).events();
        JsonObject saved = events.get(events.size() - 2);

        CommandRun second = serve(" --set save.file=world");
        tactus(bots + second.address() + " --name stranger --spectate").exitsWith(0);
        CommandRun restarted = tactus(bots + second.address()).exitsWith(0);

        assertThat(place(back, "joined")).isEqualTo(place(visit, "finished"));
        assertThat(place(restarted, "joined")).isEqualTo(place(back, "finished"));
        assertThat(text(saved, "event")).isEqualTo("saved");
        assertThat(number(second.event("listening"), "tickRate")).isEqualTo(100);
        assertThat(number(second.event("loaded"), "tick")).isEqualTo(number(saved, "tick"));
        List<JsonObject> saves = second.stop().exitsWith(0).events("saved");
        assertThat(number(second.event("summary"), "ticks"))
                .isEqualTo(number(saves.get(saves.size() - 1), "tick") - number(saved, "tick"));
    }

    @Test
    void aFileInTheWayIsBadUsageAndStaysUntilOverwritten() throws IOException {
        Path file = Files.writeString(directory.resolve("mine"), "precious");

        assertThat(serve(" --set save.file=mine").failure(2)).contains("mine", "--overwrite");
        assertThat(serve(" --set replay.file=mine").failure(2)).contains("mine", "--overwrite");
        assertThat(serve(" --trace mine --overwrite").failure(2)).contains("mine", "exists");
        assertThat(serve(" --tick 5").failure(2)).contains("--load");
        assertThat(serve(" --load absent").failure(2)).contains("absent", "no such file");
        assertThat(file).hasContent("precious");

        serve(" --seconds 0.1 --set save.file=mine --overwrite").exitsWith(0);
        tactus("replay mine").exitsWith(0);
    }

    @Test
    void aForeignCutOrDamagedFileFailsEachCommandWithOneMessage() throws IOException {
        serve(" --seconds 0.1 --set save.file=world").exitsWith(0);
        byte[] whole = Files.readAllBytes(directory.resolve("world"));
        Files.write(directory.resolve("short"), Arrays.copyOf(whole, whole.length - 3));
        whole[whole.length / 2] ^= 1;
        Files.write(directory.resolve("flipped"), whole);
        Files.writeString(directory.resolve("text"), "Neither a save nor a replay");

        for (String command : List.of("serve --set port=0 --load ", "replay ", "inspect ")) {
            assertThat(tactus(command + "short").failure(1)).contains("short", "cut");
            assertThat(tactus(command + "flipped").failure(1)).contains("flipped", "damaged");
            assertThat(tactus(command + "text").failure(1)).contains("text", "not a Tactus file");
        }
    }

    @Test
    void aSaveThatCannotBeWrittenIsAnEventAndFailsTheRun() throws IOException {
        Files.createDirectories(directory.resolve("world.tmp/in-the-way"));

        CommandRun server = serve(" --seconds 0.1 --set save.file=world").exitsWith(1);

        assertThat(text(server.event("fileError"), "message")).contains("Cannot save to", "world");
        assertThat(server.events("summary")).hasSize(1);
    }

    @Test
    void theReplaysOfServerAndBotsGiveTheLiveHashesAndSeek() throws IOException {
        Files.writeString(directory.resolve("tactus.conf"), "replay.file = match\nhash-interval = 5");
        CommandRun server = serve("");
        String bots = "bots --json --seconds 0.5 --connect " + server.address();
        tactus(bots).exitsWith(0);
        tactus(bots + " --count 2 --set replay.file=own.replay").exitsWith(0);
        Map<String, String> live = pairs(server.stop().exitsWith(0).events("hash"), "tick", "hash");

        assertThat(pairs(tactus("replay --json match").exitsWith(0).events("hash"), "tick", "hash"))
                .isEqualTo(live);
        for (String own : List.of("own-1.replay", "own-2.replay")) {
            assertThat(pairs(tactus("replay --json " + own).exitsWith(0).await("hash", 1), "tick", "hash"))
                    .allSatisfy((tick, hash) -> assertThat(live).containsEntry(tick, hash));
        }
        assertThat(directory.resolve("match-2")).doesNotExist();
        JsonObject sought = tactus("replay --json match --seek 20").exitsWith(0).event("hash");
        assertThat(List.of(text(sought, "tick"), text(sought, "hash"))).containsExactly("20", live.get("20"));
        assertThat(tactus("replay match --seek 99999").failure(2)).contains("not 99999");
        assertThat(number(
                        serve(" --load match --tick 17 --set replay.file=none").event("loaded"), "tick"))
                .isEqualTo(17);
    }

    @Test
    void theDemoLeavesConfiguredFilesAlone() throws IOException {
        Path world = Files.writeString(directory.resolve("world"), "precious");
        Files.writeString(
                directory.resolve("tactus.conf"),
                "save.file = world\nreplay.file = match\nclient.replay-file = match\ntrace.file = match");

        tactus("demo --players 1 --seconds 0.3").exitsWith(0);
        CommandRun typed = tactus("demo --players 1 --seconds 0.3 --set save.file=world --set replay.file=new")
                .exitsWith(0);

        assertThat(world).hasContent("precious");
        assertThat(directory.resolve("match")).doesNotExist();
        assertThat(typed.err()).contains("world exists");
        tactus("replay new").exitsWith(0);
    }

    private static List<Long> place(CommandRun bot, String event) {
        return List.of(number(bot.event(event), "x"), number(bot.event(event), "y"));
    }
}
