package dev.tactus.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** The reference: arithmetic on as many digits as it takes, which shares no constant with {@link Fixed}. */
final class Exact {
    private static final MathContext DIGITS = new MathContext(50);
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("1e-40");
    private static final BigDecimal STEPS = new BigDecimal(1L << 32);

    /** Each round of x + sin x triples the digits that are right. */
    static final BigDecimal PI = refine(refine(refine(refine(BigDecimal.valueOf(3)))));

    private Exact() {}

    static BigInteger big(long value) {
        return BigInteger.valueOf(value);
    }

    static long saturated(BigInteger value) {
        return value.max(big(Long.MIN_VALUE)).min(big(Long.MAX_VALUE)).longValueExact();
    }

    static BigDecimal real(long fixed) {
        return new BigDecimal(fixed).divide(STEPS);
    }

    static double steps(BigDecimal real) {
        return real.multiply(STEPS).abs().doubleValue();
    }

    static BigDecimal sin(BigDecimal angle) {
        BigDecimal reduced = angle.remainder(PI.add(PI));
        return series(reduced, reduced, 1);
    }

    static BigDecimal cos(BigDecimal angle) {
        return series(angle.remainder(PI.add(PI)), BigDecimal.ONE, 0);
    }

    private static BigDecimal refine(BigDecimal nearPi) {
        return nearPi.add(series(nearPi, nearPi, 1));
    }

    private static BigDecimal series(BigDecimal x, BigDecimal first, int firstPower) {
        BigDecimal factor = x.multiply(x, DIGITS).negate();
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = first;
        for (long n = firstPower; term.abs().compareTo(NEGLIGIBLE) > 0; n += 2) {
            sum = sum.add(term, DIGITS);
            term = term.multiply(factor).divide(BigDecimal.valueOf((n + 1) * (n + 2)), DIGITS);
        }
        return sum;
    }
}
