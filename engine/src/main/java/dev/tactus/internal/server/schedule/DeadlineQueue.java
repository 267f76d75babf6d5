package dev.tactus.internal.server.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who is due when: a binary heap whose entries know their place, so that moving one neither searches nor allocates.
 * Finding that nobody is due costs the same however many wait. The heap is held in arrays of numbers, so that a move
 * touches no other entry's object.
 *
 * @param <T> who is due
 */
public final class DeadlineQueue<T> {
    /** A time that has always come, since the server's clock starts at 0. */
    public static final long AT_ONCE = 0;

    public static final long NEVER = Long.MAX_VALUE;

    private static final int UNLISTED = -1;

    /** The owner of each id. An entry has an id while it is listed. */
    private final List<@Nullable T> owners = new ArrayList<>();

    /** The place of each id in the heap. */
    private int[] places = new int[1];

    /** The id at each place. Beyond the heap's end lie the ids that are free. */
    private int[] ids = new int[1];

    /** The deadline at each place. */
    private long[] timesNs = new long[1];

    private int size;

    /** An entry that is not listed until it is given a time. */
    public Entry entry(T owner) {
        return new Entry(owner);
    }

    public int size() {
        return size;
    }

    public long nextNs() {
        return size == 0 ? NEVER : timesNs[0];
    }

    /** Whoever has been due for longest. The entry stays until it is moved or removed. */
    public @Nullable T due(long nowNs) {
        return nextNs() <= nowNs ? owners.get(ids[0]) : null;
    }

    public List<T> all() {
        return Arrays.stream(ids, 0, size)
                .<T>mapToObj(id -> Objects.requireNonNull(owners.get(id)))
                .toList();
    }

    /** Gives an owner the last place, and returns its id. */
    private int list(T owner) {
        if (size == ids.length) {
            places = Arrays.copyOf(places, 2 * size);
            ids = Arrays.copyOf(ids, 2 * size);
            timesNs = Arrays.copyOf(timesNs, 2 * size);
        }
        if (size == owners.size()) {
            ids[size] = size;
            owners.add(null);
        }
        int id = ids[size];
        owners.set(id, owner);
        places[id] = size++;
        return id;
    }

    private void unlist(int id) {
        owners.set(id, null);
        size--;
        if (places[id] < size) {
            settle(ids[size], timesNs[size], places[id]);
        }
        ids[size] = id;
    }

    /** Puts an id where its time belongs, starting from a place that is vacant. */
    private void settle(int id, long timeNs, int vacant) {
        int place = vacant;
        for (; place > 0 && timesNs[(place - 1) / 2] > timeNs; place = (place - 1) / 2) {
            put(ids[(place - 1) / 2], timesNs[(place - 1) / 2], place);
        }
        for (int child = earlierChild(place); child > 0 && timesNs[child] < timeNs; child = earlierChild(place)) {
            put(ids[child], timesNs[child], place);
            place = child;
        }
        put(id, timeNs, place);
    }

    /** The place of the child that is due first, or 0 if there is none. */
    private int earlierChild(int place) {
        int left = 2 * place + 1;
        if (left >= size) {
            return 0;
        }
        return left + 1 < size && timesNs[left + 1] < timesNs[left] ? left + 1 : left;
    }

    private void put(int id, long timeNs, int place) {
        ids[place] = id;
        timesNs[place] = timeNs;
        places[id] = place;
    }

    /** One owner's place. */
    public final class Entry {
        private final T owner;
        private int id = UNLISTED;

        private Entry(T owner) {
            this.owner = owner;
        }

        public boolean isListed() {
            return id != UNLISTED;
        }

        public void set(long timeNs) {
            if (!isListed()) {
                id = list(owner);
            }
            settle(id, timeNs, places[id]);
        }

        /** Makes a listed entry due at once. */
        public void hurry() {
            if (isListed()) {
                set(AT_ONCE);
            }
        }

        public void remove() {
            if (isListed()) {
                unlist(id);
                id = UNLISTED;
            }
        }
    }
}
