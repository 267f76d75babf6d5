package dev.tactus.internal.graph;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.agrona.LangUtil;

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

    /** Reads a field of a class or of its superclasses. */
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

    /** Calls a record's canonical constructor. */
    public static MethodHandle constructor(Class<?> type) {
        Class<?>[] parameters = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        return erased(
                () -> MethodHandles.lookup().unreflectConstructor(opened(type.getDeclaredConstructor(parameters))));
    }

    /** Throws what the game's code threw, as it is. */
    public static IllegalStateException rethrow(Throwable thrown) {
        LangUtil.rethrowUnchecked(thrown);
        return new IllegalStateException(thrown);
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
