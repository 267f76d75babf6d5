package dev.tactus.internal.stream;

/**
 * A bounded set of half-open ranges of positions, sorted, with touching ranges merged. There is rarely more than one, so
 * the first is kept in fields, and the array is seldom touched.
 */
final class RangeSet {
    private final int capacity;
    /** The start and the end of each range after the first. */
    private final long[] others;

    private long firstStart;
    private long firstEnd;
    private int size;

    RangeSet(int capacity) {
        this.capacity = capacity;
        others = new long[2 * (capacity - 1)];
    }

    boolean isEmpty() {
        return size == 0;
    }

    long firstStart() {
        return firstStart;
    }

    long firstEnd() {
        return firstEnd;
    }

    long lastEnd() {
        return endOf(size - 1);
    }

    void clear() {
        size = 0;
    }

    /** Adds a range, or returns false if that would take a range more than the set can hold. */
    boolean add(long start, long end) {
        int first = firstEndingFrom(start);
        int last = first;
        while (last < size && startOf(last) <= end) {
            last++;
        }
        if (first == last) {
            if (size == capacity) {
                return false;
            }
            replace(first, first, 1);
            set(first, start, end);
        } else {
            set(first, Math.min(start, startOf(first)), Math.max(end, endOf(last - 1)));
            replace(first + 1, last, 0);
        }
        return true;
    }

    /** Adds a range. A full set stretches a neighbour over it, and so gains positions that were not asked for. */
    void cover(long start, long end) {
        if (!add(start, end)) {
            int next = firstEndingFrom(start);
            add(next == size ? endOf(size - 1) : start, next == size ? end : startOf(next));
        }
    }

    /** Removes every position before this one. */
    void removeBefore(long position) {
        replace(0, firstEndingFrom(position + 1), 0);
        if (size > 0 && firstStart < position) {
            firstStart = position;
        }
    }

    /** The first position from this one on that is not in the set. */
    long nextMissing(long position) {
        int index = firstEndingFrom(position + 1);
        return index < size && startOf(index) <= position ? endOf(index) : position;
    }

    /** The first position from this one on that is in the set, or {@link Long#MAX_VALUE}. */
    long nextPresent(long position) {
        int index = firstEndingFrom(position + 1);
        return index < size ? Math.max(position, startOf(index)) : Long.MAX_VALUE;
    }

    private int firstEndingFrom(long position) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (endOf(middle) < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Puts {@code count} slots in place of those from {@code from} up to {@code to}. */
    private void replace(int from, int to, int count) {
        int shift = count - (to - from);
        if (shift > 0) {
            for (int index = size - 1; index >= to; index--) {
                set(index + shift, startOf(index), endOf(index));
            }
        } else if (shift < 0) {
            for (int index = to; index < size; index++) {
                set(index + shift, startOf(index), endOf(index));
            }
        }
        size += shift;
    }

    private long startOf(int index) {
        return index == 0 ? firstStart : others[2 * index - 2];
    }

    private long endOf(int index) {
        return index == 0 ? firstEnd : others[2 * index - 1];
    }

    private void set(int index, long start, long end) {
        if (index == 0) {
            firstStart = start;
            firstEnd = end;
        } else {
            others[2 * index - 2] = start;
            others[2 * index - 1] = end;
        }
    }
}
