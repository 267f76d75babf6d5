package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An operator at the standard input of {@code serve}. */
class ConsoleTest extends CommandFixture {
    private static final String ROOM = "the \"red\" room";
    private static final String IN_ROOM = " --room \"the \"\"red\"\" room\"";

    @Test
    void oneRoomIsPausedSavedAndResumedWhileAnotherGoesOn() throws IOException {
        CommandRun server = serve(" --set hash-interval=5 --set save.file=world --set room.on-demand=true");
        CommandRun bot = tactus("bots --json --connect " + server.address() + " --room", ROOM);
        bot.event("joined");

        JsonObject paused = server.type("pause" + IN_ROOM).event("paused");
        server.await("hash", server.events("hash").size() + 3);
        JsonObject status = room(server, IN_ROOM);
        server.type("save \"a copy\"" + IN_ROOM).type("resume --all").event("resumed");
        server.type("stop").exitsWith(0);

        assertThat(text(paused, "room")).isEqualTo(ROOM);
        assertThat(text(status, "phase")).isEqualTo("paused");
        assertThat(number(status, "tick")).isEqualTo(number(paused, "tick"));
        assertThat(number(server.event("resumed"), "tick")).isEqualTo(number(paused, "tick") + 1);
        assertThat(server.events("saved"))
                .filteredOn(saved -> text(saved, "file").endsWith("a copy"))
                .singleElement()
                .satisfies(saved -> assertThat(number(saved, "tick")).isEqualTo(number(paused, "tick")));
        tactus("replay", "a copy").exitsWith(0);
        assertThat(server.events("commandRejected")).isEmpty();
    }

    @Test
    void saveWritesTheRoomsOwnFileAndReplacesNoOtherUnasked() throws IOException {
        Files.writeString(directory.resolve("notes"), "precious");
        CommandRun server = serve(" --set save.file=world");
        server.event("saved");
        server.event("hash");

        assertThat(text(server.type("save").await("saved", 2).get(1), "file")).endsWith("world");
        assertThat(rejection(server, "save notes")).contains("--overwrite");
        assertThat(directory.resolve("notes")).hasContent("precious");

        server.type("save notes --overwrite").await("saved", 3);
        tactus("replay notes").exitsWith(0);
    }

    @Test
    void kickRemovesExactlyWhoIsMeant() throws IOException {
        CommandRun server = serve("");
        CommandRun first = tactus("bots --json --name Ada --connect " + server.address());
        first.event("joined");
        CommandRun second = tactus("bots --json --name 0 --connect " + server.address());
        second.event("joined");
        while (number(room(server, ""), "players") < 2) {
            server.await("hash", server.events("hash").size() + 1);
        }

        assertThat(rejection(server, "kick 0")).contains("2 members");
        assertThat(rejection(server, "kick ada")).contains("Nobody");
        JsonObject left = server.type("kick Ada no camping").event("left");

        assertThat(text(left, "name")).isEqualTo("Ada");
        assertThat(text(left, "reason")).isEqualTo("kicked");
        assertThat(first.exitsWith(1).err()).contains("no camping");
        JsonObject last = room(server, "").getAsJsonArray("members").asList().stream()
                .map(member -> member.getAsJsonObject())
                .filter(member -> text(member, "name").equals("0"))
                .findAny()
                .orElseThrow();
        server.type("kick " + text(last, "fingerprint"));
        second.exitsWith(1);
    }

    @Test
    void aFullWorldSaysSoAndForgetMakesWay() throws IOException {
        CommandRun server = serve(" --set save.file=world --set max-players=1 --set max-seats=1 --set hash-interval=5");
        String bots = "bots --json --seconds 0.2 --identity keys --connect " + server.address() + " --name ";
        tactus(bots + "Ada").exitsWith(0);
        server.event("left");

        assertThat(tactus(bots + "Bob").exitsWith(1).err()).contains("no seat for a new player");
        server.event("seatsFull");
        assertThat(room(server, "").getAsJsonArray("absent").toString()).contains("Ada");
        assertThat(rejection(server, "forget Bob")).contains("Nobody");
        server.type("forget Ada").event("commandAccepted");
        tactus(bots + "Bob").exitsWith(0);
    }

    @Test
    void eachMistakeGetsItsReasonAndChangesNothing() throws IOException {
        CommandRun server = serve("");

        assertThat(rejection(server, "hunter2")).contains("help").doesNotContain("hunter2");
        assertThat(rejection(server, "pause lobby")).startsWith("Usage: pause");
        assertThat(rejection(server, "pause --all --room main")).startsWith("Usage: pause");
        assertThat(rejection(server, "pause --room lobby")).contains("\"lobby\"");
        assertThat(rejection(server, "pause --room")).contains("needs the name");
        assertThat(rejection(server, "pause --room \"lobby")).contains("quote");
        assertThat(rejection(server, "start --all")).startsWith("Usage: start");
        assertThat(rejection(server, "kick")).startsWith("Usage: kick");
        assertThat(rejection(server, "save")).contains("save.file is not set");
        assertThat(rejection(server, "save .")).contains("directory");
        assertThat(rejection(server, "save x --all")).contains("--all");
        assertThat(rejection(server, "stop" + " ".repeat(5000) + "not")).contains("1024");

        assertThat(server.type("\ufeff  HELP \r").event("help").getAsJsonArray("commands"))
                .hasSize(12);
        assertThat(server.events("commandAccepted")).isEmpty();
    }

    @Test
    void theEndOfInputOrBinaryInputEndsOnlyTheConsole() throws IOException {
        CommandRun ended = serve(" --set hash-interval=5");
        CommandRun binary = serve(" --set hash-interval=5");
        CommandRun deaf = serve(" --set hash-interval=5 --no-console");

        ended.type("status").endInput();
        ended.event("status");
        binary.type("\0\nstop");
        deaf.type("stop");

        for (CommandRun server : List.of(ended, binary, deaf)) {
            server.await("hash", server.events("hash").size() + 5);
            server.stop().exitsWith(0);
            assertThat(server.events("commandAccepted")).isEmpty();
            assertThat(server.err()).isEmpty();
        }
    }

    @Test
    void peopleGetTablesAndASaveBeforeAStopIsMade() throws IOException {
        CommandRun server = process("serve --set port=0")
                .type("status")
                .type("help")
                .type("save last")
                .type("stop");

        assertThat(server.exitsWith(0).out())
                .containsPattern("room +phase +tick")
                .containsPattern("main +(running|waiting)")
                .contains("kick WHO", "saved to last");
    }

    private static JsonObject room(CommandRun server, String option) throws IOException {
        return answer(server, "status" + option, "status")
                .getAsJsonArray("rooms")
                .get(0)
                .getAsJsonObject();
    }

    private static String rejection(CommandRun server, String line) throws IOException {
        return text(answer(server, line, "commandRejected"), "reason");
    }

    private static JsonObject answer(CommandRun server, String line, String event) throws IOException {
        int before = server.events(event).size();
        return server.type(line).await(event, before + 1).get(before);
    }
}
