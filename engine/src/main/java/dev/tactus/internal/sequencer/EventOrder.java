package dev.tactus.internal.sequencer;

/**
 * The order of the events in one bundle: oldest first, and the lower player on a tie. An entry names only the sender,
 * since each sender's events leave their queue in order anyway.
 */
final class EventOrder {
    private static final int PLAYER_BITS = 13;
    private static final long MAX_AGE_NS = 1L << 49;

    /** Below this many entries a plain insertion sort is quickest. */
    private static final int FEW = 32;

    private final long[] keys;
    private int size;

    EventOrder(int capacity) {
        keys = new long[capacity];
    }

    int size() {
        return size;
    }

    /** Adds an event of a sender, from -1 up. */
    void add(int player, long ageNs) {
        keys[size++] = (-Math.min(ageNs, MAX_AGE_NS) << PLAYER_BITS) | (player + 1);
    }

    int player(int index) {
        return (int) (keys[index] & ((1 << PLAYER_BITS) - 1)) - 1;
    }

    void move(int from, int to) {
        keys[to] = keys[from];
    }

    void truncate(int newSize) {
        size = newSize;
    }

    /** A Shell sort: the JDK's sort allocates for input that is nearly in order, which is the usual case here. */
    void sort() {
        for (int gap = size / FEW * (FEW / 3) + 1; gap > 1; gap = gap / 3 + 1) {
            insert(gap);
        }
        insert(1);
    }

    private void insert(int gap) {
        long[] sorted = keys;
        for (int next = gap; next < size; next++) {
            long key = sorted[next];
            int index = next;
            for (; index >= gap && sorted[index - gap] > key; index -= gap) {
                sorted[index] = sorted[index - gap];
            }
            sorted[index] = key;
        }
    }
}
