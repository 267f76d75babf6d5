package dev.tactus.internal.graph;

import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.FieldWriter;
import dev.tactus.internal.state.LayoutCheckingReader;
import java.lang.reflect.Field;

/** Finds the code that was generated for a {@link State} class, and saves and loads with it. */
public final class GeneratedState {
    private static final ClassValue<ClassShape> SHAPES = new ClassValue<>() {
        @Override
        protected ClassShape computeValue(Class<?> type) {
            if (!type.isAnnotationPresent(State.class)) {
                throw new IllegalStateException(
                        type.getName() + " must be marked @State, or have both a save() and a load() of its own");
            }
            try {
                String name = type.getName().replace('$', '_') + "_Shapes";
                Class<?> generated = Class.forName(name, true, type.getClassLoader());
                for (Field constant : generated.getDeclaredFields()) {
                    if (Members.opened(constant).get(null) instanceof Shape shape) {
                        shape.checkUpToDate();
                    }
                }
                return (ClassShape) Members.field(generated, "ROOT").get(null);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(
                        "No code was generated for " + type.getName() + ". Add dev.tactus:tactus-codegen to the"
                                + " annotationProcessorPaths of Maven's compiler plugin, or as an annotationProcessor"
                                + " in Gradle, and build afresh",
                        e);
            }
        }
    };

    private GeneratedState() {}

    /** Throws {@link IllegalStateException}, with the cure, if a simulation relies on generated code that is not there. */
    public static void check(Simulation simulation) {
        Class<?> type = simulation.getClass();
        if (type.isAnnotationPresent(State.class)
                || isDefault(type, "save", StateWriter.class)
                || isDefault(type, "load", StateReader.class)) {
            shapeOf(simulation);
        }
    }

    /** Whether a class leaves a method as {@link Simulation} has it. */
    static boolean isDefault(Class<?> type, String method, Class<?> parameter) {
        try {
            return type.getMethod(method, parameter).getDeclaringClass() == Simulation.class;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Writes a simulation's fields. */
    public static void save(Simulation simulation, StateWriter out) {
        if (!(out instanceof FieldWriter writer)) {
            throw new IllegalArgumentException("A generated state can be saved only to the engine's own writers");
        }
        GraphWriter graph = writer.workspace instanceof GraphWriter kept ? kept : new GraphWriter(writer);
        writer.workspace = graph;
        graph.write(simulation, shapeOf(simulation));
    }

    /** Replaces a simulation's fields. */
    public static void load(Simulation simulation, StateReader in) {
        ClassShape shape = shapeOf(simulation);
        if (in instanceof BinaryReader snapshot) {
            new GraphReader(new SnapshotSource(snapshot)).read(simulation, shape);
        } else if (in instanceof LayoutCheckingReader file) {
            FileSource source = new FileSource(file);
            new GraphReader(source).read(simulation, shape);
            source.reportDropped();
        } else {
            throw new IllegalArgumentException("A generated state can be loaded only from the engine's own readers");
        }
    }

    static ClassShape shapeOf(Simulation simulation) {
        return SHAPES.get(simulation.getClass());
    }
}
