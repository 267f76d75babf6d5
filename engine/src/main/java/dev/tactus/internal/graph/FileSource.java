package dev.tactus.internal.graph;

import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.FieldWriter;
import dev.tactus.internal.state.LayoutCheckingReader;
import dev.tactus.internal.state.LayoutMismatchException;
import dev.tactus.internal.state.LayoutToken;
import dev.tactus.internal.state.SavedField;
import dev.tactus.internal.wire.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fields of a file, which any version of the game may have written, and so are found by name. */
@SuppressWarnings("IdentityHashMapUsage") // A field stands for its place in the file.
final class FileSource implements FieldSource {
    /** An open scope. The search for a field goes on from the last one found, which is mostly just before it. */
    private static final class Scope {
        final SavedField saved;
        final BitSet taken = new BitSet();
        int next;

        Scope(SavedField saved) {
            this.saved = saved;
        }
    }

    private static final System.Logger LOG = System.getLogger(FileSource.class.getName());
    private static final int MAX_DROPPED_NAMES = 20;

    private final Set<String> dropped = new LinkedHashSet<>();
    private final LayoutCheckingReader file;
    private final int size;
    private final List<SavedField> entities;
    private final List<SavedField> containers = new ArrayList<>();

    /** For each reference and container, the number that it had when it was saved, or -1 for null. */
    private final Map<SavedField, Integer> numbers = new IdentityHashMap<>();

    private final Deque<Scope> scopes = new ArrayDeque<>();
    private SavedField found;
    private String label = "";

    FileSource(LayoutCheckingReader file) {
        this.file = file;
        found = file.readScope(GraphWriter.SECTION);
        size = found.value().remaining();
        entities = found.children();
        numberAll();
    }

    /** Numbers in the order of writing, since the game may now skip a field in which something was first mentioned. */
    private void numberAll() {
        int entityCount = 1;
        Deque<SavedField> pending = new ArrayDeque<>(entities);
        while (!pending.isEmpty()) {
            SavedField field = pending.pop();
            List<SavedField> children = field.children();
            if (field.type() == LayoutToken.REFERENCE) {
                int code = field.value().getInt(field.name(), Integer.MIN_VALUE, entityCount);
                numbers.put(field, code < 0 ? entityCount++ : code - 1);
            } else if (!children.isEmpty() && children.get(0).name().equals(FieldWriter.SIZE)) {
                int code = children.get(0)
                        .value()
                        .copy()
                        .getInt(field.name(), GraphWriter.NULL_CONTAINER - containers.size(), Integer.MAX_VALUE);
                numbers.put(field, code >= 0 ? containers.size() : GraphWriter.NULL_CONTAINER - 1 - code);
                if (code >= 0) {
                    containers.add(field);
                }
            }
            for (int i = children.size() - 1; i >= 0; i--) {
                pending.push(children.get(i));
            }
        }
        if (entityCount != entities.size()) {
            throw new IllegalStateException(
                    "The saved state refers to " + entityCount + " objects, and has " + entities.size());
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean find(String name) {
        Scope scope = scopes.element();
        List<SavedField> fields = scope.saved.children();
        for (int i = 0; i < fields.size(); i++) {
            int at = (scope.next + i) % fields.size();
            if (!scope.taken.get(at) && fields.get(at).name().equals(name)) {
                found = fields.get(at);
                scope.taken.set(at);
                scope.next = at + 1;
                return true;
            }
        }
        return false;
    }

    @Override
    public void enterEntity(int number) {
        scopes.push(new Scope(entities.get(number)));
    }

    @Override
    public void enter() {
        valueAs(LayoutToken.BEGIN);
        if (numbers.containsKey(found)) {
            throw refusal("was saved as an array or collection");
        }
        scopes.push(new Scope(found));
    }

    @Override
    public int enterContainer() {
        valueAs(LayoutToken.BEGIN);
        Integer number = numbers.get(found);
        if (number == null) {
            throw refusal("was not saved as an array or collection");
        }
        scopes.push(new Scope(number < 0 ? found : containers.get(number)));
        return number;
    }

    @Override
    public int containerSize() {
        require(FieldWriter.SIZE);
        return getInt(0, Integer.MAX_VALUE);
    }

    @Override
    public void leave() {
        Scope scope = scopes.element();
        List<SavedField> fields = scope.saved.children();
        if (!numbers.containsKey(scope.saved)) {
            for (int at = scope.taken.nextClearBit(0);
                    at < fields.size() && dropped.size() < MAX_DROPPED_NAMES;
                    at = scope.taken.nextClearBit(at + 1)) {
                found = fields.get(at);
                dropped.add(path());
            }
        }
        found = scopes.pop().saved;
    }

    /** A field that the game has removed looks just like one that it renamed and forgot to mark. */
    void reportDropped() {
        if (!dropped.isEmpty()) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The game lacks these saved fields, so their values are dropped. Mark one that has a new name"
                            + " @RenamedFrom: " + Texts.message(String.join(", ", dropped)));
        }
    }

