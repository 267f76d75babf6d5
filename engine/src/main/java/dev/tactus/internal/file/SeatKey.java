package dev.tactus.internal.file;

import dev.tactus.game.Limits;

/**
 * The key that a seat belongs to.
 *
 * @param local which of the key's players has the seat: empty for the first, and the name of a further one
 * @param throwaway whether the key is a throwaway one, so that its player cannot come back
 * @param tick the tick in which the player last joined or left
 */
public record SeatKey(String fingerprint, String local, boolean throwaway, long tick) {
    /** A name, and the tab and digit that tell namesakes apart. */
    public static final int LOCAL_BYTES = Limits.NAME_BYTES + 2;
}
