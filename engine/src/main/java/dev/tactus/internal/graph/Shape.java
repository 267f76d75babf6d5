package dev.tactus.internal.graph;

import dev.tactus.game.RenamedFrom;
import dev.tactus.internal.state.FieldWriter;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of one of the game's classes or records. */
public abstract class Shape {
    final Class<?> type;
    final String label;

    /** Stands for the type in a snapshot. It follows from the name, so every build of a game gives the same. */
    final int code;

    final @Nullable Constructor<?> plainConstructor;

    /** How many fields the processor saw that are neither static nor transient. */
    private final int fieldsSeen;

    Shape(Class<?> type, int fieldsSeen) {
        this.fieldsSeen = fieldsSeen;
        this.type = type;
        label = type.getSimpleName();
        code = codeOf(label);
        plainConstructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(constructor -> constructor.getParameterCount() == 0)
                .findAny()
                .map(Members::opened)
                .orElse(null);
    }

    /** Writes the fields of an object of this type. */
    public abstract void save(Object object, FieldWriter out, GraphWriter graph);

    /** A build may compile a class again without its simulation, and a jar may change. A new field would be lost. */
    final void checkUpToDate() {
        long fields = Members.instanceFields(type)
                .filter(field -> !Modifier.isTransient(field.getModifiers()))
                .count();
        if (fields != fieldsSeen) {
            throw new IllegalStateException("The generated state is out of date: it knows " + fieldsSeen + " fields of "
                    + type.getName() + ", which has " + fields + ". Build the game afresh");
        }
    }

    static int codeOf(String label) {
        return label.hashCode() & Integer.MAX_VALUE;
    }

    static boolean wasNamed(AnnotatedElement element, String name) {
        RenamedFrom renamed = element.getAnnotation(RenamedFrom.class);
        return renamed != null && Arrays.asList(renamed.value()).contains(name);
    }

    static IllegalStateException unknownClass(Object value) {
        return new IllegalStateException("The state holds a " + value.getClass().getName() + ", for which no code was"
                + " generated. Make it a named class, compile it together with the @State class, and build afresh");
    }

    static Object construct(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw Members.rethrow(e.getTargetException());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
