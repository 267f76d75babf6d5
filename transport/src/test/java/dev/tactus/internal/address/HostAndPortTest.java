package dev.tactus.internal.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostAndPortTest {
    @ParameterizedTest
    @CsvSource({
        "example.org, example.org:7777, false",
        "' example.org:9000 ', example.org:9000, false",
        "bücher.example, bücher.example:7777, false",
        "192.0.2.1:65535, 192.0.2.1:65535, true",
        "192.0.2.256, 192.0.2.256:7777, false",
        "[::1]:9000, [::1]:9000, true",
        "[fe80::1%eth0], [fe80::1%eth0]:7777, true",
        "2001:db8::1, [2001:db8::1]:7777, true",
    })
    void reads(String text, String inFull, boolean isLiteral) {
        HostAndPort address = HostAndPort.parse(text);

        assertThat(address).hasToString(inFull);
        assertThat(address.isLiteral()).isEqualTo(isLiteral);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", ":7777", "host:", "host:port", "host:-1", "a b", "[::1", "[host]:1", "udp://host", "a|mtu=1"
            })
    void refusesAndShowsTheForms(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HostAndPort.parse(text))
                .withMessageContaining("HOST:PORT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"host:0", "host:65536", "host:999999999"})
    void refusesAPortWithoutANextOne(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HostAndPort.parse(text))
                .withMessageContaining("1 to 65535");
    }

    @Test
    void keepsControlCharactersOutOfItsMessage() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HostAndPort.parse("a\nb"))
                .withMessageStartingWith("\"a?b\"");
    }
}
