package dev.tactus.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class CookiesTest {
    private static final InetSocketAddress SOURCE = new InetSocketAddress("192.0.2.1", 5000);

    private final Cookies cookies = new Cookies(new byte[] {1});

    @Test
    void aCookieHoldsForAtLeastOnePeriodAndAtMostTwo() {
        long issuedNs = -1;
        int cookie = cookies.issue(SOURCE, 1, 2, issuedNs);

        assertThat(cookies.holds(cookie, SOURCE, 1, 2, issuedNs + Cookies.PERIOD_NS))
                .isTrue();
        assertThat(cookies.holds(cookie, SOURCE, 1, 2, issuedNs + 2 * Cookies.PERIOD_NS))
                .isFalse();
    }

    @Test
    void aCookieHoldsForOneAddressPortSessionStreamAndServer() {
        int cookie = cookies.issue(SOURCE, 1, 2, 0);

        assertThat(cookies.holds(cookie, SOURCE, 1, 2, 0)).isTrue();
        assertThat(cookies.holds(cookie, new InetSocketAddress("192.0.2.2", 5000), 1, 2, 0))
                .isFalse();
        assertThat(cookies.holds(cookie, new InetSocketAddress("192.0.2.1", 5001), 1, 2, 0))
                .isFalse();
        assertThat(cookies.holds(cookie, SOURCE, 9, 2, 0)).isFalse();
        assertThat(cookies.holds(cookie, SOURCE, 1, 9, 0)).isFalse();
        assertThat(new Cookies(new byte[] {2}).holds(cookie, SOURCE, 1, 2, 0)).isFalse();
        assertThat(cookies.firstTerm(SOURCE, 1, 2)).isNotEqualTo(cookie);
    }
}
