package dev.tactus.internal.graph;

import org.jspecify.annotations.Nullable;

/** The components of a record. */
public abstract class RecordShape extends Shape {
    /** The shape of a record that has so many components. */
    protected RecordShape(Class<?> type, int components) {
        super(type, components);
    }

    /** Reads a record. */
    public abstract Object load(GraphReader in);

    /** The record as the copy of a state holds it. One with nothing in it that can change is shared. */
    public Object copy(Object source, GraphCopier copier) {
        return source;
    }

    /** For a component that an old save lacks: what the constructor without parameters gives it, if there is one. */
    protected final @Nullable Object defaultOf(String name, @Nullable Object otherwise) {
        try {
            return plainConstructor == null
                    ? otherwise
                    : Members.field(type, name).get(construct(plainConstructor));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
