package dev.tactus.internal.graph;

import org.jspecify.annotations.Nullable;

/**
 * An array or a collection: its size, and then its contents. One that several fields share is saved once, and is shared
 * again after a load or a copy. Neither writes into a container that the game made, which could be a constant.
 */
public abstract class ContainerType implements StateType {
    /** The class of the containers that a load makes. */
    final Class<?> kind;

    /** The least bytes of one element. */
    final int width;

    ContainerType(Class<?> kind, int width) {
        this.kind = kind;
        this.width = width;
    }

    abstract int sizeOf(Object container);

    abstract Object create(int size);

    /** Whether a container that {@link #create} made can be filled with so many elements. */
    boolean fits(Object container, int size) {
        return true;
    }

    abstract void saveContents(GraphWriter graph, Object container);

    abstract void loadContents(GraphReader in, Object container, int size);

    abstract void copyContents(GraphCopier copier, Object source, Object target);

    @Override
    public final void save(GraphWriter graph, String name, @Nullable Object value) {
        graph.putContainer(name, value, this);
    }

    @Override
    public final @Nullable Object load(GraphReader in) {
        return in.getContainer(this);
    }

    @Override
    public final @Nullable Object copy(GraphCopier copier, @Nullable Object value) {
        return value == null ? null : copier.container(value, this);
    }

    @Override
    public final Object blank() {
        return create(0);
    }

    /** Throws unless a container that was first met as another type can be shared with this one. */
    final void checkShared(ContainerType first) {
        if (!kind.isAssignableFrom(first.kind)) {
            throw new IllegalStateException("The state holds one container both as " + first.kind.getSimpleName()
                    + " and as " + kind.getSimpleName() + ". Declare the fields that share it with the same type");
        }
    }
}
