package dev.tactus.internal.path;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeBudgetTest {
    private static final long MINUTE_NS = 60_000_000_000L;

    private final ProbeBudget budget = new ProbeBudget();

    @Test
    void aSilentAddressGetsEightProbesOnAllItsPortsAndThenOneAMinute() {
        assertThat(probesAllowed(0)).isEqualTo(8);
        assertThat(probesAllowed(MINUTE_NS - 1)).isZero();
        assertThat(probesAllowed(MINUTE_NS)).isOne();

        budget.onAnswer(new InetSocketAddress("192.0.2.1", 1));
        assertThat(probesAllowed(MINUTE_NS)).isEqualTo(8);
    }

    @Test
    void namingManyAddressesNeitherGrowsTheTableNorRenewsABudget() {
        probesAllowed(0);

        assertThat(IntStream.range(0, 1000)
                        .filter(i ->
                                budget.take(new InetSocketAddress("10.0." + i / 256 + "." + i % 256, 1), false, 0)))
                .hasSize(255);
        assertThat(probesAllowed(0)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0.0.0.0, 1", "::, 1", "224.0.0.1, 1", "ff02::1, 1", "127.0.0.1, 1", "::1, 1", "192.0.2.1, 0"})
    void anAddressThatCannotBeARemotePeersGetsNothing(String host, int port) {
        assertThat(budget.take(new InetSocketAddress(host, port), false, 0)).isFalse();
    }

    private long probesAllowed(long nowNs) {
        return IntStream.rangeClosed(1, 100)
                .filter(port -> budget.take(new InetSocketAddress("192.0.2.1", port), false, nowNs))
                .count();
    }
}
