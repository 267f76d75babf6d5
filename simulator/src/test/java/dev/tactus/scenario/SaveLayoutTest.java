package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A save records its field names, so a game that reads other fields is refused, and an array can grow. */
class SaveLayoutTest {
    private static final Consumer<StateWriter> GOLD_AND_HP = out -> {
        out.begin("hero");
        out.putInt("gold", 7);
        out.putFloat("hp", 1.5f);
        out.end();
    };

    private Settings saving;

    @BeforeEach
    void nameFiles(@TempDir Path directory) {
        saving = DEFAULTS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")));
    }

    static Stream<Arguments> mismatches() {
        return Stream.of(
                mismatch(in -> in.getFloat("hp"), "it has the int \"hero.gold\" where load() reads the float \"hp\""),
                mismatch(in -> in.getInt("coins"), "where load() reads the int \"coins\""),
                mismatch(in -> in.getFloat("gold"), "where load() reads the float \"gold\""),
                mismatch(in -> in.getInt("gold"), "it has the float \"hero.hp\", which load() does not read"),
                mismatch(
                        in -> {
                            in.begin("villain");
                            in.getInt("gold");
                        },
                        "where load() reads the int \"villain.gold\""),
                mismatch(
                        in -> {
                            in.getInt("gold");
                            in.getFloat("hp");
                            in.getInt("mana");
                        },
                        "it ends before the int \"mana\""));
    }

    @ParameterizedTest
    @MethodSource("mismatches")
    void theFirstFieldThatDiffersIsNamed(Consumer<StateReader> load, String message) throws IOException {
        host(setup -> new Scripted(GOLD_AND_HP, in -> {}), saving);
        Path file = saving.get(Settings.SAVE_FILE).orElseThrow();
        byte[] before = Files.readAllBytes(file);

        assertThatThrownBy(() -> host(setup -> new Scripted(GOLD_AND_HP, load), saving))
                .hasMessageContaining(message);
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void anArrayGrowsAndDoesNotShrink() {
        host(setup -> arrayOf(new long[] {1, 2}), saving);
        long[] grown = {0, 0, 9};
        host(setup -> arrayOf(grown), saving);

        assertThat(grown).containsExactly(1, 2, 9);
        assertThatThrownBy(() -> host(setup -> arrayOf(new long[2]), saving))
                .hasMessageContaining("with 3 values, and load() reads 2");
    }

    @Test
    void anArrayOfAllSeatsGrowsWithThem() {
        host(setup -> arrayOf(LongStream.range(0, setup.maxSeats()).toArray()), saving);
        List<long[]> made = new ArrayList<>();
        host(
                setup -> {
                    made.add(new long[setup.maxSeats()]);
                    return arrayOf(made.get(made.size() - 1));
                },
                saving.with(Settings.MAX_SEATS, 100));

        assertThat(made)
                .anySatisfy(array -> assertThat(array)
                        .hasSize(100)
                        .startsWith(LongStream.range(0, 64).toArray()));
    }

    @Test
    void aTableOfSeatsWouldShiftSoItsGrowthIsRefused() {
        Function<Setup, Scripted> game = setup -> arrayOf(new long[setup.maxSeats() * setup.maxSeats()]);
        host(game, saving);

        assertThatThrownBy(() -> host(game, saving.with(Settings.MAX_SEATS, 100)))
                .hasMessageContainingAll("64 seats", "max-seats", "4096 values");
    }

    @Test
    void aGameThatLoadsItsOldNumberOfSeatsIsRefusedMore() {
        Function<Setup, Scripted> game = setup -> {
            long[][] array = {new long[setup.maxSeats()]};
            return new Scripted(
                    out -> {
                        out.putInt("count", array[0].length);
                        out.putLongs("gold", array[0], 0, array[0].length);
                    },
                    in -> {
                        array[0] = new long[in.getInt("count")];
                        in.getLongs("gold", array[0], 0, array[0].length);
                    });
        };
        host(game, saving);

        assertThatThrownBy(() -> host(game, saving.with(Settings.MAX_SEATS, 100)))
                .hasMessageContaining("brings back the old number of seats");
    }

    private static Arguments mismatch(Consumer<StateReader> load, String message) {
        return Arguments.of(load, message);
    }

    private static Scripted arrayOf(long[] values) {
        return new Scripted(
                out -> out.putLongs("gold", values, 0, values.length),
                in -> in.getLongs("gold", values, 0, values.length));
    }

    private static void host(Function<Setup, Scripted> game, Settings settings) {
        new SimulatedNetwork(1)
                .server()
                .host(Game.of("scripted", 1, game), ServerOptions.of(settings))
                .close();
    }

    private record Scripted(Consumer<StateWriter> saver, Consumer<StateReader> loader) implements Simulation {
        @Override
        public void step(Tick tick) {}

        @Override
        public void save(StateWriter out) {
            saver.accept(out);
        }

        @Override
        public void load(StateReader in) {
            loader.accept(in);
        }
    }
}
