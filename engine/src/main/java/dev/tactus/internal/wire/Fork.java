package dev.tactus.internal.wire;

/**
 * Where a match left the history of one of its earlier hosts, who may have played on.
 *
 * @param generation that host's
 * @param tick the last one that was taken from it
 */
public record Fork(long generation, long tick) {
    /** The most that a welcome lists. */
    public static final int MAX_LISTED = 64;
}
