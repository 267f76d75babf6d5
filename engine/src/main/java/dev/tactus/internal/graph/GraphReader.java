package dev.tactus.internal.graph;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads one generated state. A hostile server or a damaged file cannot make it allocate out of proportion: every
 * element and every field takes bytes of its own, so each count is charged against the bytes that there are.
 */
public final class GraphReader {
    private record Entity(int number, Object object, ClassShape shape) {}

    final FieldSource source;
    final ObjectStack stack = new ObjectStack();
    final ObjectStack postponed = new ObjectStack();
    int depth;

    private final List<Entity> queue = new ArrayList<>();
    private final List<@Nullable Object> entities = new ArrayList<>();
    private final List<@Nullable Object> containers = new ArrayList<>();
    private long budget;

    GraphReader(FieldSource source) {
        this.source = source;
        budget = source.size();
    }

    void read(Object root, ClassShape shape) {
        enlist(0, root, shape);
        for (int i = 0; i < queue.size(); i++) {
            Entity entity = queue.get(i);
            source.enterEntity(entity.number);
            entity.shape.load(entity.object, this);
            source.leave();
        }
        CollectionType.fillPostponed(postponed);
        for (int i = queue.size() - 1; i >= 0; i--) {
            queue.get(i).shape.afterLoad(queue.get(i).object);
        }
    }

    /** Finds the field that the next call reads. Only a file can lack one. */
    public boolean find(String name) {
        return source.find(name);
    }

    /** Reads the field that was found. */
    public boolean getBoolean() {
        return source.getBoolean();
    }

    /** Reads the field that was found. */
    public byte getByte() {
        return (byte) source.getInt(Byte.MIN_VALUE, Byte.MAX_VALUE);
    }

    /** Reads the field that was found. */
    public short getShort() {
        return (short) source.getInt(Short.MIN_VALUE, Short.MAX_VALUE);
    }

    /** Reads the field that was found. */
    public char getChar() {
        return (char) source.getInt(Character.MIN_VALUE, Character.MAX_VALUE);
    }

    /** Reads the field that was found. */
    public int getInt() {
        return source.getInt(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Reads the field that was found. */
    public long getLong() {
        return source.getLong();
    }

    /** Reads the field that was found. */
    public float getFloat() {
        return source.getFloat();
    }

    /** Reads the field that was found. */
    public double getDouble() {
        return source.getDouble();
    }

    /**
     * The value for a final array of the simulation itself. If the game now makes it longer than a file has it, as for
     * more seats, the rest stays as the game made it.
     */
    public @Nullable Object grown(@Nullable Object loaded, @Nullable Object made) {
        if (loaded == null || made == null) {
            return loaded;
        }
        int saved = Array.getLength(loaded);
        int length = Array.getLength(made);
        if (length <= saved || !source.mayGrow(saved)) {
            return loaded;
        }
        Object grown = Array.newInstance(loaded.getClass().getComponentType(), length);
        System.arraycopy(loaded, 0, grown, 0, saved);
        System.arraycopy(made, saved, grown, saved, length - saved);
        return grown;
    }

    @Nullable
    Object getEntity(ReferenceType type) {
        int number = source.getReference();
        if (number < 0) {
            return null;
        }
        Object known = number < entities.size() ? entities.get(number) : null;
        if (known != null) {
            if (!type.mayHold(known)) {
                throw source.refusal("refers to a " + known.getClass().getSimpleName() + ", which it cannot hold");
            }
            return known;
        }
        ClassShape shape = source.choose(type.shapes, source.classCode(), each -> each.type, each -> each.code);
        charge(source.label() == null ? shape.fieldCount : 0);
        Object entity = shape.create();
        enlist(number, entity, shape);
        return entity;
    }

    @Nullable
    Object getContainer(ContainerType type) {
        int number = source.enterContainer();
        Object container = number >= 0 && number < containers.size() ? containers.get(number) : null;
        if (container != null && !type.kind.isInstance(container)) {
            throw source.refusal("shares a " + container.getClass().getSimpleName() + ", which it cannot hold");
        }
        if (container == null && number >= 0) {
            int size = source.containerSize();
            charge((long) size * type.width);
            container = type.create(size);
            put(containers, number, container);
            type.loadContents(this, container, size);
        }
        source.leave();
        return container;
    }

    @Nullable
    Object getElement(String name, StateType type) {
        source.require(name);
        return type.load(this);
    }

    private void enlist(int number, Object entity, ClassShape shape) {
        put(entities, number, entity);
        queue.add(new Entity(number, entity, shape));
    }

    private void charge(long bytes) {
        budget -= bytes;
        if (budget < 0) {
            throw source.refusal("holds more than the state has bytes for");
        }
    }

    /** A file's numbers come out of order once the game has dropped or moved a field. */
    private static void put(List<@Nullable Object> list, int index, Object item) {
        while (list.size() <= index) {
            list.add(null);
        }
        list.set(index, item);
    }
}
