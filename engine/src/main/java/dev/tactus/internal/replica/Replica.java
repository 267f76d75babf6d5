package dev.tactus.internal.replica;

import dev.tactus.game.Dice;
import dev.tactus.game.Game;
import dev.tactus.game.Inexact;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.graph.GeneratedState;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.FieldReader;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.MatchTerms;
import java.util.List;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A game's simulation together with the engine's state. Server and clients step theirs with the same code. Bad bytes
 * throw {@link MalformedException}; any other exception is the game's.
 *
 * <p>The replica of an {@link Inexact} game keeps a {@link Checkpoint}, which goes into snapshots and files beside the
 * state. So such a game too can be saved after any tick, and only the peer that loads it has more to do.
 *
 * @param <S> the game's state
 */
public final class Replica<S extends Simulation> {
    private record MatchSetup(long seed, DirectBuffer parameters, int maxSeats, Dice random) implements Setup {}

    /** What {@link #checkpoint} returns for a game that loads exactly. */
    private static final byte[] NO_CHECKPOINT = {};

    private final StateHasher hasher = new StateHasher();
    private final S simulation;
    private final EngineState state;
    private final TickView tick;
    private final BundleReader reader;
    private final @Nullable Checkpoint checkpoint;
    private int hashInterval;
    private boolean stepped;

    /** The match as it begins, after {@code firstTick}. */
    public Replica(Game<S> game, MatchTerms terms, long firstTick) {
        this(game, terms, firstTick, true);
        reload();
    }

    private Replica(Game<S> game, MatchTerms terms, long firstTick, boolean reloads) {
        SplitMix random = new SplitMix(terms.seed());
        random.unlocked = true;
        simulation = game.create(new MatchSetup(terms.seed(), terms.parameters(), terms.maxSeats(), random));
        random.unlocked = false;
        GeneratedState.check(simulation);
        hashInterval = terms.hashInterval();
        state = new EngineState(terms, firstTick);
        tick = new TickView(state);
        reader = new BundleReader(state, tick);
        checkpoint = reloads && simulation instanceof Inexact inexact ? new Checkpoint(inexact, game.version()) : null;
    }

    /** A replica for states that are copied into it and soon replaced, as in a prediction. It never reloads. */
    public static <S extends Simulation> Replica<S> scratch(Game<S> game, MatchTerms terms) {
        return new Replica<>(game, terms, 0, false);
    }

    /** The match as {@link #saveSnapshot} wrote it. */
    public static <S extends Simulation> Replica<S> load(Game<S> game, MatchTerms terms, byte[] snapshot) {
        BinaryReader in = new BinaryReader(snapshot, snapshot.length, game.version());
        Replica<S> replica = read(game, terms, in);
        byte[] checkpoint = NO_CHECKPOINT;
        if (!replica.loadsExactly()) {
            int length = in.getInt("checkpointLength");
            MalformedException.require(length > 0 && length < snapshot.length, "a checkpoint of impossible size");
            checkpoint = new byte[length];
            in.getBytes("checkpoint", checkpoint, 0, length);
        }
        in.finish();
        return replica.withHiddenState(game, terms, checkpoint);
    }

    /** The match that a reader gives, which an earlier version of the game may have saved. */
    public static <S extends Simulation> Replica<S> load(Game<S> game, MatchTerms terms, FieldReader in) {
        return load(game, terms, in, NO_CHECKPOINT);
    }

    /** As {@link #load(Game, MatchTerms, FieldReader)}, with the {@link #checkpoint} that was stored beside it. */
    public static <S extends Simulation> Replica<S> load(
            Game<S> game, MatchTerms terms, FieldReader in, byte[] checkpoint) {
        Replica<S> replica = read(game, terms, in);
        in.finish();
        return replica.withHiddenState(game, terms, checkpoint);
    }

    /** What an {@link Inexact} game makes of a {@link #checkpoint} alone, whether or not that is the right state. */
    public static <S extends Simulation> Replica<S> rebuild(Game<S> game, MatchTerms terms, byte[] checkpoint) {
        return rebuild(game, terms, Checkpoint.decode(checkpoint));
    }

    /** The game's state. */
    public S simulation() {
        return simulation;
    }

    /** The engine's state. */
    public EngineState state() {
        return state;
    }

    /** The last tick, valid as long as its bundle's bytes are. */
    public Tick tick() {
        return tick;
    }

    /** What the last tick emitted. */
    public List<Object> effects() {
        return tick.effects;
    }

    /** Whether one of those effects was emitted at once, and so may be announced from a prediction. */
    public boolean isAtOnce(int effect) {
        return tick.atOnce.get(effect);
    }

    /** Whether the game has asked the last tick when an event happened. */
    public boolean hasReadTimes() {
        return tick.timesRead;
    }

