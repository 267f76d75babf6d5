package dev.tactus.internal.replica;

import dev.tactus.game.Dice;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.FieldReader;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.MatchTerms;
import java.util.List;
import org.agrona.DirectBuffer;

/**
 * A game's simulation together with the engine's state. Server and clients step theirs with the same code. Bad bytes
 * throw {@link MalformedException}; any other exception is the game's.
 *
 * @param <S> the game's state
 */
public final class Replica<S extends Simulation> {
    private record MatchSetup(long seed, DirectBuffer parameters, int maxSeats, Dice random) implements Setup {}

    private final StateHasher hasher = new StateHasher();
    private final S simulation;
    private final EngineState state;
    private final TickView tick;
    private final BundleReader reader;
    private int hashInterval;
    private boolean stepped;

    /** The match as it begins, after {@code firstTick}. */
    public Replica(Game<S> game, MatchTerms terms, long firstTick) {
        SplitMix random = new SplitMix(terms.seed());
        random.unlocked = true;
        simulation = game.create(new MatchSetup(terms.seed(), terms.parameters(), terms.maxSeats(), random));
        random.unlocked = false;
        hashInterval = terms.hashInterval();
        state = new EngineState(terms, firstTick);
        tick = new TickView(state);
        reader = new BundleReader(state, tick);
    }

    /** The match as {@link #save} wrote it. */
    public static <S extends Simulation> Replica<S> load(Game<S> game, MatchTerms terms, byte[] saved) {
        return load(game, terms, new BinaryReader(saved, saved.length, game.version()));
    }

    /** The match that a reader gives, which an earlier version of the game may have saved. */
    public static <S extends Simulation> Replica<S> load(Game<S> game, MatchTerms terms, FieldReader in) {
        Replica<S> replica = new Replica<>(game, terms, 0);
        try {
            replica.state.load(in);
        } catch (IllegalStateException e) {
            throw new MalformedException("a snapshot that is cut short");
        }
        replica.simulation.load(in);
        in.finish();
        return replica;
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
}
