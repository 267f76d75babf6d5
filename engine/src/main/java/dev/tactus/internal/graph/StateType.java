package dev.tactus.internal.graph;

import org.jspecify.annotations.Nullable;

/** How to save, load and copy a field or an element that is not primitive. Each value takes a byte at least. */
public interface StateType {
    /** Writes a value. */
    void save(GraphWriter graph, String name, @Nullable Object value);

    /** Reads the field that the reader has just found. */
    @Nullable
    Object load(GraphReader in);

    /** What the copy of a state holds in place of a value. */
    default @Nullable Object copy(GraphCopier copier, @Nullable Object value) {
        return value;
    }

    /** The value of a record's component that an old save lacks. */
    default @Nullable Object blank() {
        return null;
    }
}
