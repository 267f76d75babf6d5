package dev.tactus.internal.graph;

import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers objects by identity, from 1, in the order in which a walk over a state first meets them. Null is number 0. It
 * remembers the last walk, so an object that comes in the same place again costs one comparison. It allocates only to
 * grow.
 */
final class ObjectNumbers {
    /** This walk's objects below {@link #next}, and from there the last walk's. None is here twice. */
    private @Nullable Object[] objects = new Object[16];

    /** An open hash table of numbers. A slot is stale, and harmless, once its number is another object's. */
    private int[] slots = new int[64];

    private int filledSlots;
    private int next = 1;
    private int lastEnd = 1;
    private boolean isWalking;

    /** Begins a walk. One that an exception broke off is forgotten, since its user may not have caught up with it. */
    void begin() {
        if (isWalking) {
            Arrays.fill(objects, null);
        }
        isWalking = true;
        next = 1;
    }

    /** Lets go of the objects that this walk did not meet. */
    void end() {
        if (lastEnd > next) {
            Arrays.fill(objects, next, lastEnd, null);
        }
        lastEnd = next;
        isWalking = false;
    }

    /** The number that the next new object gets. */
    int next() {
        return next;
    }

    /** The objects by number. */
    @Nullable
    Object[] array() {
        return objects;
    }

    /** The object's number, which is {@link #next} if this walk has not met it yet. */
    int numberOf(Object object) {
        return objects[next] == object ? next++ : lookUp(object);
    }

    /** Meets a list's elements from an index on, while they are the last walk's next objects. Returns how many were. */
    @SuppressWarnings("NonApiType") // The exact class lets the JIT inline its methods.
    int repeat(ArrayList<?> list, int from) {
        @Nullable Object[] expected = objects;
        int first = next;
        int most = Math.min(list.size() - from, expected.length - first);
        int count = 0;
        while (count < most && expected[first + count] != null && expected[first + count] == list.get(from + count)) {
            count++;
        }
        next += count;
        return count;
    }

    private int lookUp(Object object) {
        int mask = slots.length - 1;
        int slot = System.identityHashCode(object) & mask;
        while (slots[slot] != 0) {
            int number = slots[slot];
            if (objects[number] == object) {
                return number < next ? number : move(object, slot);
            }
            slot = (slot + 1) & mask;
        }
        filledSlots++;
        return add(object, slot);
    }

    private int move(Object object, int slot) {
        objects[slots[slot]] = null;
        return add(object, slot);
    }

    private int add(Object object, int slot) {
        objects[next] = object;
        slots[slot] = next++;
        if (next == objects.length) {
            objects = Arrays.copyOf(objects, 2 * next);
            slots = new int[4 * objects.length];
            index();
        } else if (2 * filledSlots > slots.length) {
            Arrays.fill(slots, 0);
            index();
        }
        return next - 1;
    }

    private void index() {
        int mask = slots.length - 1;
        filledSlots = 0;
        for (int number = 0; number < objects.length; number++) {
            if (objects[number] != null) {
                int slot = System.identityHashCode(objects[number]) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = number;
                filledSlots++;
            }
        }
    }
}
