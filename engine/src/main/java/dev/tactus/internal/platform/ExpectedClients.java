package dev.tactus.internal.platform;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Counts the clients that are about to come because their room changes servers. So many newcomers pass a limit on the
 * rate of newcomers. Who they are shows only later, so a stranger can take a place, but never more than were expected.
 * Not thread-safe.
 */
public final class ExpectedClients {
    /** A place that is not taken within this time lapses. */
    public static final long VALID_NS = 5_000_000_000L;

    private static final class Group {
        final long addedNs;
        int places;

        Group(int places, long addedNs) {
            this.places = places;
            this.addedNs = addedNs;
        }
    }

    /** The oldest is first. */
    private final Queue<Group> groups = new ArrayDeque<>();

    /** Expects so many more. */
    public void add(int clients, long nowNs) {
        removeSpent(nowNs);
        if (clients > 0) {
            groups.add(new Group(clients, nowNs));
        }
    }

    /** Takes a place, and returns whether there was one. */
    public boolean take(long nowNs) {
        boolean hasPlace = hasPlace(nowNs);
        if (hasPlace) {
            groups.element().places--;
        }
        return hasPlace;
    }

    /** Whether a place is left. */
    public boolean hasPlace(long nowNs) {
        removeSpent(nowNs);
        return !groups.isEmpty();
    }

    private void removeSpent(long nowNs) {
        while (!groups.isEmpty() && (groups.element().places == 0 || nowNs - groups.element().addedNs >= VALID_NS)) {
            groups.remove();
        }
    }
}
