package dev.tactus.internal.codegen;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/**
 * All that one state can hold.
 *
 * @param classes the simulation's own class first
 * @param values the types that are not primitive, each after its parts
 */
record StateModel(List<Composite> classes, List<Value> values) {
    /** How a value is saved. Each but the first has a class in the engine's {@code internal.graph}. */
    enum Kind {
        PRIMITIVE,
        SCALAR,
        ENUM,
        REFERENCE,
        CHOICE,
        ARRAY,
        COLLECTION
    }

    /**
     * The type of a field or an element.
     *
     * @param name what the generated code calls it
     * @param variant the constant of {@code ScalarType} or {@code CollectionKind}, or empty
     * @param parts the elements, the keys and values, or the enums among the alternatives
     * @param classes the classes and records that it can be
     */
    record Value(String name, Kind kind, TypeMirror type, String variant, List<Value> parts, List<Composite> classes) {
        /** Whether this, or anything inside it that is not behind a reference, passes a test. */
        boolean contains(Predicate<Value> test) {
            return contains(test, new HashSet<>());
        }

        /** Whether it can refer to an entity. */
        boolean isReference() {
            return classes.stream().anyMatch(each -> !each.isRecord());
        }

        private boolean contains(Predicate<Value> test, Set<Composite> seen) {
            return test.test(this)
                    || parts.stream().anyMatch(part -> part.contains(test, seen))
                    || classes.stream()
                            .filter(each -> each.isRecord() && seen.add(each))
                            .flatMap(each -> each.fields.stream())
                            .anyMatch(field -> field.value().contains(test, seen));
        }
    }

    /** A field or a record's component, with the names that files may have it under, newest first. */
    record Field(VariableElement element, Value value, List<String> names) {
        String name() {
            return names.get(0);
        }
    }

    /** A class or a record, with its type arguments. Its members are added later, since they may lead back to it. */
    static final class Composite {
        final String name;
        final DeclaredType type;
        final TypeElement element;
        final List<Field> fields = new ArrayList<>();
        final List<ExecutableElement> afterLoad = new ArrayList<>();
        boolean hasPlainConstructor;

        /** How many fields the compiler has made constants, which need no saving. */
        int constants;

        Composite(String name, DeclaredType type) {
            this.name = name;
            this.type = type;
            element = (TypeElement) type.asElement();
        }

        boolean isRecord() {
            return element.getKind() == ElementKind.RECORD;
        }
    }
}
