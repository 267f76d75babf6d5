package dev.tactus.internal.graph;

import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link GraphReader} gets its values: in order from a snapshot, or by name from a file. Each {@code get} and
 * {@code enter} applies to the field that was last found.
 */
interface FieldSource {
    /** How many bytes of values there are at most. */
    int size();

    boolean find(String name);

    void enterEntity(int number);

    void enter();

    /** Enters a container, and returns its number, or -1 if it is null. */
    int enterContainer();

    /** The size of the container that was just entered for the first time. */
    int containerSize();

    void leave();

    boolean getBoolean();

    int getInt(int min, int max);

    long getLong();

    float getFloat();

    double getDouble();

    String getString();

    void getArray(Object into, int length);

    /** The code of a choice. */
    int getChoice();

    /** The number of an entity, or -1 for null. */
    int getReference();

    /** The code of the class of the entity that was just referred to for the first time. */
    int classCode();

    /** The name of the alternative or class that was just read. Only a file has it, and there it overrules the code. */
    @Nullable
    String label();

    /** Whether an array that was saved with a length may be given a greater one. */
    boolean mayGrow(int length);

    /** The exception for a field of which a sentence says what it does wrong. */
    IllegalStateException refusal(String fault);

    IllegalStateException unknownAlternative();

    default void require(String name) {
        if (!find(name)) {
            throw refusal("was saved as another type");
        }
    }

    /** The one of several classes that was just read. */
    default <T> T choose(T[] alternatives, int code, Function<T, Class<?>> typeOf, ToIntFunction<T> codeOf) {
        String label = label();
        for (T each : alternatives) {
            if (label == null
                    ? codeOf.applyAsInt(each) == code
                    : typeOf.apply(each).getSimpleName().equals(label)) {
                return each;
            }
        }
        for (T each : alternatives) {
            if (label != null && Shape.wasNamed(typeOf.apply(each), label)) {
                return each;
            }
        }
        throw unknownAlternative();
    }
}
