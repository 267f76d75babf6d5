package dev.tactus.internal.graph;

import dev.tactus.internal.state.BinaryWriter;
import dev.tactus.internal.state.FieldWriter;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.state.StateHasher;
import dev.tactus.internal.state.StoredState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes generated states to one writer. The simulation's fields come first, and then each entity's, in the order of
 * first mention.
 *
 * <ul>
 *   <li>A reference is an {@code int}: 0 for null, the entity's number plus one, or at its first mention the complement
 *       of its class's code. A code is the low 31 bits of the simple name's {@code hashCode}.
 *   <li>A record, or a value of a hierarchy with records or enums, is its class's code, or -1 for null, and then its
 *       components.
 *   <li>A container is its size and then its elements. A size of -1 is null, and -2 - n is the nth container again.
 *   <li>A string or a box is whether it is present, and then the value.
 * </ul>
 */
public final class GraphWriter extends GraphWalk {
    /** The scope around a generated state in a file. */
    static final String SECTION = "#state";

    static final int NULL_CONTAINER = -1;

    /** An entity that is further from the simulation is named by its number, or a chain's names would grow with it. */
    private static final int MAX_PATH_CHARS = 100;

    /** Where a shared container is written out at each mention, a small state could otherwise take without end. */
    private static final int MAX_ELEMENTS = 1 << 30;

    final FieldWriter out;

    private final List<ContainerType> containerTypes = new ArrayList<>();

    /** For each entity, the reference that first mentions it. */
    private int[] firstCodes = new int[16];

    /** The writer, if it is for people. It gets each entity's fields under the path by which that was first reached. */
    private final @Nullable Fields report;

    private final List<String> paths = new ArrayList<>();
    private int outerPathLength;
    private long elements;
    private final boolean isFile;

    /** Whether the writer keeps only values, so that no name or scope matters. */
    private final boolean isPlain;

    /**
     * Hashes and reports leave out which containers are shared. A peer that has stepped may share a constant such as
     * {@code List.of()} where one that has loaded has a copy, and the two are in sync.
     */
    private final boolean keepsSharing;

    GraphWriter(FieldWriter out) {
        this.out = out;
        report = out instanceof Fields fields ? fields : null;
        isFile = out instanceof StoredState;
        isPlain = report == null && !isFile;
        keepsSharing = report == null && !(out instanceof StateHasher);
    }

    void write(Object root, ClassShape shape) {
        begin();
        elements = 0;
        containerTypes.clear();
        enlist(entities.numberOf(root), shape);
        if (report != null) {
            String outer = report.pathOf("");
            outerPathLength = outer.isEmpty() ? 0 : outer.length() + 1;
            paths.clear();
            paths.add(FieldWriter.NULL_LABEL);
            paths.add("");
            writeInScopes();
        } else if (isFile) {
            out.begin(SECTION);
            writeInScopes();
            out.end();
        } else {
            for (int number = ROOT; number < entities.next(); ) {
                number = shapes[number].saveRun(number, (BinaryWriter) out, this);
            }
        }
        end();
    }

    private void writeInScopes() {
        for (int number = ROOT; number < entities.next(); number++) {
            out.begin(isFile ? shapes[number].label : paths.get(number));
            shapes[number].save(Objects.requireNonNull(entities()[number]), out, this);
            out.end();
        }
    }

    void putEntity(String name, @Nullable Object entity, ReferenceType type) {
        int code = codeOf(entity, type);
        out.putReference(name, code, report == null ? "" : describe(report, name, code));
    }

    /** An entity's number, or at its first mention the complement of its class's code. */
    @Override
    int codeOf(@Nullable Object entity, ReferenceType type) {
        if (entity == null) {
            return NOBODY;
        }
        int next = entities.next();
        int number = entities.numberOf(entity);
        return number == next ? enlist(number, type.shapeOf(entity)) : number;
    }

    /** Writes at once those entities of a list, from an index on, that come as they did last time. Returns how many. */
    @SuppressWarnings("NonApiType") // As ObjectNumbers.repeat.
    int putRepeated(ArrayList<?> list, int from) {
        int first = entities.next();
        int count = isPlain ? entities.repeat(list, from) : 0;
        if (count > 0) {
            out.putInts("", firstCodes, first, count);
        }
        return count;
    }

    private int enlist(int number, ClassShape shape) {
        if (number == shapes.length) {
            shapes = Arrays.copyOf(shapes, 2 * number);
            firstCodes = Arrays.copyOf(firstCodes, 2 * number);
        }
        if (shapes[number] != shape) {
            shapes[number] = shape;
            firstCodes[number] = ~shape.code;
        }
        return ~shape.code;
    }

    private String describe(Fields fields, String name, int code) {
        if (code >= 0) {
            return code == ROOT ? shapes[ROOT].label : paths.get(code);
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
            int size = type.sizeOf(container);
            elements += size;
            if (elements > MAX_ELEMENTS) {
                throw new IllegalStateException(
                        "The state has more than " + MAX_ELEMENTS + " elements, counting a shared"
                                + " array or collection for each field that holds it. Put it into a class, and share that");
            }
            out.putSize(size);
            type.saveContents(this, container);
        }
        out.end();
    }

    private boolean putIfShared(Object container, ContainerType type) {
        int number = containers.numberOf(container) - 1;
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
