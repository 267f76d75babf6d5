package dev.tactus.internal.check;

import dev.tactus.game.Simulation;
import dev.tactus.game.StateWriter;
import dev.tactus.internal.graph.StateCopier;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.FieldReader;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.state.LayoutMismatchException;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.state.StoredState;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/** Steps, hashes, saves, loads and copies replicas for the check. Not thread-safe. */
final class ReplicaStates {
    private static final int MAX_STATE_BYTES = Integer.MAX_VALUE - 16;

    private final Map<Replica<?>, StateCopier> copiers = new WeakHashMap<>();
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

    /** Makes one replica equal to another by a save and a load, and throws if a save file would refuse that {@code load}. */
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

    /** Makes one replica equal to another as a rollback does, which may reuse the objects of its last copy. */
    <S extends Simulation> void copy(Replica<S> into, Replica<S> from, int version) {
        into.state().copyFrom(from.state());
        copiers.computeIfAbsent(into, target -> new StateCopier(version)).copy(from.simulation(), into.simulation());
    }
}
