package dev.tactus.internal.graph;

import dev.tactus.internal.state.BinaryWriter;
import dev.tactus.internal.state.LayoutMismatchException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** The fields of a class of entities, with those that it inherits. */
public abstract class ClassShape extends Shape {
    final int fieldCount;
    final boolean hasAfterLoad;

    /** Whether nothing but its constructor resets its transient fields, so that a copy must not reuse an entity. */
    final boolean isMadeAnew;

    /** The shape of a class that has so many fields in the state, and so many besides that are constants. */
    protected ClassShape(Class<?> type, int fieldCount, int constants, boolean hasAfterLoad) {
        super(type, fieldCount + constants);
        this.fieldCount = fieldCount;
        this.hasAfterLoad = hasAfterLoad;
        isMadeAnew = !hasAfterLoad
                && Members.instanceFields(type).anyMatch(field -> Modifier.isTransient(field.getModifiers()));
    }

    /**
     * As {@link #save}, for a snapshot or a hash, where speed counts. It writes the {@linkplain GraphWalk run} that
     * begins at a number. With the loop in generated code, the JIT compiles it for one class.
     *
     * @return the number of the first entity that is left
     */
    public abstract int saveRun(int number, BinaryWriter out, GraphWriter graph);

    /** Reads the fields of an entity. */
    public abstract void load(Object object, GraphReader in);

    /** As {@link #saveRun}, but sets each field of an entity's copy. */
    public abstract int copyRun(int number, GraphCopier copier);

    /** Calls the entity's {@link dev.tactus.game.AfterLoad} methods. */
    public void afterLoad(Object object) {}

    /** An entity whose fields are about to be set. No constructor runs unless there is one without parameters. */
    final Object create() {
        return plainConstructor == null ? UnsafeApi.allocateInstance(type) : construct(plainConstructor);
    }

    /** For a field that an old save lacks, where no constructor has run: sets it as one would, given zeros. */
    protected final void setDefault(Object object, String name) {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        Arrays.sort(
                constructors,
                Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount)
                        .thenComparing(Constructor::toString));
        Exception failure = null;
        for (Constructor<?> constructor : constructors) {
            try {
                Object[] zeros = Arrays.stream(constructor.getParameterTypes())
                        .map(ClassShape::zeroOf)
                        .toArray();
                Field field = Members.field(type, name);
                field.set(object, field.get(Members.opened(constructor).newInstance(zeros)));
                return;
            } catch (ReflectiveOperationException e) {
                failure = e;
            }
        }
        LayoutMismatchException refusal = new LayoutMismatchException(
                "it lacks " + label + "." + name + ", and the constructors of " + label + " throw when given zeros",
                "Add a constructor without parameters, which may be private, to give the field its default");
        refusal.initCause(failure);
        throw refusal;
    }

    private static @Nullable Object zeroOf(Class<?> type) {
        return type == String.class ? "" : Array.get(Array.newInstance(type, 1), 0);
    }
}
