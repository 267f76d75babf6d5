package dev.tactus.internal.address;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostAndPortFuzzTest {
    @ValueSource(strings = {"example.org", "192.0.2.1:7777", "[fe80::1%eth0]:1", "::1", "host:0"})
    @FuzzTest(maxDuration = "5m")
    void anAddressIsRefusedInOneLineOrReadsBackTheSame(String text) {
        HostAndPort address;
        try {
            address = HostAndPort.parse(String.valueOf(text));
        } catch (IllegalArgumentException e) {
            assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class);
            assertThat(e.getMessage()).hasLineCount(1);
            return;
        }
        assertThat(address.port()).isBetween(1, 65_535);
        assertThat(HostAndPort.parse(address.toString())).isEqualTo(address);
    }
}
