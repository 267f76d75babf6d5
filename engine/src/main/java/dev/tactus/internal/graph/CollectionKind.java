package dev.tactus.internal.graph;

import dev.tactus.internal.state.EnumConstants;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.agrona.UnsafeApi;

/** The collections whose order is the same on every peer. */
public enum CollectionKind {
    ARRAY_LIST(ArrayList.class),
    LINKED_LIST(LinkedList.class),
    ARRAY_DEQUE(ArrayDeque.class),
    LINKED_HASH_SET(LinkedHashSet.class),
    TREE_SET(TreeSet.class),
    ENUM_SET(EnumSet.class),
    LINKED_HASH_MAP(LinkedHashMap.class),
    TREE_MAP(TreeMap.class),
    ENUM_MAP(EnumMap.class);

    /** No method tells a map's order. The field is part of its serialized form, so every JDK has it. */
    private static final long ACCESS_ORDER = Members.offsetOf(LinkedHashMap.class, "accessOrder");

    /** The JDK's collections that show no other one: the plain classes, and those that cannot change their size. */
    private static final String SELF_CONTAINED = "java\\.util\\.((concurrent\\.)?(?!Reverse)\\w+|Arrays\\$ArrayList"
            + "|ImmutableCollections\\$.*|Collections\\$.*(Empty|Singleton|Copies).*)";

    private static final ClassValue<Boolean> IS_SELF_CONTAINED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> collection) {
            return collection.getName().matches(SELF_CONTAINED);
        }
    };

    final Class<?> type;

    CollectionKind(Class<?> type) {
        this.type = type;
    }

    /** An empty collection. Only those of enums need the class of their keys. */
    @SuppressWarnings("JdkObsolete") // The game chose the LinkedList.
    Object create(Class<?> keys) {
        return switch (this) {
            case ARRAY_LIST -> new ArrayList<>();
            case LINKED_LIST -> new LinkedList<>();
            case ARRAY_DEQUE -> new ArrayDeque<>();
            case LINKED_HASH_SET -> new LinkedHashSet<>();
            case TREE_SET -> new TreeSet<>();
            case ENUM_SET -> EnumSet.noneOf(asEnum(keys));
            case LINKED_HASH_MAP -> new LinkedHashMap<>();
            case TREE_MAP -> new TreeMap<>();
            case ENUM_MAP -> new EnumMap<>(asEnum(keys));
        };
    }

    /** Pushes the elements in order, or each key and its value. */
    void flatten(Object container, Class<?> keys, ObjectStack onto) {
        checkRestorable(container);
        if (container instanceof EnumSet<?> set) {
            for (Enum<?> constant : EnumConstants.of(keys)) {
                if (set.contains(constant)) {
                    onto.push(constant);
                }
            }
        } else if (container instanceof EnumMap<?, ?> map) {
            for (Enum<?> constant : EnumConstants.of(keys)) {
                if (map.containsKey(constant)) {
                    onto.accept(constant, map.get(constant));
                }
            }
        } else if (container instanceof TreeSet<?> set) {
            flattenTree(set, onto);
        } else if (container instanceof Map<?, ?> map) {
            map.forEach(onto);
        } else {
            onto.pushAll((Collection<?>) container);
        }
    }

    /** A TreeSet offers only an iterator. In a loop of its own, the JIT does without allocating that. */
    @SuppressWarnings("NonApiType")
    private static void flattenTree(TreeSet<?> set, ObjectStack onto) {
        for (Object element : set) {
            onto.push(element);
        }
    }

    private void checkRestorable(Object container) {
        if ((container instanceof SortedSet<?> set && set.comparator() != null)
                || (container instanceof SortedMap<?, ?> map && map.comparator() != null)) {
            throw new IllegalStateException("The state holds a " + type.getSimpleName() + " with a Comparator, which"
                    + " cannot be saved. Make its keys Comparable, and leave the Comparator out");
        }
        if (container instanceof LinkedHashMap<?, ?> && UnsafeApi.getBoolean(container, ACCESS_ORDER)) {
            throw new IllegalStateException(
                    "The state holds a LinkedHashMap in access order, which a mere get() changes."
                            + " Use insertion order, and remove and put a key to move it to the end");
        }
        if (container.getClass() != type && !IS_SELF_CONTAINED.get(container.getClass())) {
            throw new IllegalStateException("The state holds a "
                    + container.getClass().getName() + ", which would be loaded as a plain " + type.getSimpleName()
                    + " with no link to any other collection. Use that in its place, or mark a view transient");
        }
    }

    /** Generics cannot name an enum that is known only at run time, so this one stands in for it. */
    @SuppressWarnings("unchecked")
    private static Class<CollectionKind> asEnum(Class<?> keys) {
        return (Class<CollectionKind>) keys;
    }
}
