package dev.tactus.internal.simnet;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RouteTest {
    private static final long MS = 1_000_000;

    /** The times cross the overflow of a {@code long} after a second. */
    private static final long ORIGIN = Long.MAX_VALUE - 1000 * MS;

    @Test
    void jitterSpreadsArrivalsButKeepsTheirOrder() {
        Route route = new Route(Conditions.roundTrip(ofMillis(50)).withJitter(ofMillis(10)), 1);

        List<Long> arrivals = sendEachMillisecond(route, 5000);

        assertThat(arrivals).hasSize(5000).isSorted().doesNotHaveDuplicates();
        List<Long> delays = new ArrayList<>();
        for (int i = 0; i < arrivals.size(); i++) {
            delays.add(arrivals.get(i) - i * MS);
        }
        assertThat(delays).allMatch(delay -> delay >= 25 * MS && delay <= 35 * MS);
        assertThat(delays).anyMatch(delay -> delay < 30 * MS).anyMatch(delay -> delay > 34 * MS);
    }

    @Test
    void losesAndDuplicatesTheGivenShares() {
        Route route = new Route(Conditions.PERFECT.withLoss(0.2).withDuplication(0.1), 2);

        List<Long> arrivals = sendEachMillisecond(route, 20_000);

        assertThat(route.count(RouteCounter.LOST)).isBetween(3700L, 4300L);
        assertThat(route.count(RouteCounter.DUPLICATED)).isBetween(1400L, 1800L);
        assertThat((long) arrivals.size())
                .isEqualTo(20_000 - route.count(RouteCounter.LOST) + route.count(RouteCounter.DUPLICATED));
    }

    @Test
    void reorderingLetsLaterDatagramsPass() {
        Route route = new Route(Conditions.PERFECT.withReordering(0.1, ofMillis(20)), 3);

        List<Long> arrivals = sendEachMillisecond(route, 2000);

        int overtaken = 0;
        for (int i = 1; i < arrivals.size(); i++) {
            overtaken += arrivals.get(i) < arrivals.get(i - 1) ? 1 : 0;
        }
        assertThat(arrivals).hasSize(2000);
        assertThat(overtaken).isBetween(120, 250);
    }

    @Test
    void burstsLoseRunsOfDatagrams() {
        Route route = new Route(Conditions.PERFECT.withBursts(ofMillis(450), ofMillis(50)), 4);

        List<Long> arrivals = sendEachMillisecond(route, 100_000);

        int gaps = 0;
        for (int i = 1; i < arrivals.size(); i++) {
            gaps += arrivals.get(i) - arrivals.get(i - 1) > MS ? 1 : 0;
        }
        assertThat(route.count(RouteCounter.LOST_IN_BURST)).isBetween(7000L, 13_000L);
        assertThat(gaps).isBetween(150, 250);
    }

    @Test
    void aNarrowLineCarriesItsRateAndBoundsItsQueue() {
        Route route = new Route(Conditions.PERFECT.withRate(400_000, ofMillis(100)), 5);

        List<Long> arrivals = sendEachMillisecond(route, 10_000);

        assertThat(arrivals.size()).as("100 bytes every 2 ms, and a full queue").isBetween(5045, 5055);
        assertThat(arrivals.get(arrivals.size() - 1)).isBetween(10_095 * MS, 10_102 * MS);
        assertThat(route.count(RouteCounter.OVERFLOWED)).isEqualTo(10_000 - arrivals.size());
    }

    @Test
    void aCutLosesEverythingUntilItEnds() {
        Route route = new Route(Conditions.PERFECT.withCut(true), 6);

        assertThat(route.send(100, 0)).isZero();
        route.set(route.conditions().withCut(false));
        assertThat(route.send(100, 1)).isOne();
        assertThat(route.count(RouteCounter.CUT)).isOne();
    }

    @Test
    void theSeedDecidesEverything() {
        Conditions bad = Conditions.PERFECT.withLoss(0.1).withJitter(ofMillis(5));

        assertThat(sendEachMillisecond(new Route(bad, 7), 500))
                .isEqualTo(sendEachMillisecond(new Route(bad, 7), 500))
                .isNotEqualTo(sendEachMillisecond(new Route(bad, 8), 500));
    }

    @Test
    void refusesImpossibleConditions() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Conditions.PERFECT.withLoss(5))
                .withMessage("The loss must be a share from 0 to 1, not 5.0");
        assertThatIllegalArgumentException().isThrownBy(() -> Conditions.PERFECT.withDuplication(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> Conditions.PERFECT.withDelay(ofMillis(-1)));
    }

    private static List<Long> sendEachMillisecond(Route route, int count) {
        List<Long> arrivals = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int copies = route.send(100, ORIGIN + i * MS);
            for (int copy = 0; copy < copies; copy++) {
                arrivals.add(route.arrivalNs(copy) - ORIGIN);
            }
        }
        return arrivals;
    }
}
