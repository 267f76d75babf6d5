package dev.tactus.internal.graph;

import dev.tactus.internal.state.LayoutToken;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array, of primitives or of objects. */
public final class ArrayType extends ContainerType {
    private final @Nullable StateType element;

    /** Arrays of a class such as {@code int[]}. */
    public ArrayType(Class<?> type) {
        super(type, LayoutToken.ofArray(type).width);
        element = null;
    }

    /** Arrays of a class such as {@code Unit[]}. */
    public ArrayType(Class<?> type, StateType element) {
        super(type, 1);
        this.element = element;
    }

    @Override
    int sizeOf(Object container) {
        return Array.getLength(container);
    }

    @Override
    Object create(int size) {
        return Array.newInstance(kind.getComponentType(), size);
    }

    @Override
    boolean fits(Object container, int size) {
        return sizeOf(container) == size;
    }

    @Override
    void saveContents(GraphWriter graph, Object container) {
        if (element == null) {
            graph.out.putArray("", container, 0, sizeOf(container));
            return;
        }
        Object[] items = (Object[]) container;
        for (int i = 0; i < items.length; i++) {
            graph.putElement(i, "", items[i], element);
        }
    }

    @Override
    void loadContents(GraphReader in, Object container, int size) {
        if (element == null) {
            in.source.require("");
            in.source.getArray(container, size);
            return;
        }
        for (int i = 0; i < size; i++) {
            Array.set(container, i, in.getElement("", element));
        }
    }

    @Override
    void copyContents(GraphCopier copier, Object source, Object target) {
        if (element == null) {
            System.arraycopy(source, 0, target, 0, sizeOf(source));
            return;
        }
        Object[] from = (Object[]) source;
        @Nullable Object[] to = (Object[]) target;
        for (int i = 0; i < from.length; i++) {
            Object copy = copier.element(from[i], element);
            if (to[i] != copy) {
                to[i] = copy;
            }
        }
    }
}
