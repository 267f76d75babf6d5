package dev.tactus.internal.message;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * An array or a list: its size, and then its elements. A list that is read cannot be changed.
 *
 * @param type the array's class, or {@code List}
 */
record SequenceCodec(Class<?> type, ValueCodec element) implements ValueCodec {
    @Override
    public void write(MessageOutput out, Object value, int depth) {
        Object array = value instanceof List<?> list ? list.toArray() : value;
        int size = Array.getLength(array);
        out.putNumber(size);
        for (int i = 0; i < size; i++) {
            element.writeChecked(out, Array.get(array, i), depth);
        }
    }

    @Override
    public Object read(MessageInput in, int depth) {
        return fill(in.getCount(), () -> element.read(in, depth));
    }

    @Override
    public Object random(RandomGenerator random, int depth) {
        int size = depth >= RANDOM_DEPTH ? 0 : random.nextInt(random.nextInt(8) == 0 ? 17 : 5);
        return fill(size, () -> element.random(random, depth + 1));
    }

    @Override
    public Object blank(int depth) {
        return fill(0, () -> element.blank(depth));
    }

    private Object fill(int size, Supplier<@Nullable Object> next) {
        Object array = Array.newInstance(type.isArray() ? type.getComponentType() : Object.class, size);
        for (int i = 0; i < size; i++) {
            Array.set(array, i, next.get());
        }
        return type.isArray() ? array : Arrays.stream((Object[]) array).toList();
    }
}
