package dev.tactus.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tactus.config.Settings;
import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Tick;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.FaultyWorld.Fault;
import dev.tactus.testing.Problem.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeterminismCheckTest {
    private static final int TICKS = 300;

    @Test
    void aSoundGamePassesWithItsOwnCopyAndHash() {
        CheckReport report =
                check(Fault.NONE).withDrawing(quarry -> quarry.carts.size()).run();

        report.assertPassed();
        assertThat(report.ticks()).isEqualTo(TICKS);
        assertThat(report.inputs()).isGreaterThan(TICKS / 2);
        assertThat(report.otherJvms()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "UNSAVED_FIELD, LOAD, 37, blasts",
        "SWAPPED_LOAD, LOAD, 1, blasts",
        "SHORT_LOAD, LOAD, 0, ''",
        "CLOCK, UNREPEATABLE, 37, stone",
        "STATIC_FIELD, UNREPEATABLE, 37, stone",
        "CHANGING_SAVE, UNREPEATABLE, 37, stone",
        "IDENTITY_MAP, UNREPEATABLE, 37, stone",
        "UNEQUAL_EFFECT, EFFECT, 37, ''",
        "THROWS, EXCEPTION, 37, ''",
        "ENUM_MAP, OTHER_JVM, 37, stone",
        "LOCALE, OTHER_JVM, 37, stone"
    })
    void aFaultIsNamedWithItsFirstBadTickAndField(Fault fault, Kind kind, long tick, String field) {
        assertThat(check(fault).run().problems()).isNotEmpty().allSatisfy(problem -> {
            assertThat(problem.kind()).as("%s", problem).isEqualTo(kind);
            assertThat(problem.tick()).as("%s", problem).isEqualTo(tick);
            assertThat(problem.field()).isEqualTo(field);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "STALE_LOAD, ROLLBACK, cartCount, stale state",
        "STALE_CACHE, ROLLBACK, stone, does not reset",
        "PARTIAL_COPY, COPY, blasts, does not give",
        "SHARING_COPY, COPY, dug, shares",
        "UNCOPIED_CACHE, COPY, stone, leaves out",
        "PARTIAL_HASH, HASH, blasts, unnoticed",
        "STALE_DIGEST, HASH, digest, not kept up to date"
    })
    void aFaultThatOnlyRollbackOrHashingMeetsIsFound(Fault fault, Kind kind, String field, String words) {
        assertThat(check(fault).run().problems()).singleElement().satisfies(problem -> {
            assertThat(problem.kind()).as("%s", problem).isEqualTo(kind);
            assertThat(problem.field()).startsWith(field);
            assertThat(problem.message()).contains(words);
        });
    }

    @Test
    void anInexactMathFunctionIsFound() {
        assumeTrue(
                IntStream.range(1, 500).anyMatch(i -> Math.exp(i / 97.0) != StrictMath.exp(i / 97.0)),
                "This JVM has only one implementation of exp");

        assertThatThrownBy(check(Fault.EXP).run()::assertPassed)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Tick 37 of seed 1, field heat", "without intrinsics");
    }

    @Test
    void drawingCodeMayNeitherUseTheGeneratorNorChangeTheState() {
        CheckReport rolling = check(Fault.NONE)
                .withDrawing(quarry -> Optional.ofNullable(quarry.dice).ifPresent(Dice::nextLong))
                .run();
        CheckReport changing = check(Fault.NONE)
                .withDrawing(quarry -> quarry.stone += quarry.blasts)
                .run();

        assertThat(rolling.problems())
                .singleElement()
                .asString()
                .contains("Tick 1 ", "drawing code threw", "generator");
        assertThat(changing.problems()).singleElement().asString().contains("Tick 37 ", "field stone", "drawing code");
    }

    @Test
    void aMatchThatEndsIsFollowedByOneWithTheNextSeed() {
        List<Long> seeds = new ArrayList<>();
        CheckReport report = DeterminismCheck.of(() -> Game.of("short", 1, setup -> {
                    seeds.add(setup.seed());
                    return new FaultyWorld(setup.seed() < 12 ? Fault.ENDS : Fault.UNSAVED_FIELD);
                }))
                .withSeed(10)
                .run();

        assertThat(seeds).containsOnly(10L, 11L, 12L);
        assertThat(report.ticks()).isBetween(2L * FaultyWorld.BAD_TICK + 1, 3L * FaultyWorld.BAD_TICK);
        assertThat(report.problems()).singleElement().asString().startsWith("Tick 37 of seed 12");
    }

    @Test
    void everyKindOfEventIsPlayedOnTheHostsTerms() {
        Set<Event.Kind> kinds = new HashSet<>();
        ServerOptions options = ServerOptions.of(Settings.defaults().with(Settings.TICK_RATE, 20))
                .withParameters(new byte[3]);

        Costs costs =
                checkOfGameRefusing(kinds).withOptions(options).withTicks(3000).measure();

        assertThat(kinds).containsExactlyInAnyOrder(Event.Kind.values());
        assertThat(costs.stateBytes()).isEqualTo(60);
    }

    @Test
    void aGameThatRefusesRandomBytesGetsAWarningAndAJvmThatCannotStartIsNoPass() {
        CheckReport report = DeterminismCheck.of(RefusingGame::new)
                .withTicks(TICKS)
                .withJvmOptions("-Xmx1k")
                .run();

        assertThat(report.warnings()).singleElement().asString().contains("Game.sampleInput");
        assertThat(report.problems())
                .hasSize(3)
                .allMatch(problem -> problem.message().contains("could not be run"));
    }

    @Test
    void badUseIsRefusedAtOnce(@TempDir Path empty) {
        Game<FaultyWorld> local = FaultyWorld.game(Fault.NONE);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> DeterminismCheck.of(() -> local))
                .withMessageContaining("static field");
        assertThatIllegalArgumentException().isThrownBy(() -> check(Fault.NONE).withTicks(0));
        assertThatIllegalArgumentException().isThrownBy(() -> check(Fault.NONE).withJavaHome(empty));
    }

    @Test
    void aCheckThatIsStoppedLeavesNoProcess() {
        List<ProcessHandle> before = ProcessHandle.current().children().toList();
        DeterminismCheck<FaultyWorld> check = check(Fault.NONE).withTicks(1).withProgress(stage -> {
            if (stage.startsWith("JVM")) {
                throw new CancellationException();
            }
        });

        assertThatThrownBy(check::run).isInstanceOf(CancellationException.class);
        assertThat(ProcessHandle.current().children().toList()).isSubsetOf(before);
    }

    private static DeterminismCheck<FaultyWorld> check(Fault fault) {
        return DeterminismCheck.of(() -> FaultyWorld.game(fault)).withTicks(TICKS);
    }

    private static DeterminismCheck<FaultyWorld> checkOfGameRefusing(Set<Event.Kind> kinds) {
        return DeterminismCheck.of(() -> Game.of("nosy", 1, setup -> new FaultyWorld(Fault.NONE) {
            @Override
            public void step(Tick tick) {
                assertThat(tick.rate()).isEqualTo(20);
                assertThat(setup.parameters().capacity()).isEqualTo(3);
                tick.events().forEach(event -> kinds.add(event.kind()));
            }
        }));
    }

    private static final class RefusingGame implements Game<FaultyWorld> {
        @Override
        public String id() {
            return "picky";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public FaultyWorld create(Setup setup) {
            return new FaultyWorld(Fault.NONE);
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            return payload.capacity() == 0 || payload.getInt(0) == 0x5EED;
        }
    }
}
