package dev.tactus.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class AddressCookiesTest {
    private static final InetSocketAddress SOURCE = new InetSocketAddress("192.0.2.1", 5000);

    private final AddressCookies cookies = new AddressCookies(new byte[] {1});

    @Test
    void aCookieHoldsForAtLeastOnePeriodAndAtMostTwo() {
        long issuedNs = -1;
        int cookie = cookies.issue(SOURCE, 1, 2, issuedNs);

        assertThat(cookies.holds(cookie, SOURCE, 1, 2, issuedNs + AddressCookies.PERIOD_NS))
                .isTrue();
        assertThat(cookies.holds(cookie, SOURCE, 1, 2, issuedNs + 2 * AddressCookies.PERIOD_NS))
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
        assertThat(new AddressCookies(new byte[] {2}).holds(cookie, SOURCE, 1, 2, 0))
                .isFalse();
    }
}
