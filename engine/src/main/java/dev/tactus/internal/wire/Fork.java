package dev.tactus.internal.wire;

/**
 * Where a match left the history of one of its earlier hosts, who may have played on.
 *
 * @param generation that host's
 * @param tenures the highest tenure that was taken from it. The match has no input that it got in a higher one
 */
public record Fork(long generation, long tenures) {
    /** The most that a welcome lists. */
    public static final int MAX_LISTED = 64;
}
