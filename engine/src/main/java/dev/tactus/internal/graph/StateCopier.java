package dev.tactus.internal.graph;

import dev.tactus.game.Copyable;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.StateBytes;
import org.jspecify.annotations.Nullable;

/** Makes one simulation equal to another, in the fastest way that the game has. It is best used for one target. */
public final class StateCopier {
    private static final int MAX_STATE_BYTES = Integer.MAX_VALUE - 16;

    /** A game with a save or a load of its own has state that generated code does not know. */
    private static final ClassValue<Boolean> IS_ALL_GENERATED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return GeneratedState.isDefault(type, "save", StateWriter.class)
                    && GeneratedState.isDefault(type, "load", StateReader.class);
        }
    };

    private final StateBytes saved = new StateBytes(0, MAX_STATE_BYTES);
    private final BinaryReader reader;
    private @Nullable GraphCopier graph;

    /** A copier for a version of a game. */
    public StateCopier(int version) {
        reader = new BinaryReader(saved.array(), 0, version);
    }

    /** Whether a simulation is copied otherwise than by a save and a load. */
    public static boolean isDirect(Simulation simulation) {
        return simulation instanceof Copyable<?> || IS_ALL_GENERATED.get(simulation.getClass());
    }

    /** Makes {@code to} equal to {@code from}. */
    @SuppressWarnings("unchecked") // A Copyable names its own class.
    public <S extends Simulation> void copy(S from, S to) {
        if (to instanceof Copyable<?> copyable) {
            ((Copyable<S>) copyable).copyFrom(from);
        } else if (isDirect(to)) {
            if (graph == null || graph.target != to) {
                graph = new GraphCopier(to, GeneratedState.shapeOf(to));
            }
            graph.copyFrom(from);
        } else {
            saved.reset(MAX_STATE_BYTES);
            from.save(saved);
            reader.reset(saved);
            to.load(reader);
            reader.finish();
        }
    }
}
