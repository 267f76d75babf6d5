package dev.tactus.internal.graph;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.LangUtil;
import org.agrona.UnsafeApi;

/**
 * Reaches what generated code may not name: private and final fields, and classes that are hidden from its package. A
 * handle's type has {@code Object} for each reference. Held in a constant, it compiles to a plain access.
 */
public final class Members {
    private interface Finder<T> {
        T find() throws ReflectiveOperationException;
    }

    private Members() {}

    /** The class with a binary name, as another class sees it. */
    public static Class<?> type(Class<?> from, String name) {
        return find(() -> Class.forName(name, false, from.getClassLoader()));
    }

    /** Reads a field of the class that declares it. */
    public static MethodHandle getter(Class<?> type, String name) {
        return erased(() -> MethodHandles.lookup().unreflectGetter(field(type, name)));
    }

    /** Writes a field, even a final one. */
    public static MethodHandle setter(Class<?> type, String name) {
        return erased(() -> MethodHandles.lookup().unreflectSetter(field(type, name)));
    }

    /** Calls a method without parameters, and drops its result. */
    public static MethodHandle method(Class<?> owner, String name) {
        return erased(() ->
                MethodHandles.dropReturn(MethodHandles.lookup().unreflect(opened(owner.getDeclaredMethod(name)))));
    }

    /**
     * Makes a record from its components, without its constructor. That has had its say, and a second run could change
     * a value, or look into an entity or a collection that has not been filled yet.
     */
    public static MethodHandle recordMaker(Class<?> type) {
        return erased(() -> {
            RecordComponent[] components = type.getRecordComponents();
            MethodHandle fill = MethodHandles.dropArguments(
                    MethodHandles.identity(Object.class),
                    1,
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            MethodType store = fill.type().changeReturnType(void.class);
            for (int i = 0; i < components.length; i++) {
                MethodHandle setter = componentSetter(field(type, components[i].getName()));
                fill = MethodHandles.foldArguments(fill, MethodHandles.permuteArguments(setter, store, 0, i + 1));
            }
            MethodHandle allocate = MethodHandles.lookup()
                    .findStatic(UnsafeApi.class, "allocateInstance", MethodType.methodType(Object.class, Class.class));
            return MethodHandles.foldArguments(fill, allocate.bindTo(type));
        });
    }

    /** Reflection cannot set a record's field. The handle has the field's own type, so no other value gets in. */
    private static MethodHandle componentSetter(Field field) throws ReflectiveOperationException {
        Class<?> held = field.getType();
        String kind = held.isPrimitive() ? held.getName() : "reference";
        MethodHandle put = MethodHandles.lookup()
                .findStatic(
                        UnsafeApi.class,
                        "put" + Character.toUpperCase(kind.charAt(0)) + kind.substring(1),
                        MethodType.methodType(void.class, Object.class, long.class, held)
                                .erase());
        return MethodHandles.insertArguments(put, 1, UnsafeApi.objectFieldOffset(field))
                .asType(MethodType.methodType(void.class, Object.class, held));
    }

    /** Throws what the game's code threw, as it is. */
    public static IllegalStateException rethrow(Throwable thrown) {
        LangUtil.rethrowUnchecked(thrown);
        return new IllegalStateException(thrown);
    }

    /** The fields that the sources of a class and its superclasses give each object. */
    static Stream<Field> instanceFields(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
                .filter(field -> !field.isSynthetic() && !Modifier.isStatic(field.getModifiers()));
    }

    /** Where a field lies in its object. This needs no access to its module. */
    static long offsetOf(Class<?> owner, String name) {
        return UnsafeApi.objectFieldOffset(find(() -> owner.getDeclaredField(name)));
    }

    static Field field(Class<?> type, String name) throws NoSuchFieldException {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    return opened(field);
                }
            }
        }
        throw new NoSuchFieldException(type.getName() + "." + name);
    }

    static <T extends AccessibleObject & Member> T opened(T member) {
        if (!member.trySetAccessible()) {
            Class<?> owner = member.getDeclaringClass();
            throw new IllegalStateException("Tactus cannot reach " + owner.getName() + ". Add \"opens "
                    + owner.getPackageName() + ";\" to its module-info.java");
        }
        return member;
    }

    private static MethodHandle erased(Finder<MethodHandle> finder) {
        MethodHandle handle = find(finder);
        return handle.asType(handle.type().erase());
    }

    private static <T> T find(Finder<T> finder) {
        try {
            return finder.find();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The generated state is out of date. Build the game afresh: " + e, e);
        }
    }
}
