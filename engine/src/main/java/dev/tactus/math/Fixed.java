package dev.tactus.math;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Fixed-point numbers in a {@code long}, with 32 bits on each side of the point: from -2<sup>31</sup> to just under
 * 2<sup>31</sup>, in steps of 2<sup>-32</sup>. Add, subtract, compare, and multiply or divide by a whole number with
 * Java's own operators, which wrap on overflow.
 *
 * <pre>{@code
 * long seconds = Fixed.ratio(tick.lengthNs(), 1_000_000_000);
 * x += Fixed.multiply(Fixed.multiply(speed, seconds), Fixed.cos(heading));
 * }</pre>
 *
 * <p>Each result is the same on every JVM and in every release. One that is out of range saturates: it becomes
 * {@link Long#MAX_VALUE} or {@link Long#MIN_VALUE}. Angles are in radians. Any thread may call any method, and only
 * {@link #toString(long)} allocates.
 */
public final class Fixed {
    /** The bits after the point. */
    public static final int FRACTION_BITS = 32;

    /** 1. */
    public static final long ONE = 1L << FRACTION_BITS;

    /** 0.5. */
    public static final long HALF = ONE / 2;

    /** The number nearest to half a turn. */
    public static final long PI = 13_493_037_705L;

    /** The number nearest to a quarter of a turn. */
    public static final long HALF_PI = 6_746_518_852L;

    /** The number nearest to a whole turn. */
    public static final long TWO_PI = 26_986_075_409L;

    private static final double SCALE = 0x1p32;

    private Fixed() {}

    /** A whole number, exactly. */
    public static long of(int whole) {
        return (long) whole << FRACTION_BITS;
    }

    /**
     * The quotient of two whole numbers, rounded towards zero.
     *
     * @throws ArithmeticException if the denominator is 0
     */
    public static long ratio(long numerator, long denominator) {
        return divide(numerator, denominator);
    }

    /**
     * The nearest number, or the even one of two. It is for constants and data files.
     *
     * @throws ArithmeticException for NaN
     */
    public static long fromDouble(double value) {
        if (Double.isNaN(value)) {
            throw new ArithmeticException("NaN has no fixed-point value");
        }
        return (long) Math.rint(value * SCALE);
    }

    /** The nearest double, as for drawing. It is exact below 2<sup>21</sup>. */
    public static double toDouble(long value) {
        return value / SCALE;
    }

    /** The greatest whole number that is not above the value, such as the tile that a position is on. */
    public static int floor(long value) {
        return (int) (value >> FRACTION_BITS);
    }

    /** The least whole number that is not below the value, and at most {@link Integer#MAX_VALUE}. */
    public static int ceil(long value) {
        return floor(Math.min(value, of(Integer.MAX_VALUE)) + ONE - 1);
    }

    /** The nearest whole number, or the greater of two, and at most {@link Integer#MAX_VALUE}. */
    public static int round(long value) {
        return floor(Math.min(value, of(Integer.MAX_VALUE)) + HALF);
    }

    /** The exact product, rounded towards zero. So mirrored moves stay mirrored, and damping comes to rest. */
    public static long multiply(long a, long b) {
        long high = Math.multiplyHigh(a, b);
        if (high != (int) high) {
            return saturated(high < 0);
        }
        long low = a * b;
        long floor = (high << FRACTION_BITS) | (low >>> FRACTION_BITS);
        return high < 0 && (int) low != 0 ? floor + 1 : floor;
    }

    /**
     * The exact quotient, rounded towards zero.
     *
     * @throws ArithmeticException if the divisor is 0
     */
    public static long divide(long dividend, long divisor) {
        boolean negative = (dividend ^ divisor) < 0;
        long whole = Math.abs(dividend / divisor);
        if (whole >>> (FRACTION_BITS - 1) != 0) {
            return saturated(negative);
        }
        long rest = Math.abs(dividend % divisor);
        // The estimate is pushed down by more than its error, so it is right or one too low.
        long fraction = (long) (rest / Math.abs((double) divisor) * SCALE - 0x1p-10);
        long unsignedDivisor = Math.abs(divisor);
        if (Long.compareUnsigned((rest << FRACTION_BITS) - fraction * unsignedDivisor, unsignedDivisor) >= 0) {
            fraction++;
        }
        long magnitude = (whole << FRACTION_BITS) | fraction;
        return negative ? -magnitude : magnitude;
    }

    /**
     * The exact square root, rounded down.
     *
     * @throws ArithmeticException if the value is negative
     */
    public static long sqrt(long value) {
        if (value < 0) {
            throw new ArithmeticException("The square root of a negative number: " + toString(value));
        }
        return root(value >>> FRACTION_BITS, value << FRACTION_BITS, value * SCALE);
    }

    /** The exact length of a vector, rounded down. The squares cannot overflow, as those of {@link #multiply} would. */
    public static long hypot(long x, long y) {
        long low = x * x + y * y;
        long carry = Long.compareUnsigned(low, x * x) < 0 ? 1 : 0;
        long high = Math.multiplyHigh(x, x) + Math.multiplyHigh(y, y) + carry;
        return root(high, low, (double) x * (double) x + (double) y * (double) y);
    }

    /** The sine of any angle, within 0.501 steps. */
    public static long sin(long angle) {
        return Circle.sin(Circle.phase(Math.abs(angle))) * Long.signum(angle);
    }

    /** The cosine of any angle, within 0.501 steps. */
    public static long cos(long angle) {
        return Circle.sin(Circle.phase(Math.abs(angle)) + Circle.QUARTER_TURN);
    }

    /** The angle of a vector, from {@code -PI} to {@link #PI} and within 0.501 steps. That of the zero vector is 0. */
    public static long atan2(long y, long x) {
        // Java specifies every bit of a StrictMath result.
        return fromDouble(StrictMath.atan2((double) y, (double) x));
    }

    /** The value in decimal, to 10 places at most, which tells any two apart. */
    public static String toString(long value) {
        return BigDecimal.valueOf(value)
                .divide(BigDecimal.valueOf(ONE), 10, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static long saturated(boolean negative) {
        return negative ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** The root of an unsigned 128-bit number. Floating point gives a lower bound, and exact squares the last bits. */
    private static long root(long high, long low, double roughly) {
        long root = (long) (Math.sqrt(roughly) * (1 - 0x1p-50));
        for (long step = Long.highestOneBit((root >>> 48) + 1); step > 0; step >>= 1) {
            long next = root + step;
            int order = Long.compareUnsigned(Math.multiplyHigh(next, next), high);
            if (next > 0 && (order < 0 || (order == 0 && Long.compareUnsigned(next * next, low) <= 0))) {
                root = next;
            }
        }
        return root;
    }
}
