package dev.tactus.bench.micro;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import dev.tactus.internal.graph.StateCopier;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StateHasher;
import java.util.ArrayList;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Saves, hashes and copies 10,000 entities: by generated code, by hand and with Kryo. */
@State(Scope.Thread)
public class StateBenchmarks {
    private static final int LIMIT = 1 << 20;

    private final Army army = Army.of(10_000);
    private final Army copy = new Army();
    private final StateBytes bytes = new StateBytes(LIMIT, LIMIT);
    private final StateHasher hasher = new StateHasher();
    private final StateCopier copier = new StateCopier(1);
    private final Kryo kryo = new Kryo();
    private final Output kryoBytes = new Output(LIMIT);

    /** Sets Kryo up with registered classes, and with the references that cycles need. */
    public StateBenchmarks() {
        kryo.setReferences(true);
        kryo.register(Army.class);
        kryo.register(Army.Soldier.class);
        kryo.register(Army.Stance.class);
        kryo.register(ArrayList.class);
    }

    /** The generated save. */
    @Benchmark
    public int generatedSave() {
        bytes.reset(LIMIT);
        army.save(bytes);
        return bytes.size();
    }

    /** The hand-written save. */
    @Benchmark
    public int handSave() {
        bytes.reset(LIMIT);
        HandWrittenArmy.save(army, bytes);
        return bytes.size();
    }

    /** Kryo's save. */
    @Benchmark
    public int kryoSave() {
        kryoBytes.reset();
        kryo.writeObject(kryoBytes, army);
        return kryoBytes.position();
    }

    /** The generated hash. */
    @Benchmark
    public long generatedHash() {
        hasher.reset();
        army.hash(hasher);
        return hasher.hash();
    }

    /** The hand-written hash. */
    @Benchmark
    public long handHash() {
        hasher.reset();
        HandWrittenArmy.save(army, hasher);
        return hasher.hash();
    }

    /** The hash of Kryo's save. */
    @Benchmark
    public long kryoHash() {
        int size = kryoSave();
        hasher.reset();
        hasher.putBytes("army", kryoBytes.getBuffer(), 0, size);
        return hasher.hash();
    }

    /** The generated copy. */
    @Benchmark
    public Army generatedCopy() {
        copier.copy(army, copy);
        return copy;
    }

    /** The hand-written copy. */
    @Benchmark
    public Army handCopy() {
        HandWrittenArmy.copy(army, copy);
        return copy;
    }

    /** Kryo's copy. */
    @Benchmark
    public Army kryoCopy() {
        return kryo.copy(army);
    }

    /** The generated copy at its worst: every entity has another place than last time, as when the first one dies. */
    @Benchmark
    public Army generatedCopyShifted() {
        army.soldiers.add(army.soldiers.remove(0));
        return generatedCopy();
    }
}
