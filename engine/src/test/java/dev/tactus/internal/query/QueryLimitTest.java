package dev.tactus.internal.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryLimitTest {
    private static final long SECOND_NS = 1_000_000_000L;

    private final QueryLimit limit = new QueryLimit(0x9E3779B97F4A7C15L, -SECOND_NS);

    @Test
    void oneAddressGetsItsBurstAndThenTenASecondAndCostsOthersNothing() {
        assertThat(answered(i -> "192.0.2.1", 0)).isEqualTo(QueryLimit.BURST);
        assertThat(answered(i -> "192.0.2.2", 0)).isEqualTo(QueryLimit.BURST);
        assertThat(answered(i -> "192.0.2.1", SECOND_NS)).isEqualTo(10);
    }

    @Test
    void anIpv6CustomerCountsAsOneAddressButNeighboursOnALinkDoNot() {
        assertThat(answered(i -> "2001:db8::" + i, 0)).isEqualTo(QueryLimit.BURST);
        assertThat(answered(i -> "fe80::" + (i % 2), 0)).isEqualTo(2 * QueryLimit.BURST);
    }

    @Test
    void manyAddressesShareOneBurst() {
        assertThat(answered(i -> "10.0." + i / 256 + "." + i % 256, 0)).isEqualTo(QueryLimit.TOTAL_BURST);
    }

    private long answered(IntFunction<String> address, long nowNs) {
        return IntStream.range(0, 1000)
                .filter(i -> limit.tryTake(new InetSocketAddress(address.apply(i), 1).getAddress(), nowNs))
                .count();
    }
}
