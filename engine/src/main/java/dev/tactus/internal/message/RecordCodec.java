package dev.tactus.internal.message;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A record: its components in order, or one zero if it has none. */
final class RecordCodec implements ValueCodec {
    private static final int RANDOM_TRIES = 8;

    private record Component(Field field, ValueCodec codec) {}

    private final List<Component> components = new ArrayList<>();
    private final Class<?> type;
    private final Constructor<?> canonical;
    private final @Nullable Constructor<?> withDefaults;

    /** A codec that still needs its components, which may refer back to it. */
    RecordCodec(Class<?> type) throws NoSuchMethodException {
        this.type = type;
        canonical = opened(type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new)));
        withDefaults = Arrays.stream(type.getDeclaredConstructors())
                .filter(constructor -> constructor.getParameterCount() == 0)
                .findAny()
                .map(this::opened)
                .orElse(null);
    }

    void add(String name, ValueCodec codec) throws NoSuchFieldException {
        components.add(new Component(opened(type.getDeclaredField(name)), codec));
    }

    @Override
    public void write(MessageOutput out, Object value, int depth) {
        if (components.isEmpty() && depth > 0) {
            out.putNumber(0);
        }
        for (Component component : components) {
            try {
                component.codec.writeChecked(out, get(component, value), ValueCodec.deeper(depth));
            } catch (ComponentException e) {
                throw e;
            } catch (IllegalArgumentException e) {
                throw new ComponentException(type.getSimpleName() + "." + component.field.getName(), e);
            }
        }
    }

    @Override
    public Object read(MessageInput in, int depth) {
        if (components.isEmpty() && depth > 0) {
            in.getNumber(0, 0);
        }
        @Nullable Object[] values = new Object[components.size()];
        for (int i = 0; i < values.length; i++) {
            Component component = components.get(i);
            values[i] = depth == 0 && in.hasEndedEarly()
                    ? defaultOf(component, depth)
                    : component.codec.read(in, ValueCodec.deeper(depth));
        }
        return construct(canonical, values);
    }

    /** Tries a few times, or a record with strict checks would come up far less often than its siblings. */
    @Override
    public Object random(RandomGenerator random, int depth) {
        for (int tries = 1; ; tries++) {
            @Nullable Object[] values = new Object[components.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = components.get(i).codec.random(random, ValueCodec.deeper(depth));
            }
            try {
                return construct(canonical, values);
            } catch (IllegalArgumentException e) {
                if (tries == RANDOM_TRIES) {
                    throw e;
                }
            }
        }
    }

    @Override
    public Object blank(int depth) {
        return withDefaults != null
                ? construct(withDefaults, new Object[0])
                : construct(
                        canonical,
                        components.stream()
                                .map(component -> defaultOf(component, depth))
                                .toArray());
    }

    private @Nullable Object defaultOf(Component component, int depth) {
        return withDefaults != null ? get(component, blank(depth)) : component.codec.blank(ValueCodec.deeper(depth));
    }

    private static @Nullable Object get(Component component, Object from) {
        try {
            return component.field.get(from);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private Object construct(Constructor<?> constructor, @Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof VirtualMachineError error) {
                throw error;
            }
            throw new IllegalArgumentException(
                    "the constructor of " + type.getSimpleName() + " refuses it (" + e.getCause() + ")", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private <T extends AccessibleObject> T opened(T member) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException("Tactus cannot reach " + type.getName() + ". Add \"opens "
                    + type.getPackageName() + ";\" to its module-info.java");
        }
        return member;
    }

    /** Names the innermost component that cannot be written. */
    private static final class ComponentException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        ComponentException(String component, IllegalArgumentException cause) {
            super("Cannot send " + component + ": " + cause.getMessage(), cause);
        }
    }
}
