package dev.tactus.internal.file;

/**
 * The key that a seat belongs to.
 *
 * @param guest whether the key is a throwaway one, so that its player cannot come back
 * @param tick the tick in which the player last joined or left
 */
public record SeatKey(String fingerprint, boolean guest, long tick) {}
