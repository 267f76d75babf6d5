package dev.tactus.internal.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A reference to an entity of one of some classes. */
public final class ReferenceType implements StateType {
    final ClassShape[] shapes;

    /** Whether an entity's shape follows from its class. That of a generic one depends on the field that holds it. */
    final boolean isPlain;

    /** The first of the shapes, which is mostly the only one. */
    private final ClassShape first;

    /** A reference that can point to these. */
    public ReferenceType(ClassShape... shapes) {
        this.shapes = shapes;
        first = shapes[0];
        isPlain = Arrays.stream(shapes).allMatch(shape -> shape.type.getTypeParameters().length == 0);
    }

    @Override
    public void save(GraphWriter graph, String name, @Nullable Object value) {
        graph.putEntity(name, value, this);
    }

    @Override
    public @Nullable Object load(GraphReader in) {
        return in.getEntity(this);
    }

    @Override
    public @Nullable Object copy(GraphCopier copier, @Nullable Object value) {
        return copier.entity(value, this);
    }

    ClassShape shapeOf(Object entity) {
        if (entity.getClass() == first.type) {
            return first;
        }
        for (ClassShape shape : shapes) {
            if (entity.getClass() == shape.type) {
                return shape;
            }
        }
        throw Shape.unknownClass(entity);
    }

    boolean mayHold(Object entity) {
        for (ClassShape shape : shapes) {
            if (entity.getClass() == shape.type) {
                return true;
            }
        }
        return false;
    }
}
