package dev.tactus.internal.graph;

import dev.tactus.internal.state.EnumConstants;
import dev.tactus.internal.state.FieldWriter;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The constants of an enum. A file's are found by name. */
public record EnumType(Class<?> type) implements StateType {
    @Override
    public void save(GraphWriter graph, String name, @Nullable Object value) {
        graph.out.putEnum(name, (Enum<?>) value);
    }

    @Override
    public @Nullable Object load(GraphReader in) {
        int code = in.source.getChoice();
        if (code == FieldWriter.NO_CHOICE) {
            return null;
        }
        Enum<?>[] constants = EnumConstants.of(type);
        String label = in.source.label();
        if (label == null) {
            if (code >= 0 && code < constants.length) {
                return constants[code];
            }
        } else {
            for (Enum<?> constant : constants) {
                if (constant.name().equals(label)) {
                    return constant;
                }
            }
            for (Enum<?> constant : constants) {
                if (Shape.wasNamed(fieldOf(constant), label)) {
                    return constant;
                }
            }
        }
        throw in.source.unknownAlternative();
    }

    private Field fieldOf(Enum<?> constant) {
        try {
            return type.getField(constant.name());
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }
}
