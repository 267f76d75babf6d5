package dev.tactus;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.DeterminismCheck;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game may exclude tactus-testkit from its dependency on tactus-transport. */
class WithoutTestkitTest {
    private static final String[] TESTKIT_PACKAGES = {
        "dev.tactus.testing..", "dev.tactus.internal.check..", "dev.tactus.internal.simnet.."
    };

    /** A game that counts commands. It hosts, joins over loopback, and plays until its one command is applied. */
    public static final class CommandCounter implements Simulation {
        private int commands;

        public static void main(String[] args) {
            Game<CommandCounter> game = Game.of("counter", 1, setup -> new CommandCounter());
            ServerOptions options = ServerOptions.of(Settings.defaults().with(Settings.PORT, 0));
            try (Server<CommandCounter> server = Tactus.host(game, options);
                    Client<CommandCounter> client =
                            Tactus.join("127.0.0.1:" + server.port(), game, ClientOptions.named("Ada"))) {
                client.send(new byte[] {1});
                while (!client.status().isClosed() && !(client.hasState() && client.state().commands > 0)) {
                    client.await(TimeUnit.MILLISECONDS.toNanos(10));
                    client.poll();
                }
                System.out.println("commands: " + client.state().commands);
            }
            System.out.println("testkit: " + Tactus.class.getResource("testing/DeterminismCheck.class"));
        }

        @Override
        public void step(Tick tick) {
            for (Event event : tick.events()) {
                commands += event.kind() == Event.Kind.COMMAND ? 1 : 0;
            }
        }

        @Override
        public void save(StateWriter out) {
            out.putInt("commands", commands);
        }

        @Override
        public void load(StateReader in) {
            commands = in.getInt("commands");
        }
    }

    @Test
    void aGameHostsAndJoinsWithoutTheTestkit(@TempDir Path directory) throws Exception {
        Path testkit = moduleOf(DeterminismCheck.class);
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).equals(testkit))
                .collect(Collectors.joining(File.pathSeparator));
        Path output = directory.resolve("output");
        Process game = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-cp",
                        classPath,
                        CommandCounter.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(game.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            game.destroyForcibly();
        }

        assertThat(Files.readAllLines(output)).contains("commands: 1", "testkit: null");
        assertThat(game.exitValue()).isZero();
    }

    @Test
    void theTransportNeitherHoldsNorUsesAClassOfTheTestkit() throws URISyntaxException {
        noClasses()
                .should()
                .resideInAnyPackage(TESTKIT_PACKAGES)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(TESTKIT_PACKAGES)
                .check(new ClassFileImporter().importPath(moduleOf(Tactus.class)));
    }

    /** The jar or the directory of classes that holds a class. */
    private static Path moduleOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
