package dev.tactus.internal.check;

import dev.tactus.game.Copyable;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateWriter;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.FieldReader;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.state.LayoutMismatchException;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.state.StoredState;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/** Steps, hashes, saves, loads and copies replicas for the check. Not thread-safe. */
final class ReplicaStates {
    private static final int MAX_STATE_BYTES = Integer.MAX_VALUE - 16;

    private final StateHasher hasher = new StateHasher();
    private final StateBytes bytes = new StateBytes(0, MAX_STATE_BYTES);

    private final StoredState stored = new StoredState(0, MAX_STATE_BYTES);

    static void step(Replica<?> replica, byte[] bundle) {
        replica.step(new UnsafeBuffer(bundle), BundleListener.NONE);
    }

    static Fields fields(Consumer<StateWriter> state) {
        Fields fields = new Fields();
        state.accept(fields);
        return fields;
    }

    /** The hash of all that is saved, whatever the game's own hash covers. */
    long digest(Replica<?> replica) {
        return digest(replica::save);
    }

    long digest(Consumer<StateWriter> state) {
        hasher.reset();
        state.accept(hasher);
        return hasher.hash();
    }

    /** Saves a state into a buffer that the next call reuses. */
    StateBytes save(Consumer<StateWriter> state) {
        bytes.reset(MAX_STATE_BYTES);
        state.accept(bytes);
        return bytes;
    }

    static void load(Simulation into, StateBytes saved, int version) {
        BinaryReader in = new BinaryReader(saved.array(), saved.size(), version);
        into.load(in);
        in.finish();
    }

    /** Makes one replica equal to another through a save and a load. */
    <S extends Simulation> void load(Replica<S> into, Replica<S> from, int version) {
        into.state().copyFrom(from.state());
        load(into.simulation(), save(from.simulation()::save), version);
    }

    /** As {@link #load(Replica, Replica, int)}, and throws if {@code load} reads fields that a save file would refuse it. */
    <S extends Simulation> void loadAsFromFile(Replica<S> into, Replica<S> from, int version) {
        into.state().copyFrom(from.state());
        stored.reset(MAX_STATE_BYTES);
        from.simulation().save(stored);
        FieldReader in = stored.reader(version, length -> false);
        try {
            into.simulation().load(in);
            in.finish();
        } catch (LayoutMismatchException e) {
            throw new IllegalStateException("load() does not read what save() wrote: " + e.difference(), e);
        }
    }

    /** Makes one replica of a {@link Copyable} game equal to another. */
    @SuppressWarnings("unchecked") // A Copyable names its own class.
    static <S extends Simulation> void copy(Replica<S> into, Replica<S> from) {
        into.state().copyFrom(from.state());
        ((Copyable<S>) into.simulation()).copyFrom(from.simulation());
    }
}
