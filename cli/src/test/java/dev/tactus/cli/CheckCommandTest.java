package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckCommandTest extends CommandFixture {
    private static final String SOURCE = """
            import dev.tactus.game.*;

            public class Toy implements Game<Toy>, Simulation {
                int from;
                int letter;
                public String id() { return "toy"; }
                public int version() { return 1; }
                public Toy create(Setup setup) {
                    Toy toy = new Toy();
                    toy.from = setup.parameters().getByte(0);
                    return toy;
                }
                public void step(Tick tick) { letter = tick.number() < from ? 0 : "I".toLowerCase().charAt(0); }
                public void save(StateWriter out) { out.putInt("letter", letter); }
                public void load(StateReader in) { letter = in.getInt("letter"); }
            }
            """;

    @Test
    void arenaPassesOnInputsThatItAccepts() throws IOException {
        CommandRun run = tactus("check --json --ticks 600 --players 8 --costs --set game.map-size=4KiB")
                .exitsWith(0);

        JsonObject summary = run.event("summary");
        assertThat(number(summary, "problems")).isZero();
        assertThat(number(summary, "warnings")).isZero();
        assertThat(number(summary, "ticks")).isEqualTo(600);
        assertThat(number(summary, "otherJvms")).isEqualTo(3);
        assertThat(number(run.event("costs"), "stateBytes")).isGreaterThan(20 * 1024);
        assertThat(run.event("costs").get("rollbackUs").getAsDouble()).isPositive();
    }

    @Test
    void aFaultyJarFailsWithItsFirstBadTickAndField() throws IOException {
        GameJars.compile(directory, Files.writeString(directory.resolve("Toy.java"), SOURCE));
        GameJars.write(directory.resolve("toy.jar"), "Toy", directory);
        Files.write(directory.resolve("map"), new byte[] {12});

        CommandRun run = tactus("check --json --ticks 20 --seed 5 --game-jar toy.jar --parameters map")
                .exitsWith(1);

        JsonObject problem = run.event("problem");
        assertThat(List.of("kind", "seed", "tick", "field").stream().map(field -> text(problem, field)))
                .containsExactly("other-jvm", "5", "12", "letter");
        assertThat(number(run.event("summary"), "problems")).isPositive();
        assertThat(tactus("check --game-jar toy.jar").exitsWith(1).out()).contains("Game.create() threw", "Toy.java");
    }

    @Test
    void aGameThatTheInputsDoNotMoveFailsWithoutAProblem() throws IOException {
        GameJars.compile(directory, Files.writeString(directory.resolve("Toy.java"), SOURCE));
        GameJars.write(directory.resolve("toy.jar"), "Toy", directory);
        Files.write(directory.resolve("map"), new byte[] {100});

        CommandRun run =
                tactus("check --ticks 50 --game-jar toy.jar --parameters map").exitsWith(1);

        assertThat(run.out()).contains("0 problems", "never changed: letter", "Not passed", "Game.sampleInput");
    }

    @Test
    void aReplayGivesTheInputs() throws IOException {
        CommandRun server = serve(" --set replay.file=match.replay --set save.file=world --set game.map-size=1KiB");
        tactus("bots --count 3 --seconds 1 --connect " + server.address()).exitsWith(0);
        long ticks = number(server.stop().exitsWith(0).event("summary"), "ticks");

        JsonObject summary =
                tactus("check --json --costs --replay match.replay").event("summary");

        assertThat(number(summary, "problems")).isZero();
        assertThat(number(summary, "ticks")).isEqualTo(ticks);
        assertThat(number(summary, "inputs")).isPositive();
        assertThat(tactus("check --replay world").failure(1)).contains("no ticks");
        assertThat(tactus("check --replay absent").failure(2)).contains("no such file");
        assertThat(tactus("check --replay match.replay --seed 1").failure(2)).contains("its own seed");
    }

    @Test
    void badUsageGetsOneMessage() throws IOException {
        Files.write(directory.resolve("long"), new byte[5000]);

        assertThat(tactus("check --ticks 0").failure(2)).contains("1 to 1000000 ticks");
        assertThat(tactus("check --players 17").failure(2)).contains("max-players");
        assertThat(tactus("check --java-home .").failure(2)).contains("bin/java");
        assertThat(tactus("check --parameters long").failure(2)).contains("4096");
        assertThat(tactus("check --game-jar absent.jar").failure(2)).contains("no such file");
    }
}
