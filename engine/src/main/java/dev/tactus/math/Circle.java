package dev.tactus.math;

/** The sine in whole numbers. A phase is an angle of which 2<sup>64</sup> make a turn, so it wraps by itself. */
final class Circle {
    static final long QUARTER_TURN = 1L << 62;

    /** The series work with 62 bits after the point. */
    private static final long UNIT = 1L << 62;

    private static final int SPARE_BITS = 62 - Fixed.FRACTION_BITS;
    private static final long HALF_PI = 0x6487_ED51_10B4_611AL;

    // 2^32 / (2 pi) is the first of these plus the second, which is negative, over 2^64.
    private static final long PHASE_PER_STEP = 683_565_276L;
    private static final long PHASE_PER_STEP_FRACTION = 0x9391_054A_7F09_D5F4L;

    private static final int TERMS = 8;
    private static final long[] INVERSE_FACTORIALS = new long[2 * TERMS];

    static {
        INVERSE_FACTORIALS[0] = UNIT;
        for (int n = 1; n < INVERSE_FACTORIALS.length; n++) {
            INVERSE_FACTORIALS[n] = INVERSE_FACTORIALS[n - 1] / n;
        }
    }

    private Circle() {}

    /** The phase of an unsigned fixed-point angle. */
    static long phase(long angle) {
        long fraction = Math.multiplyHigh(angle, PHASE_PER_STEP_FRACTION) + (angle < 0 ? PHASE_PER_STEP_FRACTION : 0);
        return angle * PHASE_PER_STEP + fraction;
    }

    /** Sums the Taylor series around the nearest quarter turn: the cosine's for an odd one, the sine's for an even. */
    static long sin(long phase) {
        int quarter = (int) ((phase + QUARTER_TURN / 2) >>> 62);
        long x = times(phase - quarter * QUARTER_TURN, HALF_PI);
        long square = times(x, x);
        int firstPower = 1 - (quarter & 1);
        long sum = 0;
        for (int term = TERMS - 1; term >= 0; term--) {
            sum = INVERSE_FACTORIALS[2 * term + firstPower] - times(sum, square);
        }
        long precise = firstPower == 1 ? times(sum, x) : sum;
        long rounded = (precise + (1L << (SPARE_BITS - 1))) >> SPARE_BITS;
        return quarter < 2 ? rounded : -rounded;
    }

    private static long times(long a, long b) {
        return Math.multiplyHigh(a, b) << 2;
    }
}
