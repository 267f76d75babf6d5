package dev.tactus.internal.graph;

import dev.tactus.internal.state.FieldWriter;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.state.StoredState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes generated states to one writer. docs/state.md describes what it writes. */
public final class GraphWriter {
    /** The scope around a generated state in a file. */
    static final String SECTION = "#state";

    static final int NULL_REFERENCE = 0;
    static final int NULL_CONTAINER = -1;

    /** An entity that is further from the simulation is named by its number, or a chain's names would grow with it. */
    private static final int MAX_PATH_CHARS = 100;

    final FieldWriter out;
    final ObjectStack stack = new ObjectStack();
    int depth;

    private final ObjectNumbers entities = new ObjectNumbers();
    private final ObjectNumbers containers = new ObjectNumbers();
    private final List<ContainerType> containerTypes = new ArrayList<>();
    private ClassShape[] shapes = new ClassShape[16];

    /** The writer, if it is for people. It gets each entity's fields under the path by which that was first reached. */
    private final @Nullable Fields report;

    private final List<String> paths = new ArrayList<>();
    private int outerPathLength;
    private final boolean isFile;

    /**
     * Hashes and reports leave out which containers are shared. A peer that has stepped may share a constant such as
     * {@code List.of()} where one that has loaded has a copy, and the two are in sync.
     */
    private final boolean keepsSharing;

    GraphWriter(FieldWriter out) {
        this.out = out;
        report = out instanceof Fields fields ? fields : null;
        isFile = out instanceof StoredState;
        keepsSharing = report == null && !(out instanceof StateHasher);
    }

    void write(Object root, ClassShape shape) {
        depth = 0;
        stack.popTo(0);
        containerTypes.clear();
        entities.begin();
        containers.begin();
        shapes[entities.numberOf(root)] = shape;
        if (report != null) {
            String outer = report.pathOf("");
            outerPathLength = outer.isEmpty() ? 0 : outer.length() + 1;
            paths.clear();
            paths.add("");
            writeInScopes();
        } else if (isFile) {
            out.begin(SECTION);
            writeInScopes();
            out.end();
        } else {
            for (int number = 0; number < entities.count(); number++) {
                shapes[number].save(entities.get(number), out, this);
            }
        }
        entities.end();
        containers.end();
    }

    private void writeInScopes() {
        for (int number = 0; number < entities.count(); number++) {
            out.begin(isFile ? shapes[number].label : paths.get(number));
            shapes[number].save(entities.get(number), out, this);
            out.end();
        }
    }

    /** A reference is 0 for null, an entity's number plus one, or for its first mention the complement of its class. */
    void putEntity(String name, @Nullable Object entity, ReferenceType type) {
        int code = NULL_REFERENCE;
        if (entity != null) {
            int known = entities.count();
            int number = entities.numberOf(entity);
            code = number < known ? number + 1 : ~enlist(number, type.shapeOf(entity));
        }
        out.putReference(name, code, report == null ? "" : describe(report, name, code));
    }

    private int enlist(int number, ClassShape shape) {
        if (number == shapes.length) {
            shapes = Arrays.copyOf(shapes, 2 * number);
        }
        if (shapes[number] != shape) {
            shapes[number] = shape;
        }
        return shape.code;
    }

    private String describe(Fields fields, String name, int code) {
        if (code >= 0) {
            return code == NULL_REFERENCE ? FieldWriter.NULL_LABEL : code == 1 ? shapes[0].label : paths.get(code - 1);
        }
        String label = shapes[paths.size()].label;
        String path = fields.pathOf(name).substring(outerPathLength);
        paths.add(path.length() <= MAX_PATH_CHARS ? path : label + "#" + paths.size());
        return "a " + label;
    }

    /** A container's size is -1 for null, and -2 less its number where it has been written before. */
    void putContainer(String name, @Nullable Object container, ContainerType type) {
        out.begin(name);
        if (container == null) {
            out.putSize(NULL_CONTAINER);
        } else if (!keepsSharing || !putIfShared(container, type)) {
            out.putSize(type.sizeOf(container));
            type.saveContents(this, container);
        }
        out.end();
    }

    private boolean putIfShared(Object container, ContainerType type) {
        int number = containers.numberOf(container);
        if (number == containerTypes.size()) {
            containerTypes.add(type);
            return false;
        }
        type.checkShared(containerTypes.get(number));
        out.putSize(NULL_CONTAINER - 1 - number);
        return true;
    }

    void putElement(int index, String name, @Nullable Object element, StateType type) {
        if (report != null) {
            report.begin("", index);
            type.save(this, name, element);
            report.end();
        } else if (type instanceof ReferenceType references) {
            // The commonest element, without the cost of a call that could go to any type.
            putEntity(name, element, references);
        } else {
            type.save(this, name, element);
        }
    }
}
