package dev.tactus.internal.server.schedule;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is due when: a binary heap whose entries know their place, so that moving one neither searches nor allocates.
 * Finding that nobody is due costs the same however many wait.
 *
 * @param <T> who is due
 */
public final class Agenda<T> {
    /** A time that has always come, since the server's clock starts at 0. */
    public static final long AT_ONCE = 0;

    public static final long NEVER = Long.MAX_VALUE;

    private static final int UNLISTED = -1;

    private final List<Entry> heap = new ArrayList<>();

    /** An entry that is not listed until it is given a time. */
    public Entry entry(T owner) {
        return new Entry(owner);
    }

    public int size() {
        return heap.size();
    }

    public long nextNs() {
        return heap.isEmpty() ? NEVER : heap.get(0).dueNs;
    }

    /** Whoever has been due for longest. The entry stays until it is moved or removed. */
    public @Nullable T due(long nowNs) {
        return nextNs() <= nowNs ? heap.get(0).owner : null;
    }

    public List<T> all() {
        return heap.stream().map(entry -> entry.owner).toList();
    }

    /** One owner's place. */
    public final class Entry {
        private final T owner;
        private long dueNs;
        private int index = UNLISTED;

        private Entry(T owner) {
            this.owner = owner;
        }

        public boolean isListed() {
            return index != UNLISTED;
        }

        public void set(long timeNs) {
            dueNs = timeNs;
            if (!isListed()) {
                index = heap.size();
                heap.add(this);
            }
            settle();
        }

        /** Makes a listed entry due at once. */
        public void hurry() {
            if (isListed()) {
                set(AT_ONCE);
            }
        }

        public void remove() {
            if (isListed()) {
                Entry last = heap.remove(heap.size() - 1);
                if (index < heap.size()) {
                    last.moveTo(index);
                    last.settle();
                }
                index = UNLISTED;
            }
        }

        private void settle() {
            int place = index;
            for (; place > 0 && heap.get((place - 1) / 2).dueNs > dueNs; place = (place - 1) / 2) {
                heap.get((place - 1) / 2).moveTo(place);
            }
            for (int child = earlierChild(place);
                    child > 0 && heap.get(child).dueNs < dueNs;
                    child = earlierChild(place)) {
                heap.get(child).moveTo(place);
                place = child;
            }
            moveTo(place);
        }

        /** The index of the child that is due first, or 0 if there is none. */
        private int earlierChild(int place) {
            int left = 2 * place + 1;
            if (left >= heap.size()) {
                return 0;
            }
            return left + 1 < heap.size() && heap.get(left + 1).dueNs < heap.get(left).dueNs ? left + 1 : left;
        }

        private void moveTo(int place) {
            index = place;
            heap.set(place, this);
        }
    }
}