    @Override
    public boolean getBoolean() {
        return valueAs(LayoutToken.BOOLEAN).getBoolean(found.name());
    }

    @Override
    public int getInt(int min, int max) {
        return valueAs(LayoutToken.INT).getInt(found.name(), min, max);
    }

    @Override
    public long getLong() {
        return found.type() == LayoutToken.INT
                ? getInt(Integer.MIN_VALUE, Integer.MAX_VALUE)
                : valueAs(LayoutToken.LONG).getLong(found.name());
    }

    @Override
    public float getFloat() {
        return found.type() == LayoutToken.INT
                ? (float) getLong()
                : valueAs(LayoutToken.FLOAT).getFloat(found.name());
    }

    @Override
    public double getDouble() {
        return switch (found.type()) {
            case INT -> (double) getLong();
            case FLOAT -> getFloat();
            default -> valueAs(LayoutToken.DOUBLE).getDouble(found.name());
        };
    }

    @Override
    public String getString() {
        return valueAs(LayoutToken.STRING).getString(found.name());
    }

    @Override
    public void getArray(Object into, int length) {
        valueAs(LayoutToken.ofArray(into.getClass())).getArray(found.name(), into, 0, length);
    }

    @Override
    public int getChoice() {
        label = found.label();
        return valueAs(LayoutToken.CHOICE).getInt(found.name());
    }

    @Override
    public int getReference() {
        valueAs(LayoutToken.REFERENCE);
        int number = numbers.getOrDefault(found, -1);
        label = number < 0 ? "" : entities.get(number).name();
        return number;
    }

    @Override
    public int classCode() {
        return 0;
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public boolean mayGrow(int length) {
        return file.mayGrow(length);
    }

    @Override
    public IllegalStateException refusal(String fault) {
        return new LayoutMismatchException(
                "its field " + path() + " " + fault, "Give a field another name when its type changes");
    }

    @Override
    public IllegalStateException unknownAlternative() {
        return new LayoutMismatchException(
                "its field " + path() + " has " + label + ", which the game lacks",
                "Bring that back, or mark what took its place @RenamedFrom(\"" + label + "\")");
    }

    private BinaryReader valueAs(LayoutToken type) {
        if (found.type() != type) {
            boolean isPlain = found.type() != LayoutToken.BEGIN && type != LayoutToken.BEGIN;
            throw refusal(
                    isPlain
                            ? "was saved as " + found.type().description + ", and is now " + type.description
                            : "was saved as another type");
        }
        return found.value();
    }

    private String path() {
        Deque<String> names = new ArrayDeque<>();
        scopes.forEach(scope -> names.push(scope.saved.name()));
        return Stream.concat(names.stream(), Stream.of(found.name()))
                .filter(name -> !name.isEmpty() && !name.equals(FieldWriter.SIZE))
                .collect(Collectors.joining("."));
    }
}
