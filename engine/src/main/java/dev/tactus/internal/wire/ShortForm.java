package dev.tactus.internal.wire;

/** Restores a counter of which only the low bits travelled. */
public final class ShortForm {
    private ShortForm() {}

    /** The number nearest to {@code near} with these low 16 bits. */
    public static long widen16(int low, long near) {
        return near + (short) (low - near);
    }

    /** The number nearest to {@code near} with these low 32 bits. */
    public static long widen32(long low, long near) {
        return near + (int) (low - near);
    }
}
