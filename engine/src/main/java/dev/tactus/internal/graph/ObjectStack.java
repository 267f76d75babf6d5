package dev.tactus.internal.graph;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Holds the contents of collections while they are walked, in place of the iterators that would be allocated. */
final class ObjectStack implements BiConsumer<Object, Object> {
    private @Nullable Object[] items = new Object[16];
    private Object[] scratch = new Object[16];
    private int size;

    int size() {
        return size;
    }

    @Nullable
    Object get(int index) {
        return items[index];
    }

    void set(int index, @Nullable Object item) {
        items[index] = item;
    }

    void push(@Nullable Object item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    void pushAll(Collection<?> collection) {
        int count = collection.size();
        if (count > scratch.length) {
            scratch = new Object[2 * count];
        }
        scratch = collection.toArray(scratch);
        for (int i = 0; i < count; i++) {
            push(scratch[i]);
        }
        Arrays.fill(scratch, 0, count, null);
    }

    /** Pushes an entry of a map. */
    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        push(key);
        push(value);
    }

    void popTo(int newSize) {
        Arrays.fill(items, newSize, size, null);
        size = newSize;
    }
}
