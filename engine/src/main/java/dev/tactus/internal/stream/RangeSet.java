package dev.tactus.internal.stream;

/** A bounded set of half-open ranges of positions, sorted, with touching ranges merged. */
final class RangeSet {
    private final long[] starts;
    private final long[] ends;
    private int size;

    RangeSet(int capacity) {
        starts = new long[capacity];
        ends = new long[capacity];
    }

    boolean isEmpty() {
        return size == 0;
    }

    long firstStart() {
        return starts[0];
    }

    long firstEnd() {
        return ends[0];
    }

    long lastEnd() {
        return ends[size - 1];
    }

    void clear() {
        size = 0;
    }

    /** Adds a range, or returns false if that would take a range more than the set can hold. */
    boolean add(long start, long end) {
        int first = firstEndingFrom(start);
        int last = first;
        while (last < size && starts[last] <= end) {
            last++;
        }
        if (first == last) {
            if (size == starts.length) {
                return false;
            }
            replace(first, first, 1);
            starts[first] = start;
            ends[first] = end;
        } else {
            starts[first] = Math.min(start, starts[first]);
            ends[first] = Math.max(end, ends[last - 1]);
            replace(first + 1, last, 0);
        }
        return true;
    }

    /** Adds a range. A full set stretches a neighbour over it, and so gains positions that were not asked for. */
    void cover(long start, long end) {
        if (!add(start, end)) {
            int next = firstEndingFrom(start);
            add(next == size ? ends[size - 1] : start, next == size ? end : starts[next]);
        }
    }

    /** Removes every position before this one. */
    void removeBefore(long position) {
        replace(0, firstEndingFrom(position + 1), 0);
        if (size > 0 && starts[0] < position) {
            starts[0] = position;
        }
    }

    /** The first position from this one on that is not in the set. */
    long nextMissing(long position) {
        int index = firstEndingFrom(position + 1);
        return index < size && starts[index] <= position ? ends[index] : position;
    }

    /** The first position from this one on that is in the set, or {@link Long#MAX_VALUE}. */
    long nextPresent(long position) {
        int index = firstEndingFrom(position + 1);
        return index < size ? Math.max(position, starts[index]) : Long.MAX_VALUE;
    }

    private int firstEndingFrom(long position) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ends[middle] < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Puts {@code count} slots in place of those from {@code from} up to {@code to}. */
    private void replace(int from, int to, int count) {
        if (to - from != count) {
            System.arraycopy(starts, to, starts, from + count, size - to);
            System.arraycopy(ends, to, ends, from + count, size - to);
            size += count - (to - from);
        }
    }
}
