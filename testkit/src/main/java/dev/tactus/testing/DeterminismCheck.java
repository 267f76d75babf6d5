package dev.tactus.testing;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Inexact;
import dev.tactus.game.Simulation;
import dev.tactus.internal.check.CheckPlan;
import dev.tactus.internal.check.CheckRunner;
import dev.tactus.internal.check.CostMeter;
import dev.tactus.internal.check.OtherJvm;
import dev.tactus.internal.check.ReplayInputs;
import dev.tactus.internal.jvm.JvmOptions;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Tests that a game cannot desync, as {@code tactus check} does.
 *
 * <pre>{@code
 * DeterminismCheck.of(() -> GAME).run().assertPassed();
 * }</pre>
 *
 * <p>It plays seeded inputs from {@link Game#sampleInput}, with joins, outages, leaves and pauses. At every tick it compares the
 * state with that of a second run, of a new simulation that loads a save, and of simulations that have stepped further
 * and then load the save, as in a rollback. Then it plays the same ticks again beside another match, and in three other
 * JVMs, with other identity hashes, locales and compilers. A game whose state the inputs hardly change does not pass.
 * An {@link Inexact} game is compared only with simulations that load the saves of its reloads.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and throws {@link IllegalArgumentException} for a
 * value out of range.
 *
 * <p>The check has these limits:
 *
 * <ul>
 *   <li>It tests only the rules that the inputs reach. {@link CheckReport#unchangedFields} shows what they missed.
 *   <li>An inexact {@code Math} method shows only if this processor has an intrinsic for it, and the difference reaches
 *       a saved field. The list of forbidden calls catches it in any case.
 *   <li>A map of two or three enums can fall into the same order in all four JVMs by chance.
 *   <li>Its made-up ticks have no commands from the server, and no change of the tick rate.
 * </ul>
 *
 * @param <S> the game's state
 */
public final class DeterminismCheck<S extends Simulation> {
    /**
     * Gives the game, here and in each other JVM, which has this one's class path. Write it as a lambda or a constructor
     * reference that captures only what is serializable, such as a string.
     *
     * @param <S> the game's state
     */
    @FunctionalInterface
    public interface GameSource<S extends Simulation> extends Serializable {
        /** The game. */
        Game<S> get();
    }

    private static final int DEFAULT_TICKS = 1200;
    private static final int MAX_TICKS = 1_000_000;
    private static final int MAX_PLAYERS = 1024;

    private final GameSource<S> source;

    // Not final, but only a with method writes them, on a new copy before it returns that copy.
    private ServerOptions options = ServerOptions.of(Settings.defaults());
    private long seed = 1;
    private OptionalInt ticks = OptionalInt.empty();
    private Optional<Path> replay = Optional.empty();
    private int players = 4;
    private Consumer<? super S> drawing = state -> {};
    private Consumer<String> progress = stage -> {};
    private List<OtherJvm> extraJvms = List.of();
    private List<String> jvmOptions = List.of();

    private DeterminismCheck(GameSource<S> source) {
        this.source = source;
    }

    /**
     * A check of 1,200 ticks with 4 players, seed 1 and default settings.
     *
     * @throws IllegalArgumentException if the source captures something that cannot go to another JVM
     */
    public static <S extends Simulation> DeterminismCheck<S> of(GameSource<S> source) {
        JvmOptions.require();
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(source);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "The game's source has to go to other JVMs, but it captures a " + e.getMessage()
                            + ". Let it read a static field or call a constructor.",
                    e);
        }
        return new DeterminismCheck<>(source);
    }

    /** Takes the match's parameters, the tick rate and the number of seats from a server's options. */
    public DeterminismCheck<S> withOptions(ServerOptions value) {
        return with(copy -> copy.options = value);
    }

    /** Sets the seed of the world and of the inputs. If the game ends its match, another follows with the next seed. */
    public DeterminismCheck<S> withSeed(long value) {
        return with(copy -> copy.seed = value);
    }

    /** Sets how many ticks to play in all: 1 to 1,000,000. */
    public DeterminismCheck<S> withTicks(int value) {
        return with(copy -> copy.ticks = OptionalInt.of(within("ticks", value, MAX_TICKS)));
    }

    /**
     * Plays the ticks of a replay or a desync report, in place of made-up ones. The file also gives the seed, the
     * parameters, the tick rate and the seats. It may be of an earlier version of the game, and its hashes are ignored.
     * All of it is played, up to 1,000,000 ticks or 256 MiB of bundles, unless {@link #withTicks} sets fewer.
     *
     * <p>The inputs do not pass through {@link Game#accepts} again. A replay that begins in mid-match is played from
     * its first stored state, and problems name its own ticks. Simulations that run ahead, as a prediction does, still
     * get made-up inputs.
     */
    public DeterminismCheck<S> withInputsFrom(Path file) {
        return with(copy -> copy.replay = Optional.of(file));
    }

    /** Sets how many players come and go: 1 to 1,024. No more than {@code max-players} take part. */
    public DeterminismCheck<S> withPlayers(int value) {
        return with(copy -> copy.players = within("players", value, MAX_PLAYERS));
    }

    /** Calls the game's drawing code after every tick, in this JVM. It must not change the state or use its generator. */
    public DeterminismCheck<S> withDrawing(Consumer<? super S> value) {
        return with(copy -> copy.drawing = value);
    }

    /** Adds a run on another Java installation, of version 17 or newer, whose {@code bin/java} lies under this path. */
    public DeterminismCheck<S> withJavaHome(Path home) {
        List<OtherJvm> all =
                Stream.concat(extraJvms.stream(), Stream.of(OtherJvm.at(home))).toList();
        return with(copy -> copy.extraJvms = all);
    }

    /** Sets what the game needs on the command line of the other JVMs, such as a heap size or a system property. */
    public DeterminismCheck<S> withJvmOptions(String... values) {
        return with(copy -> copy.jvmOptions = List.of(values));
    }

    /** Sets a callback for progress messages, called often on the running thread. If it throws, the run ends. */
    public DeterminismCheck<S> withProgress(Consumer<String> value) {
        return with(copy -> copy.progress = value);
    }

    /**
     * Runs the check on this thread, and leaves no process or file behind. What the game throws is reported as a problem.
     *
     * @throws UncheckedIOException if there is no room for temporary files, or the replay cannot be used
     * @throws CancellationException if the thread is interrupted
     */
    public CheckReport run() {
        return new CheckRunner<>(source, plan(), progress).run(drawing, extraJvms, jvmOptions);
    }

    /**
     * Plays the same number of ticks as {@link #run} on this thread, and times them instead of checking them. An
     * exception from the game is thrown to the caller.
     */
    public Costs measure() {
        return new CostMeter<>(source.get(), plan()).run(progress);
    }

    private CheckPlan plan() {
        if (replay.isPresent()) {
            return ReplayInputs.plan(replay.get(), source.get(), ticks.orElse(MAX_TICKS), players);
        }
        Settings settings = options.settings();
        int maxPlayers = settings.get(Settings.MAX_PLAYERS);
        return new CheckPlan(
                seed,
                ticks.orElse(DEFAULT_TICKS),
                Math.min(players, maxPlayers),
                settings.get(Settings.TICK_RATE),
                Math.max(maxPlayers, settings.get(Settings.MAX_SEATS)),
                options.parameters(),
                null);
    }

    private DeterminismCheck<S> with(Consumer<DeterminismCheck<S>> change) {
        DeterminismCheck<S> copy = new DeterminismCheck<>(source);
        copy.options = options;
        copy.seed = seed;
        copy.ticks = ticks;
        copy.replay = replay;
        copy.players = players;
        copy.drawing = drawing;
        copy.progress = progress;
        copy.extraJvms = extraJvms;
        copy.jvmOptions = jvmOptions;
        change.accept(copy);
        return copy;
    }

    private static int within(String what, int value, int most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException("A check can have 1 to " + most + " " + what + ", not " + value + ".");
        }
        return value;
    }
}
