package dev.tactus.internal.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers objects by identity, in the order in which a walk over a state first meets them. It remembers the last walk,
 * so an object that comes in the same place again costs one comparison, and allocates only to grow.
 */
final class ObjectNumbers {
    /** This walk's objects below {@link #count}, and above that the last walk's. None is here twice. */
    private @Nullable Object[] objects = new Object[16];

    /** An open hash table of numbers plus one. A slot is stale, and harmless, once its number is another object's. */
    private int[] slots = new int[64];

    private int filledSlots;
    private int count;
    private int lastCount;

    void begin() {
        lastCount = Math.max(lastCount, count);
        count = 0;
    }

    /** Lets go of the objects that this walk did not meet. */
    void end() {
        if (lastCount > count) {
            Arrays.fill(objects, count, lastCount, null);
        }
        lastCount = count;
    }

    int count() {
        return count;
    }

    @SuppressWarnings("NullAway") // Every number below the count has an object.
    Object get(int number) {
        return objects[number];
    }

    /** The object's number. That is the count before the call if this walk has not met it yet. */
    int numberOf(Object object) {
        return objects[count] == object ? count++ : lookUp(object);
    }

    private int lookUp(Object object) {
        int mask = slots.length - 1;
        int slot = System.identityHashCode(object) & mask;
        while (slots[slot] != 0) {
            int number = slots[slot] - 1;
            if (objects[number] == object) {
                return number < count ? number : move(object, slot);
            }
            slot = (slot + 1) & mask;
        }
        filledSlots++;
        return add(object, slot);
    }

    private int move(Object object, int slot) {
        objects[slots[slot] - 1] = null;
        return add(object, slot);
    }

    private int add(Object object, int slot) {
        objects[count++] = object;
        slots[slot] = count;
        if (count == objects.length) {
            objects = Arrays.copyOf(objects, 2 * count);
            slots = new int[4 * objects.length];
            index();
        } else if (2 * filledSlots > slots.length) {
            Arrays.fill(slots, 0);
            index();
        }
        return count - 1;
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
                slots[slot] = number + 1;
                filledSlots++;
            }
        }
    }
}
