package dev.tactus.internal.platform;

/**
 * Counts the clients that are about to come because their room changes servers. So many newcomers pass a limit on the
 * rate of newcomers. Who they are shows only later, so a stranger can take a place, but never more than were expected.
 * Not thread-safe.
 */
public final class ExpectedClients {
    /** Places that are not taken within this time after the last were added lapse. */
    public static final long VALID_NS = 5_000_000_000L;

    private int places;
    private long addedNs;

    /** Expects so many more. */
    public void add(int clients, long nowNs) {
        if (clients > 0) {
            places = (hasPlace(nowNs) ? places : 0) + clients;
            addedNs = nowNs;
        }
    }

    /** Takes a place, and returns whether there was one. */
    public boolean take(long nowNs) {
        boolean hasPlace = hasPlace(nowNs);
        places -= hasPlace ? 1 : 0;
        return hasPlace;
    }

    /** Whether a place is left. */
    public boolean hasPlace(long nowNs) {
        return places > 0 && nowNs - addedNs < VALID_NS;
    }
}
