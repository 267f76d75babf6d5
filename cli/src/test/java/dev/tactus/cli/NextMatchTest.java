package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How {@code serve} gets from one match to the next. */
class NextMatchTest extends CommandFixture {
    private static final String AT_ONCE = " --intermission 0.001";

    /** Ends on its third tick, with its one byte of parameters as the result. */
    public static final class ShortGame implements Game<ShortGame>, Simulation {
        private byte parameter;

        @Override
        public String id() {
            return "short";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public ShortGame create(Setup setup) {
            ShortGame match = new ShortGame();
            match.parameter = setup.parameters().getByte(0);
            return match;
        }

        @Override
        public void step(Tick tick) {
            if (tick.number() == 3) {
                tick.end(new byte[] {parameter});
            }
        }

        @Override
        public void save(StateWriter out) {}

        @Override
        public void load(StateReader in) {}
    }

    @Test
    void oneMatchFollowsAnotherWithTheParametersOfTheFile() throws IOException {
        assertThat(results(serveShortGame(AT_ONCE), 3)).startsWith("07", "07", "07");
    }

    @Test
    void theConsoleStartsWithFewerPlayersAndWithOtherParameters() throws IOException {
        Files.write(directory.resolve("other map"), new byte[] {9});
        CommandRun server = serveShortGame(" --no-next-match --set min-players=2" + AT_ONCE);

        server.type("start").event("ended");
        assertThat(text(server.type("start absent").event("commandRejected"), "reason"))
                .contains("absent", "no such file");
        server.type("start \"other map\"").await("ended", 2);
        server.type("start");

        assertThat(results(server, 3)).containsExactly("07", "09", "09");
    }

    @Test
    void aFileThatTheGameCannotUseIsRefusedAndTheWaitingMatchStays() throws IOException {
        Files.write(directory.resolve("empty"), new byte[0]);
        CommandRun server = serveShortGame(" --set lobby.enabled=true");

        assertThat(text(server.type("start empty").event("commandRejected"), "reason"))
                .contains("cannot make a match", "IndexOutOfBounds");

        assertThat(results(server.type("start"), 1)).containsExactly("07");
    }

    @Test
    void aLobbyKeepsTheNextMatchForItsPlayersToBegin() throws IOException {
        CommandRun server = serveShortGame(" --set lobby.enabled=true" + AT_ONCE);

        server.type("start").event("ended");

        assertThat(phaseAfterAWhile(server)).isEqualTo("ended");
    }

    @Test
    void anEmptyServerThatKeepsFilesWaitsForSomebodyToCome() throws IOException {
        CommandRun server = serve(" --set replay.file=match.replay --set game.map-size=1KiB" + AT_ONCE);
        server.event("hash");
        assertThat(text(server.type("start").event("commandRejected"), "reason"))
                .contains("End it first");

        assertThat(text(server.type("end").event("ended"), "result")).isEmpty();

        assertThat(phaseAfterAWhile(server)).isEqualTo("ended");
        assertThat(directory.resolve("match-2.replay")).doesNotExist();
        tactus("bots --connect " + server.address());
        server.event("joined");
        server.stop().exitsWith(0);
        assertThat(directory.resolve("match-2.replay")).exists();
    }

    @Test
    void parametersThatAreMissingOrTooLongAreBadUsage() throws IOException {
        Files.write(directory.resolve("long"), new byte[5000]);

        assertThat(serve(" --parameters long").failure(2)).contains("4096");
        assertThat(serve(" --parameters absent").failure(2)).contains("no such file");
    }

    private CommandRun serveShortGame(String options) throws IOException {
        GameJars.write(directory.resolve("short.jar"), ShortGame.class.getName(), directory);
        Files.write(directory.resolve("map"), new byte[] {7});
        return serve(" --game-jar short.jar --parameters map" + options);
    }

    private static List<String> results(CommandRun server, int count) {
        return server.await("ended", count).stream()
                .map(ended -> text(ended, "result"))
                .toList();
    }

    /** The console takes 10 ms for each line, so twenty outlast several turns of the server's loop. */
    private static String phaseAfterAWhile(CommandRun server) throws IOException {
        JsonObject status = server.type("\n".repeat(20) + "status").event("status");
        return text(status.getAsJsonArray("rooms").get(0).getAsJsonObject(), "phase");
    }
}
