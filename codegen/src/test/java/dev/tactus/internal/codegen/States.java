package dev.tactus.internal.codegen;

import dev.tactus.game.Simulation;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.Differences;
import dev.tactus.internal.state.FieldReader;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.state.StoredState;
import java.util.Arrays;
import java.util.List;

/** Takes a simulation through the engine's writers and readers. */
final class States {
    private static final int LIMIT = 1 << 28;

    private States() {}

    static long hash(Simulation simulation) {
        StateHasher hasher = new StateHasher();
        simulation.hash(hasher);
        return hasher.hash();
    }

    static byte[] snapshot(Simulation simulation) {
        StateBytes bytes = new StateBytes(0, LIMIT);
        simulation.save(bytes);
        return Arrays.copyOf(bytes.array(), bytes.size());
    }

    static <S extends Simulation> S load(byte[] snapshot, S into) {
        return read(new BinaryReader(snapshot, snapshot.length, 1), into);
    }

    static <S extends Simulation> S throughFile(Simulation from, S into) {
        StoredState file = new StoredState(0, LIMIT);
        from.save(file);
        return read(file.reader(1, length -> true), into);
    }

    static List<String> differences(Simulation here, Simulation server) {
        Fields own = new Fields();
        Fields theirs = new Fields();
        here.save(own);
        server.save(theirs);
        return new Differences(own, theirs).lines();
    }

    private static <S extends Simulation> S read(FieldReader in, S into) {
        into.load(in);
        in.finish();
        return into;
    }
}
