package dev.tactus.internal.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A list, a deque, a set or a map. */
public final class CollectionType extends ContainerType {
    private static final String KEY = "key";
    private static final String VALUE = "value";

    /** How often postponed collections are filled at most. Each round settles one more level of sets within keys. */
    private static final int MAX_ROUNDS = 8;

    private final CollectionKind collection;
    private final StateType keys;
    private final @Nullable StateType values;
    private final Class<?> keyClass;
    private final boolean fillsLast;

    /** Whether a list of these can be handled a run of entities at a time. */
    private final boolean hasRuns;

    /** How many objects stand for one element on an {@link ObjectStack}. */
    private final int stride;

    /**
     * A type of collection.
     *
     * @param keys a map's keys, or the elements of anything else
     * @param values a map's values
     * @param fillsLast whether the keys are sorted or hashed by fields of entities, which must be set first
     */
    public CollectionType(CollectionKind collection, StateType keys, @Nullable StateType values, boolean fillsLast) {
        super(collection.type, 1);
        this.collection = collection;
        this.keys = keys;
        this.values = values;
        this.fillsLast = fillsLast;
        keyClass = keys instanceof EnumType constants ? constants.type() : Object.class;
        hasRuns = keys instanceof ReferenceType references && references.isPlain;
        stride = values == null ? 1 : 2;
    }

    @Override
    int sizeOf(Object container) {
        return values == null ? ((Collection<?>) container).size() : ((Map<?, ?>) container).size();
    }

    @Override
    Object create(int size) {
        return collection.create(keyClass);
    }

    @Override
    void saveContents(GraphWriter graph, Object container) {
        if (container.getClass() == ArrayList.class) {
            ArrayList<?> list = (ArrayList<?>) container;
            for (int i = 0, size = list.size(); i < size; i++) {
                i += hasRuns ? graph.putRepeated(list, i) : 0;
                if (i < size) {
                    graph.putElement(i, "", list.get(i), keys);
                }
            }
            return;
        }
        ObjectStack stack = graph.stack;
        int start = stack.size();
        collection.flatten(container, keyClass, stack);
        for (int i = 0, at = start, end = stack.size(); at < end; i++, at += stride) {
            graph.putElement(i, values == null ? "" : KEY, stack.get(at), keys);
            if (values != null) {
                graph.putElement(i, VALUE, stack.get(at + 1), values);
            }
        }
        stack.popTo(start);
    }

    @Override
    void loadContents(GraphReader in, Object container, int size) {
        int start = in.stack.size();
        for (int i = 0; i < size; i++) {
            in.stack.push(in.getElement(values == null ? "" : KEY, keys));
            if (values != null) {
                in.stack.push(in.getElement(VALUE, values));
            }
        }
        fillOrPostpone(container, in.stack, start, in.postponed);
    }

    @Override
    void copyContents(GraphCopier copier, Object source, Object target) {
        if (source.getClass() == ArrayList.class) {
            copyList(copier, (ArrayList<?>) source, (ArrayList<@Nullable Object>) elements(target));
            return;
        }
        ObjectStack stack = copier.stack;
        int start = stack.size();
        collection.flatten(source, keyClass, stack);
        for (int at = start, end = stack.size(); at < end; at += stride) {
            stack.set(at, keys.copy(copier, stack.get(at)));
            if (values != null) {
                stack.set(at + 1, values.copy(copier, stack.get(at + 1)));
            }
        }
        fillOrPostpone(target, stack, start, copier.postponed);
    }

    @SuppressWarnings("NonApiType") // The exact class lets the JIT inline its methods.
    private void copyList(GraphCopier copier, ArrayList<?> source, ArrayList<@Nullable Object> target) {
        int size = source.size();
        while (target.size() > size) {
            target.remove(target.size() - 1);
        }
        while (target.size() < size) {
            target.add(null);
        }
        for (int i = 0; i < size; i++) {
            i += hasRuns ? copier.copyRepeated(source, target, i) : 0;
            if (i < size) {
                Object copy = copier.element(source.get(i), keys);
                if (target.get(i) != copy) {
                    target.set(i, copy);
                }
            }
        }
    }

    /** A postponed collection stands on its stack as its type, its contents and then itself. */
    private void fillOrPostpone(Object container, ObjectStack stack, int start, ObjectStack postponed) {
        if (fillsLast) {
            postponed.push(this);
            for (int at = start; at < stack.size(); at++) {
                postponed.push(stack.get(at));
            }
            postponed.push(container);
        } else {
            fill(container, stack, start, stack.size());
            checkSize(container, stack.size() - start);
        }
        stack.popTo(start);
    }

    /**
     * Fills the collections that had to wait until all entities have their fields. A key's place may depend on another
     * of them, so this goes on until each finds all its keys.
     */
    static void fillPostponed(ObjectStack postponed) {
        boolean changed = true;
        for (int round = 1; round <= MAX_ROUNDS && changed; round++) {
            changed = false;
            int last = postponed.size() - 1;
            for (int at = last; at >= 0; at--) {
                if (postponed.get(at) instanceof CollectionType type) {
                    Object container = Objects.requireNonNull(postponed.get(last));
                    changed |= type.fill(container, postponed, at + 1, last);
                    if (round == MAX_ROUNDS) {
                        type.checkSize(container, last - at - 1);
                    }
                    last = at - 1;
                }
            }
        }
        postponed.popTo(0);
    }

    private void checkSize(Object container, int objects) {
        if (sizeOf(container) * stride != objects) {
            throw new IllegalStateException(
                    "A " + kind.getSimpleName() + " of the state would lose elements, since some"
                            + " of its keys are now equal. What equals() and compareTo() read must be saved, and must not change"
                            + " while the key is in a set or map");
        }
    }

    /**
     * Gives a collection the contents of a part of the stack. It keeps its nodes if the keys stay.
     *
     * @return whether the keys changed
     */
    private boolean fill(Object container, ObjectStack stack, int start, int end) {
        boolean sameKeys = hasKeys(container, stack, start, end);
        if (values != null) {
            Map<@Nullable Object, @Nullable Object> map = entries(container);
            if (!sameKeys) {
                map.clear();
            }
            for (int at = start; at < end; at += 2) {
                map.put(stack.get(at), stack.get(at + 1));
            }
        } else if (!sameKeys) {
            elements(container).clear();
            for (int at = start; at < end; at++) {
                elements(container).add(stack.get(at));
            }
        }
        return !sameKeys;
    }

    private boolean hasKeys(Object container, ObjectStack stack, int start, int end) {
        int top = stack.size();
        if (sizeOf(container) * stride != end - start) {
            return false;
        }
        collection.flatten(container, keyClass, stack);
        boolean same = true;
        for (int at = start; at < end && same; at += stride) {
            Object key = stack.get(at);
            same = key == stack.get(top + at - start) && (!fillsLast || canFind(container, key));
        }
        stack.popTo(top);
        return same;
    }

    /** An entity that is reused for another may have changed its hash code since it was put there. */
    private boolean canFind(Object container, @Nullable Object key) {
        return values == null
                ? ((Set<?>) container).contains(key)
                : entries(container).containsKey(key);
    }

    @SuppressWarnings("unchecked") // The generated code gives a collection only elements of its declared type.
    private static Collection<@Nullable Object> elements(Object container) {
        return (Collection<@Nullable Object>) container;
    }

    @SuppressWarnings("unchecked") // As above.
    private static Map<@Nullable Object, @Nullable Object> entries(Object container) {
        return (Map<@Nullable Object, @Nullable Object>) container;
    }
}
