package dev.tactus.internal.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One walk after another over the entities of a state, to write or to copy them. Generated code takes a <em>run</em> of
 * entities of one class at a time. It holds this object's arrays in local variables meanwhile, which is most of its
 * speed. They stay good for the run even if they are replaced, since a number that is given out does not change.
 */
public abstract class GraphWalk {
    /** The number of null. */
    static final int NOBODY = 0;

    /** The number of the simulation itself. */
    static final int ROOT = 1;

    final ObjectNumbers entities = new ObjectNumbers();
    final ObjectNumbers containers = new ObjectNumbers();
    final ObjectStack stack = new ObjectStack();
    ClassShape[] shapes = new ClassShape[16];

    /** How many records are open. */
    int depth;

    /** For each field that refers to an entity, in the order of the walk, the number that it had in the last one. */
    private int[] hints = new int[16];

    private int hintCount;

    GraphWalk() {}

    /** The number after the run that begins at a number. */
    public final int endOfRun(int number) {
        ClassShape[] all = shapes;
        int known = entities.next();
        int end = number + 1;
        while (end < known && all[end] == all[number]) {
            end++;
        }
        return end;
    }

    /** The entities by number. */
    public final @Nullable Object[] entities() {
        return entities.array();
    }

    /** The number below which {@link #entities} is settled. */
    public final int known() {
        return entities.next();
    }

    /** Takes so many of the {@link #hints} for a run, and returns the index of the first. */
    public final int claimHints(int count) {
        hintCount += count;
        if (hintCount > hints.length) {
            hints = Arrays.copyOf(hints, 2 * hintCount);
        }
        return hintCount - count;
    }

    /** The hints, after {@link #claimHints}. */
    public final int[] hints() {
        return hints;
    }

    /**
     * Whether a hint is an entity's number. The generated code makes the slow call if not, since the JIT would not
     * inline a method that has both.
     */
    public final boolean isNumberOf(@Nullable Object entity, int hint, @Nullable Object[] settled, int known) {
        return hint < known && settled[hint] == entity;
    }

    /** The code of a field's entity where its hint was wrong. It corrects the hint at that index. */
    public final int resolve(@Nullable Object entity, ReferenceType type, int index) {
        int code = codeOf(entity, type);
        hints[index] = Math.max(code, NOBODY);
        return code;
    }

    /** The entity's number, which it gets now if it has none. A writer has a negative code for that case. */
    abstract int codeOf(@Nullable Object entity, ReferenceType type);

    final void begin() {
        depth = 0;
        hintCount = 0;
        stack.popTo(0);
        entities.begin();
        containers.begin();
    }

    final void end() {
        entities.end();
        containers.end();
    }
}