    /**
     * A digest of the last bundle, to compare it with another bundle for the same tick. Payloads are left out: a
     * player's inputs come in order, so the same events carry the same bytes.
     */
    public long bundleDigest(boolean withTimes) {
        return withTimes ? reader.eventDigest + Long.rotateLeft(reader.ageDigest, 31) : reader.eventDigest;
    }

    /** Steps one bundle, and returns whether the game saw it, which it does up to the tick that ends the match. */
    public boolean step(DirectBuffer bundle, BundleListener listener) {
        stepped = !state.isFinished();
        if (stepped && checkpoint != null) {
            // Before the step and not after the last, so that nobody is shown a state that has only been loaded.
            if (checkpoint.isFull()) {
                reload();
            }
            checkpoint.add(bundle);
        }
        reader.read(bundle, listener);
        if (stepped) {
            state.random.unlocked = true;
            try {
                simulation.step(tick);
            } finally {
                state.random.unlocked = false;
            }
        }
        return stepped;
    }

    /** Sets the hash interval, which is no part of the state. */
    public void checkEvery(int ticks) {
        hashInterval = ticks;
    }

    /** Whether peers compare their hashes of the last tick: every so many ticks of the game, and on its last. */
    public boolean isChecked() {
        return stepped && (state.isFinished() || state.tick() % hashInterval == 0);
    }

    /** The hash of the whole state. */
    public long hash() {
        hasher.reset();
        state.save(hasher);
        simulation.hash(hasher);
        return hasher.hash();
    }

    /** Writes the whole state. */
    public void save(StateWriter out) {
        state.save(out);
        simulation.save(out);
    }

    /** Writes the whole state, and then the checkpoint if there is one. */
    public void saveSnapshot(StateWriter out) {
        save(out);
        if (checkpoint != null) {
            byte[] bytes = checkpoint();
            out.putInt("checkpointLength", bytes.length);
            out.putBytes("checkpoint", bytes, 0, bytes.length);
        }
    }

    /** Whether a save and a load give the very state. If not, the game is {@link Inexact}. */
    public boolean loadsExactly() {
        return !(simulation instanceof Inexact);
    }

    /** What a loader needs beside the saved state to get its hidden part too. Empty for a game that loads exactly. */
    public byte[] checkpoint() {
        return checkpoint == null ? NO_CHECKPOINT : checkpoint.encode(gameDigest());
    }

    /** Whether the last step began with a reload. */
    public boolean hasJustReloaded() {
        return checkpoint != null && checkpoint.ticks() == 1;
    }

    /**
     * Has an {@link Inexact} game load its own save. Call it after changing the engine's state other than by a bundle,
     * before any other peer has the state.
     */
    public void reload() {
        if (checkpoint != null) {
            checkpoint.reload(state, simulation);
        }
    }

    private static <S extends Simulation> Replica<S> read(Game<S> game, MatchTerms terms, FieldReader in) {
        Replica<S> replica = new Replica<>(game, terms, 0, true);
        try {
            replica.state.load(in);
        } catch (IllegalStateException e) {
            throw new MalformedException("a snapshot that is cut short");
        }
        replica.simulation.load(in);
        return replica;
    }

    private static <S extends Simulation> Replica<S> rebuild(Game<S> game, MatchTerms terms, Checkpoint.Decoded from) {
        Replica<S> replica = new Replica<>(game, terms, 0, true);
        replica.state.load(new BinaryReader(from.engine(), from.engine().length, game.version()));
        Objects.requireNonNull(replica.checkpoint).adopt(from, replica.simulation);
        from.bundles().forEach(bundle -> replica.step(new UnsafeBuffer(bundle), BundleListener.NONE));
        replica.stepped = false;
        return replica;
    }

    /**
     * The replica to go on with, once this one has read a saved state. A checkpoint counts only if it leads to that
     * state, which it does not after a change of the rules. The saved fields are then all that there is to go on from.
     */
    private Replica<S> withHiddenState(Game<S> game, MatchTerms terms, byte[] stored) {
        if (checkpoint != null && stored.length > 0) {
            Checkpoint.Decoded decoded = Checkpoint.decode(stored);
            try {
                Replica<S> rebuilt = rebuild(game, terms, decoded);
                if (rebuilt.gameDigest() == decoded.digest()) {
                    rebuilt.state.copyFrom(state);
                    return rebuilt;
                }
            } catch (RuntimeException otherRules) {
                // The rules that made the checkpoint stepped these ticks without throwing.
            }
        }
        reload();
        return this;
    }

    /** The hash of all that the game saves, whatever its own hash covers. */
    private long gameDigest() {
        hasher.reset();
        simulation.save(hasher);
        return hasher.hash();
    }
}
