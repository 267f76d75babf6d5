package dev.tactus.math;

import static dev.tactus.math.Exact.big;
import static dev.tactus.math.Exact.real;
import static dev.tactus.math.Exact.saturated;
import static dev.tactus.math.Exact.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FixedTest {
    private static final double STATED_ERROR = 0.501;

    /** Every magnitude is as likely as any other, and so are the neighbours of powers of two and of quarter turns. */
    @Provide
    Arbitrary<Long> numbers() {
        return Arbitraries.oneOf(
                Arbitraries.randomValue(FixedTest::anyMagnitude),
                Arbitraries.randomValue(FixedTest::anyMagnitude),
                Arbitraries.randomValue(
                        random -> ((random.nextBoolean() ? 1L : -1L) << random.nextInt(64)) + random.nextInt(5) - 2),
                Arbitraries.randomValue(
                        random -> (random.nextInt(33) - 16) * Fixed.HALF_PI / 2 + random.nextInt(9) - 4),
                Arbitraries.of(0L, Fixed.ONE, -1L, Long.MIN_VALUE, Long.MAX_VALUE));
    }

    @Property(tries = 10_000, seed = "1")
    void productsAndQuotientsAreExactTowardsZeroOrSaturate(@ForAll("numbers") long a, @ForAll("numbers") long b) {
        long product = Fixed.multiply(a, b);
        assertThat(product).isEqualTo(saturated(big(a).multiply(big(b)).divide(big(Fixed.ONE))));
        if (b != 0) {
            assertThat(Fixed.divide(a, b))
                    .isEqualTo(saturated(big(a).shiftLeft(32).divide(big(b))));
            // These quotients lie just beside a step, where an estimate goes wrong.
            assertThat(Fixed.ratio(product, b))
                    .isEqualTo(saturated(big(product).shiftLeft(32).divide(big(b))));
        }
    }

    @Property(tries = 10_000, seed = "2")
    void rootsAreExactAndRoundedDown(@ForAll("numbers") long a, @ForAll("numbers") long b) {
        assertThat(Fixed.hypot(a, b))
                .isEqualTo(saturated(big(a).pow(2).add(big(b).pow(2)).sqrt()));
        for (long value : new long[] {a & Long.MAX_VALUE, Fixed.multiply(a, a)}) {
            assertThat(Fixed.sqrt(value))
                    .isEqualTo(big(value).shiftLeft(32).sqrt().longValueExact());
        }
    }

    @Property(tries = 1_500, seed = "3")
    void sineAndCosineKeepTheirStatedErrorAndSymmetry(@ForAll("numbers") long angle) {
        assertThat(steps(real(Fixed.sin(angle)).subtract(Exact.sin(real(angle)))))
                .isLessThan(STATED_ERROR);
        assertThat(steps(real(Fixed.cos(angle)).subtract(Exact.cos(real(angle)))))
                .isLessThan(STATED_ERROR);
        if (angle != Long.MIN_VALUE) {
            assertThat(Fixed.sin(-angle)).isEqualTo(-Fixed.sin(angle));
            assertThat(Fixed.cos(-angle)).isEqualTo(Fixed.cos(angle));
        }
    }

    @Property(tries = 1_500, seed = "4")
    void turningAVectorBackByItsAngleLaysItOnThePositiveAxis(@ForAll("numbers") long y, @ForAll("numbers") long x) {
        long angle = Fixed.atan2(y, x);
        BigDecimal sin = Exact.sin(real(angle));
        BigDecimal cos = Exact.cos(real(angle));
        BigDecimal along = real(x).multiply(cos).add(real(y).multiply(sin));
        BigDecimal across = real(y).multiply(cos).subtract(real(x).multiply(sin));

        assertThat(angle).isBetween(-Fixed.PI, Fixed.PI);
        if (x == 0 && y == 0) {
            assertThat(angle).isZero();
        } else {
            assertThat(along).isPositive();
            assertThat(steps(across) / along.doubleValue()).isLessThan(STATED_ERROR);
        }
    }

    @Property(tries = 3_000, seed = "5")
    void conversionsRoundAsStated(@ForAll("numbers") long value) {
        BigDecimal exact = real(value);
        BigDecimal capped = exact.min(BigDecimal.valueOf(Integer.MAX_VALUE));

        assertThat(Fixed.floor(value)).isEqualTo(whole(exact, RoundingMode.FLOOR));
        assertThat(Fixed.ceil(value)).isEqualTo(whole(capped, RoundingMode.CEILING));
        assertThat(Fixed.round(value)).isEqualTo(whole(capped.add(new BigDecimal("0.5")), RoundingMode.FLOOR));
        assertThat(real(Fixed.of((int) value))).isEqualByComparingTo(BigDecimal.valueOf((int) value));
        assertThat(Fixed.toDouble(value)).isEqualTo(exact.doubleValue());
        assertThat(Fixed.fromDouble(Fixed.toDouble(value >> 10))).isEqualTo(value >> 10);
        assertThat(steps(new BigDecimal(Fixed.toString(value)).subtract(exact))).isLessThan(0.5);
    }

    @Example
    void theConstantsAreNearestAndTheAxesExact() {
        assertThat(steps(real(Fixed.PI).subtract(Exact.PI))).isLessThan(0.5);
        assertThat(steps(real(Fixed.TWO_PI).subtract(Exact.PI.add(Exact.PI)))).isLessThan(0.5);
        assertThat(steps(real(2 * Fixed.HALF_PI).subtract(Exact.PI))).isLessThan(1);
        assertThat(new long[] {Fixed.sin(Fixed.PI), Fixed.cos(Fixed.HALF_PI), Fixed.sin(Fixed.TWO_PI)})
                .containsOnly(0);
        assertThat(new long[] {Fixed.cos(0), Fixed.sin(Fixed.HALF_PI), -Fixed.cos(Fixed.PI)})
                .containsOnly(Fixed.ONE);
        assertThat(Fixed.atan2(0, -1)).isEqualTo(Fixed.PI);
    }

    @Example
    void whatHasNoValueThrowsAndWhatIsTooLargeSaturates() {
        assertThatThrownBy(() -> Fixed.divide(0, 0)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> Fixed.sqrt(-Fixed.HALF)).hasMessageEndingWith("-0.5");
        assertThatThrownBy(() -> Fixed.fromDouble(Double.NaN)).isInstanceOf(ArithmeticException.class);
        assertThat(Fixed.fromDouble(1e10)).isEqualTo(Long.MAX_VALUE);
        assertThat(Fixed.fromDouble(Double.NEGATIVE_INFINITY)).isEqualTo(Long.MIN_VALUE);
        assertThat(Fixed.fromDouble(0x1.8p-32))
                .isEqualTo(Fixed.fromDouble(0x2.8p-32))
                .isEqualTo(2);
    }

    /** Players' saves and replays depend on every bit. If this fails, the code is wrong, and not these numbers. */
    @Example
    void resultsNeverChange() {
        assertThat(new long[] {Fixed.sqrt(Fixed.of(2)), Fixed.sin(Fixed.ONE), Fixed.cos(Fixed.ONE), Fixed.atan2(1, 2)})
                .containsExactly(6_074_000_999L, 3_614_090_360L, 2_320_580_734L, 1_991_351_318L);
        assertThat(new long[] {
                    digest(Fixed::multiply),
                    digest((a, b) -> Fixed.divide(a, b | 1)),
                    digest((a, b) -> Fixed.sqrt(a & Long.MAX_VALUE)),
                    digest(Fixed::hypot),
                    digest((a, b) -> Fixed.sin(a)),
                    digest((a, b) -> Fixed.cos(a)),
                    digest(Fixed::atan2)
                })
                .containsExactly(
                        -3483336301748545304L,
                        5839250609607478223L,
                        -1059304793488452863L,
                        8787976691434072681L,
                        571480628223241530L,
                        1281597476625064564L,
                        -5098734640987064785L);
    }

    /** Java specifies the numbers of {@link Random}. */
    private static long digest(LongBinaryOperator function) {
        Random random = new Random(1);
        long digest = 0;
        for (int i = 0; i < 200_000; i++) {
            digest = digest * 31 + function.applyAsLong(anyMagnitude(random), anyMagnitude(random));
        }
        return digest;
    }

    private static long anyMagnitude(Random random) {
        return random.nextLong() >> random.nextInt(64);
    }

    private static int whole(BigDecimal value, RoundingMode mode) {
        return value.setScale(0, mode).intValueExact();
    }
}
