package dev.tactus.internal.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies generated states into one simulation. The objects that it made for the last copy are filled again, each for the
 * object that now has its number, so a copy allocates only where the state has changed its form.
 */
public final class GraphCopier extends GraphWalk {
    final Object target;
    final ObjectStack postponed = new ObjectStack();

    private Object[] entityCopies = new Object[16];
    private boolean hasAfterLoad;
    private boolean makesAnew;

    private ContainerType[] containerTypes = new ContainerType[16];
    private Object[] containerCopies = new Object[16];

    private final List<Object> records = new ArrayList<>();
    private int recordCount;

    GraphCopier(Object target, ClassShape shape) {
        this.target = target;
        shapes[ROOT] = shape;
        entityCopies[ROOT] = target;
        hasAfterLoad = shape.hasAfterLoad;
    }

    void copyFrom(Object source) {
        for (int number = ROOT + 1; number < shapes.length && shapes[number] != null && makesAnew; number++) {
            if (shapes[number].isMadeAnew) {
                entityCopies[number] = shapes[number].create();
            }
        }
        begin();
        recordCount = 0;
        postponed.popTo(0);
        for (int number = entities.numberOf(source); number < entities.next(); ) {
            number = shapes[number].copyRun(number, this);
        }
        end();
        CollectionType.fillPostponed(postponed);
        for (int number = entities.next() - 1; number >= ROOT && hasAfterLoad; number--) {
            shapes[number].afterLoad(entityCopies[number]);
        }
    }

    /** The copy of the entity with a number. */
    public Object copyOf(int number) {
        return entityCopies[number];
    }

    /** The record that the last copy had in the next place, if it is of a class. {@link #keep} must follow. */
    public @Nullable Object lastRecord(RecordShape shape) {
        Object last = recordCount < records.size() ? records.get(recordCount) : null;
        return shape.type.isInstance(last) ? last : null;
    }

    /** Remembers a record for the next copy, and returns it. */
    public Object keep(Object copy) {
        if (recordCount == records.size()) {
            records.add(copy);
        } else {
            records.set(recordCount, copy);
        }
        recordCount++;
        return copy;
    }

    @Nullable
    Object entity(@Nullable Object entity, ReferenceType type) {
        int number = codeOf(entity, type);
        return entityCopies[number];
    }

    /** Copies at once those entities of a list, from an index on, that come as they did last time. Returns how many. */
    @SuppressWarnings("NonApiType") // As ObjectNumbers.repeat.
    int copyRepeated(ArrayList<?> source, ArrayList<@Nullable Object> list, int from) {
        int first = entities.next();
        int count = entities.repeat(source, from);
        Object[] copies = entityCopies;
        for (int i = 0; i < count; i++) {
            if (list.get(from + i) != copies[first + i]) {
                list.set(from + i, copies[first + i]);
            }
        }
        return count;
    }

    @Override
    int codeOf(@Nullable Object entity, ReferenceType type) {
        if (entity == null) {
            return NOBODY;
        }
        int next = entities.next();
        int number = entities.numberOf(entity);
        if (number == next) {
            ClassShape shape = type.shapeOf(entity);
            if (number == shapes.length || shapes[number] != shape) {
                create(number, shape);
            }
        }
        return number;
    }

    private void create(int number, ClassShape shape) {
        if (number == shapes.length) {
            shapes = Arrays.copyOf(shapes, 2 * number);
            entityCopies = Arrays.copyOf(entityCopies, 2 * number);
        }
        entityCopies[number] = shape.create();
        shapes[number] = shape;
        hasAfterLoad |= shape.hasAfterLoad;
        makesAnew |= shape.isMadeAnew;
    }

    Object container(Object container, ContainerType type) {
        int known = containers.next();
        int number = containers.numberOf(container);
        if (number < known) {
            type.checkShared(containerTypes[number]);
            return containerCopies[number];
        }
        if (number == containerTypes.length) {
            containerTypes = Arrays.copyOf(containerTypes, 2 * number);
            containerCopies = Arrays.copyOf(containerCopies, 2 * number);
        }
        int size = type.sizeOf(container);
        if (containerTypes[number] != type || !type.fits(containerCopies[number], size)) {
            containerCopies[number] = type.create(size);
            containerTypes[number] = type;
        }
        Object copy = containerCopies[number];
        type.copyContents(this, container, copy);
        return copy;
    }

    /** The commonest element is an entity, which is spared the cost of a call that could go to any type. */
    @Nullable
    Object element(@Nullable Object element, StateType type) {
        return type instanceof ReferenceType references ? entity(element, references) : type.copy(this, element);
    }
}
