package dev.tactus.bench.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.simnet.Route;
import java.time.Duration;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class LossBurstsTest {
    private static final int MILLISECONDS = 2_000_000;

    @Test
    void aLinkIsDarkForItsShareOfTheTimeInBurstsOfItsLengthThatTheSeedPicks() {
        BitSet dark = darkMilliseconds(3, 1);

        long bursts = dark.stream().filter(ms -> !dark.get(ms + 1)).count();
        assertThat(100.0 * dark.cardinality() / MILLISECONDS).isBetween(2.7, 3.3);
        assertThat((double) dark.cardinality() / bursts).isBetween(36.0, 44.0);
        assertThat(darkMilliseconds(3, 1)).isEqualTo(dark);
        assertThat(darkMilliseconds(3, 2)).isNotEqualTo(dark);
    }

    @Test
    void theEndsOfTheRangeLoseNothingAndEverything() {
        assertThat(darkMilliseconds(0, 1).cardinality()).isZero();
        assertThat(darkMilliseconds(100, 1).cardinality()).isEqualTo(MILLISECONDS);
    }

    private static BitSet darkMilliseconds(double percent, long seed) {
        EmulatedConditions link = EmulatedConditions.DIRECT.with(new LossBursts(percent, Duration.ofMillis(40)));
        Route route = new Route(link.socketFaults(), seed);
        BitSet dark = new BitSet();
        for (int ms = 0; ms < MILLISECONDS; ms++) {
            dark.set(ms, route.send(100, ms * 1_000_000L) == 0);
        }
        return dark;
    }
}
