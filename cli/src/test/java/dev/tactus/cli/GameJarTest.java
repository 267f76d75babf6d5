package dev.tactus.cli;

import static dev.tactus.cli.GameJars.SERVICES;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Games that only a jar has: the starter as it ships, and some that misbehave. */
class GameJarTest extends CommandFixture {
    private static final Path STARTER = Path.of("../examples/starter/src/main");

    private static final String SOURCE = """
            import dev.tactus.game.*;

            public class Toy implements Game<Toy.State> {
                public String id() { return "toy"; }
                public int version() { return 1; }
                public State create(Setup setup) { return new State(this); }
                double next(double value, long tick) { return -0.0; }

                public static class State implements Simulation {
                    final Toy rules;
                    double value;
                    State(Toy rules) { this.rules = rules; }
                    public void step(Tick tick) { value = rules.next(value, tick.number()); }
                    public void save(StateWriter out) { out.putDouble("value", value); }
                    public void load(StateReader in) { value = in.getDouble("value"); }
                }
                public static class Drifting extends Toy {
                    double next(double value, long tick) { return tick < 12 ? -0.0 : 1; }
                }
                public static class Crashing extends Toy {
                    double next(double value, long tick) {
                        if (tick == 12) throw new IllegalArgumentException("twelve");
                        return -0.0;
                    }
                }
                public static class Unmade extends Toy {
                    public Unmade() { throw new IllegalStateException("no licence"); }
                }
                public static class Worldless extends Toy {
                    public State create(Setup setup) { throw new IllegalArgumentException("no map"); }
                }
            }
            """;

    @TempDir
    private static Path build;

    @BeforeAll
    static void compile() throws IOException {
        GameJars.compile(
                build, Files.writeString(build.resolve("Toy.java"), SOURCE), STARTER.resolve("java/starter/Race.java"));
    }

    @Test
    void theStarterIsServedReplayedAndInspected() throws IOException {
        String game = jar(Files.readString(STARTER.resolve("resources").resolve(SERVICES)));
        CommandRun server = serve(game + " --set replay.file=match --set hash-interval=5");
        CommandRun arena = tactus("bots --json --connect " + server.address()).exitsWith(1);
        JsonObject hash = server.event("hash");
        hash.remove("room");
        server.stop().exitsWith(0);

        assertThat(text(arena.event("refused"), "reason")).isEqualTo("wrong-game");
        assertThat(tactus("replay --json match" + game).exitsWith(0).event("hash"))
                .isEqualTo(hash);
        assertThat(tactus("inspect match" + game)
                        .event("keyframe")
                        .getAsJsonObject("state")
                        .keySet())
                .contains("centimetres");
        assertThat(tactus("replay match").failure(1)).contains("\"race\"");
        assertThat(text(tactus("inspect match").exitsWith(0).event("keyframe"), "stateProblem"))
                .contains("--game-jar");
    }

    @Test
    void aGameThatThrowsLeavesAReplayThatNamesTheTick() throws IOException {
        String game = jar("Toy$Crashing");

        CommandRun server = serve(game).exitsWith(1);
        CommandRun replay = tactus("replay --json" + game, text(server.event("failed"), "replay"))
                .exitsWith(1);

        assertThat(server.err()).contains("twelve", "Toy.java").doesNotContain("at dev.tactus");
        assertThat(number(replay.event("failed"), "tick")).isEqualTo(12);
        assertThat(replay.err()).contains("tick 12", "twelve");
        assertThat(serve(jar("Toy$Worldless")).exitsWith(1).err()).contains("The game failed", "no map");
    }

    @Test
    void otherRulesFailAReplayAtTheFirstHashThatDiffers() throws IOException {
        CommandRun server = serve(jar("Toy") + " --set replay.file=match --set save.file=world --set hash-interval=5");
        server.await("hash", 3);
        // The replay has a hash once a later bundle has carried it.
        while (!tactus("inspect match").exitsWith(0).out().contains("{\"tick\":15,\"hash\"")) {
            server.await("hash", server.events("hash").size() + 5);
        }
        server.stop().exitsWith(0);

        CommandRun replay = tactus("replay --json match" + jar("Toy$Drifting"));

        assertThat(replay.failure(1)).contains("tick 15");
        assertThat(number(replay.event("summary"), "desyncs")).isEqualTo(1);
        assertThat(tactus("inspect world" + jar("Toy")).exitsWith(0).out()).contains("\"value\":-0.0");
    }

    @Test
    void eachUnusableJarGetsOneMessage() throws IOException {
        Files.writeString(directory.resolve("text.jar"), "text");

        assertThat(serve(" --game-jar absent.jar").failure(2)).contains("absent.jar", "no such file");
        assertThat(serve(" --game-jar text.jar").failure(2)).contains("not a jar");
        assertThat(serve(" --game-jar .").failure(2)).contains("not a jar");
        assertThat(serve(jar("")).failure(2)).contains("no game", SERVICES);
        assertThat(serve(jar("Toy\nToy$Drifting")).failure(2)).contains("several", "Toy and Toy$Drifting");
        assertThat(serve(jar("Absent")).failure(2)).contains("Absent");
        assertThat(serve(jar("Toy$State")).failure(2)).contains("Toy$State");
        assertThat(serve(jar("Toy$Unmade")).failure(2)).contains("no licence");
    }

    /** Builds a jar that offers these classes, and returns the option that loads it. */
    private String jar(String services) throws IOException {
        Path jar = GameJars.write(Files.createTempFile(directory, "game", ".jar"), services, build);
        return " --game-jar " + jar.getFileName();
    }
}
