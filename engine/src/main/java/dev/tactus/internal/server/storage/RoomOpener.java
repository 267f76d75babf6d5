package dev.tactus.internal.server.storage;

import java.util.Collection;

/** A client that opened a room by naming it. One key may have an eighth of all rooms, and one address half. */
public record RoomOpener(String fingerprint, String address) {
    /** Whether this client may open one more room, given who opened each existing one and the limit for all rooms. */
    public boolean hasShareLeft(Collection<RoomOpener> others, int limit) {
        return others.stream()
                                .filter(other -> other.fingerprint.equals(fingerprint))
                                .count()
                        < (limit + 7) / 8
                && others.stream()
                                .filter(other -> other.address.equals(address))
                                .count()
                        < (limit + 1) / 2;
    }
}
