package dev.tactus.internal.sequencer;

/** Senders by the time of their next event, earliest first: a binary heap. Ties go to the lower player. */
final class Merge {
    private static final int PLAYER_BITS = 13;
    private static final long MAX_AGE_NS = 1L << 49;

    private final long[] keys;
    private int size;

    Merge(int capacity) {
        keys = new long[capacity];
    }

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        size = 0;
    }

    /** Adds a sender, from -1 up, whose next event is so old. */
    void add(int player, long ageNs) {
        long key = (-Math.min(ageNs, MAX_AGE_NS) << PLAYER_BITS) | (player + 1);
        int index = size++;
        while (index > 0 && keys[(index - 1) >> 1] > key) {
            keys[index] = keys[(index - 1) >> 1];
            index = (index - 1) >> 1;
        }
        keys[index] = key;
    }

    /** Removes and returns the sender with the oldest event. */
    int remove() {
        long first = keys[0];
        long last = keys[--size];
        int index = 0;
        for (int child = 1; child < size; child = 2 * index + 1) {
            if (child + 1 < size && keys[child + 1] < keys[child]) {
                child++;
            }
            if (keys[child] >= last) {
                break;
            }
            keys[index] = keys[child];
            index = child;
        }
        keys[index] = last;
        return (int) (first & ((1 << PLAYER_BITS) - 1)) - 1;
    }
}
