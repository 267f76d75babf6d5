package dev.tactus.internal.message;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the codecs of one message type and of all that it holds, or says which component cannot be sent. */
final class CodecBuilder {
    private final Map<Class<?>, RecordCodec> records = new HashMap<>();
    private boolean hasArrays;

    /** Whether any of the types so far has an array, which its receiver could change. */
    boolean hasArrays() {
        return hasArrays;
    }

    ChoiceCodec choice(Class<?> type, String place) throws ReflectiveOperationException {
        ChoiceCodec choice = new ChoiceCodec();
        addAlternatives(choice, type, place);
        if (choice.isEmpty()) {
            throw unsupported(place, type.getSimpleName() + " without constants");
        }
        return choice;
    }

    private void addAlternatives(ChoiceCodec choice, Class<?> type, String place) throws ReflectiveOperationException {
        if (type.isRecord()) {
            choice.add(type.getSimpleName(), type, type, recordOf(type));
        } else if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                String name = ((Enum<?>) constant).name();
                choice.add(name, type.getField(name), constant, null);
            }
        } else if (type.isSealed() && type.isInterface()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                addAlternatives(choice, permitted, place);
            }
        } else {
            throw unsupported(place, type.getName());
        }
    }

    private RecordCodec recordOf(Class<?> type) throws ReflectiveOperationException {
        RecordCodec codec = records.get(type);
        if (codec == null) {
            codec = new RecordCodec(type);
            records.put(type, codec);
            for (RecordComponent component : type.getRecordComponents()) {
                String name = component.getName();
                // R8 drops a component's type annotations, and keeps those of its field.
                Field field = type.getDeclaredField(name);
                ValueCodec value = valueOf(field.getAnnotatedType(), type.getSimpleName() + "." + name);
                // Some libraries' @Nullable marks the declaration, and not the type.
                boolean marked = hasNullable(field.getAnnotations())
                        && !component.getType().isPrimitive();
                codec.add(name, marked && !(value instanceof NullableCodec) ? new NullableCodec(value) : value);
            }
        }
        return codec;
    }

    private ValueCodec valueOf(AnnotatedType type, String place) throws ReflectiveOperationException {
        ValueCodec codec = presentValueOf(type, place);
        boolean isPrimitive = type.getType() instanceof Class<?> plain && plain.isPrimitive();
        return hasNullable(type.getAnnotations()) && !isPrimitive ? new NullableCodec(codec) : codec;
    }

    private ValueCodec presentValueOf(AnnotatedType type, String place) throws ReflectiveOperationException {
        if (type instanceof AnnotatedParameterizedType generic
                && ((ParameterizedType) type.getType()).getRawType().equals(List.class)) {
            return new SequenceCodec(List.class, valueOf(generic.getAnnotatedActualTypeArguments()[0], place));
        }
        if (!(type.getType() instanceof Class<?> plain)) {
            throw unsupported(place, type.getType().getTypeName());
        }
        if (type instanceof AnnotatedArrayType array) {
            hasArrays = true;
            return new SequenceCodec(plain, valueOf(array.getAnnotatedGenericComponentType(), place));
        }
        ScalarCodec scalar = ScalarCodec.of(plain);
        if (scalar != null) {
            return scalar;
        }
        return plain.isRecord() ? recordOf(plain) : choice(plain, place);
    }

    private static boolean hasNullable(Annotation[] annotations) {
        return Arrays.stream(annotations)
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
    }

    private static IllegalArgumentException unsupported(String place, String type) {
        return new IllegalArgumentException(place + " cannot be sent, as it may be a " + type
                + ". A message is a record, an enum or a sealed interface of those. It can hold those, primitives,"
                + " strings, arrays and Lists. Name an entity by its id");
    }
}
