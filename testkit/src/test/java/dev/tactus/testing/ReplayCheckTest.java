package dev.tactus.testing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayCheckTest {
    /** Longer than any input that the check makes up. */
    private static final byte[] SPELL = "open sesame, and be quick about it".getBytes(StandardCharsets.UTF_8);

    @TempDir
    private Path directory;

    private long spellTick;

    /** Version 1 is sound. Once it has heard the spell, version 2 has an unsaved field, and 3 reads the locale. */
    static final class Cave implements Simulation {
        private final int version;
        private long gold;
        private long openedTick;
        private int unsaved;

        Cave(int version, long gold) {
            this.version = version;
            this.gold = gold;
        }

        @Override
        public void step(Tick tick) {
            gold += unsaved;
            for (Event event : tick.events()) {
                if (event.kind() == Event.Kind.COMMAND && event.payload().capacity() == SPELL.length) {
                    openedTick = tick.number();
                    unsaved = version == 2 ? 1 : 0;
                    gold += "I"
                            .toLowerCase(version == 3 ? Locale.getDefault() : Locale.ROOT)
                            .charAt(0);
                }
            }
        }

        @Override
        public void save(StateWriter out) {
            out.putLong("gold", gold);
            out.putLong("openedTick", openedTick);
        }

        @Override
        public void load(StateReader in) {
            gold = in.getLong("gold");
            openedTick = in.getLong("openedTick");
        }
    }

    @BeforeEach
    void record() {
        Settings server = Settings.defaults().with(Settings.REPLAY_FILE, Optional.of(directory.resolve("server")));
        Settings client =
                Settings.defaults().with(Settings.CLIENT_REPLAY_FILE, Optional.of(directory.resolve("client")));
        try (var match = SimulatedMatch.host(game(1), ServerOptions.of(server).withParameters(new byte[] {7}), 1)) {
            match.run(ofSeconds(1));
            Client<Cave> ann =
                    match.join(ClientOptions.named("Ann").withSettings(client), SimulatedLink.roundTrip(ofMillis(20)));
            match.run(ofSeconds(1));
            ann.send(SPELL);
            match.run(ofSeconds(1));
            spellTick = ann.state().openedTick;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"server", "client"})
    void aFaultThatOnlyRealInputsReachIsNamedWithTheReplaysTick(String file) {
        assertThat(check(2, file).run().problems()).singleElement().satisfies(problem -> {
            assertThat(problem.kind()).isEqualTo(Problem.Kind.LOAD);
            assertThat(problem.tick()).isEqualTo(spellTick + 1);
            assertThat(problem.field()).isEqualTo("gold");
        });
    }

    @Test
    void otherJvmsStartFromTheSameKeyframe() {
        CheckReport report = check(3, "client").run();

        assertThat(report.inputs()).isEqualTo(1);
        assertThat(report.warnings()).isEmpty();
        assertThat(report.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.kind()).isEqualTo(Problem.Kind.OTHER_JVM);
            assertThat(problem.tick()).isEqualTo(spellTick);
        });
    }

    @Test
    void ticksWithoutPlayDoNotPass() {
        CheckReport report = check(2, "server").withTicks(100).run();

        assertThat(report.ticks()).isEqualTo(100);
        assertThat(report.problems()).isEmpty();
        assertThat(report.warnings()).singleElement().asString().contains("a replay with more play");
    }

    @Test
    void costsAreMeasuredOnTheReplay() {
        assertThat(check(1, "client").measure().stateBytes()).isEqualTo(2 * Long.BYTES);
    }

    @Test
    void aFileThatCannotBeUsedIsNamedWithTheReason() throws IOException {
        Files.writeString(directory.resolve("notes"), "No replay at all");

        assertThatThrownBy(check(1, "notes")::run)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll("notes", "not a Tactus file");
        assertThatThrownBy(check(0, "server")::run).hasMessageContaining("newer than 0");
    }

    private DeterminismCheck<Cave> check(int version, String file) {
        return DeterminismCheck.of(() -> game(version)).withInputsFrom(directory.resolve(file));
    }

    private static Game<Cave> game(int version) {
        return Game.of(
                "cave", version, setup -> new Cave(version, setup.parameters().getByte(0)));
    }
}
