package dev.tactus.internal.graph;

import dev.tactus.internal.state.FieldWriter;
import org.jspecify.annotations.Nullable;

/** A record, or a hierarchy that has records or enums in it: which alternative it is, and then that. */
public final class ChoiceType implements StateType {
    /** Records lie within each other by recursion, so their depth needs a limit. */
    static final int MAX_DEPTH = 200;

    private static final String VALUE = "value";

    /** One class of the hierarchy. It has either a record's shape, or the type of an enum or entity. */
    public static final class Alternative {
        private final Class<?> type;
        private final String label;
        private final int code;
        private final Object form;

        private Alternative(Class<?> type, Object form) {
            this.type = type;
            this.form = form;
            label = type.getSimpleName();
            code = Shape.codeOf(label);
        }
    }

    private final Alternative[] alternatives;

    /** A choice among these. */
    public ChoiceType(Alternative... alternatives) {
        this.alternatives = alternatives;
    }

    /** A record or a class as an alternative. */
    public static Alternative of(Shape shape) {
        return new Alternative(shape.type, shape instanceof ClassShape entity ? new ReferenceType(entity) : shape);
    }

    /** An enum as an alternative. */
    public static Alternative of(EnumType constants) {
        return new Alternative(constants.type(), constants);
    }

    @Override
    public void save(GraphWriter graph, String name, @Nullable Object value) {
        FieldWriter out = graph.out;
        out.begin(name);
        if (value == null) {
            out.putChoice("", FieldWriter.NO_CHOICE, FieldWriter.NULL_LABEL);
        } else {
            Alternative chosen = alternativeOf(value);
            out.putChoice("", chosen.code, chosen.label);
            if (chosen.form instanceof RecordShape shape) {
                checkDepth(++graph.depth, chosen);
                shape.save(value, out, graph);
                graph.depth--;
            } else {
                ((StateType) chosen.form).save(graph, VALUE, value);
            }
        }
        out.end();
    }

    @Override
    public @Nullable Object load(GraphReader in) {
        in.source.enter();
        in.source.require("");
        int code = in.source.getChoice();
        Object value = null;
        if (code != FieldWriter.NO_CHOICE) {
            Alternative chosen = in.source.choose(alternatives, code, each -> each.type, each -> each.code);
            if (chosen.form instanceof RecordShape shape) {
                checkDepth(++in.depth, chosen);
                value = shape.load(in);
                in.depth--;
            } else {
                in.source.require(VALUE);
                value = ((StateType) chosen.form).load(in);
            }
        }
        in.source.leave();
        return value;
    }

    @Override
    public @Nullable Object copy(GraphCopier copier, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        Alternative chosen = alternativeOf(value);
        if (chosen.form instanceof RecordShape shape) {
            checkDepth(++copier.depth, chosen);
            Object copy = shape.copy(value, copier);
            copier.depth--;
            return copy;
        }
        return ((StateType) chosen.form).copy(copier, value);
    }

    private Alternative alternativeOf(Object value) {
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        for (Alternative alternative : alternatives) {
            if (alternative.type == type) {
                return alternative;
            }
        }
        throw Shape.unknownClass(value);
    }

    private static void checkDepth(int depth, Alternative innermost) {
        if (depth > MAX_DEPTH) {
            throw new IllegalStateException("The state has records more than " + MAX_DEPTH + " deep within each other."
                    + " Make " + innermost.label + " a class: a chain of those may have any length");
        }
    }
}
