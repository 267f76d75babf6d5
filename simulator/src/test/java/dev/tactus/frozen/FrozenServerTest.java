package dev.tactus.frozen;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The directories of real servers that were killed, one for each format. Each has a main room with two players, and a room
 * in its second match, which format 1 stored under an unclean spelling. Every release must go on from them.
 */
class FrozenServerTest {
    private static final byte[] ANNS_KEY = HexFormat.of().parseHex("01".repeat(32));

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"server-format1, match.replay, 50", "server-format2, match.replay, 60", "server-format2, none, 60"})
    void theWorldsAndTheSeatsAreBackAndCanGrow(String frozen, String replay, long tick) throws IOException {
        copy(Path.of("src/test/resources/dev/tactus/frozen", frozen));
        Settings settings = Settings.defaults()
                .with(Settings.REPORT_DIRECTORY, Optional.empty())
                .with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")))
                .with(
                        Settings.REPLAY_FILE,
                        Optional.of(directory.resolve(replay)).filter(Files::exists))
                .with(Settings.ROOM_ON_DEMAND, true)
                .with(Settings.MAX_SEATS, 100);
        SimulatedNetwork network = new SimulatedNetwork(1);

        try (Server<Pebbles> server = network.server().host(Pebbles.GAME, ServerOptions.of(settings))) {
            assertThat(server.room().tick()).isEqualTo(tick);
            assertThat(server.room().absentPlayers()).extracting(Member::name).containsExactly("Bob", "Ann");
            ClientOptions options =
                    ClientOptions.named("Ann").withSettings(settings).withKey(ANNS_KEY);
            Client<Pebbles> ann = network.newClient(Conditions.PERFECT).join(Pebbles.GAME, options);
            Client<Pebbles> visitor =
                    network.newClient(Conditions.PERFECT).join(Pebbles.GAME, options.withRoom("caf\u00e9"));
            network.run(ofSeconds(4));

            assertThat(ann.player()).isOne();
            assertThat(ann.state().place).isEqualTo("first");
            assertThat(ann.state().thrown[0])
                    .as("Ann's commands after the save")
                    .isPositive();
            assertThat(ann.tickRate()).isEqualTo(20);
            assertThat(ann.count(Counter.HASH_CHECKS)).isPositive();
            assertThat(ann.count(Counter.DESYNCS)).isZero();
            assertThat(visitor.state().place).isEqualTo("two");
            assertThat(server.unban("ab".repeat(16))).isEqualTo(frozen.endsWith("2"));
        }
    }

    private void copy(Path source) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, directory.resolve(source.relativize(file)));
            }
        }
    }
}
