package dev.tactus.internal.address;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class AddressResolverTest {
    private static final InetSocketAddress FIRST = new InetSocketAddress("192.0.2.1", 7777);
    private static final InetSocketAddress SECOND = new InetSocketAddress("2001:db8::1", 7777);

    @Test
    void addressesTakeTurnsUntilOneAnswersWhichStaysWhileTheNameHasIt() {
        AddressResolver resolver = new AddressResolver(HostAndPort.parse("example.org"));
        assertThat(resolver.next()).isNull();

        resolver.onLookup(FIRST.getAddress(), SECOND.getAddress());
        assertThat(resolver.hasChoice()).isTrue();
        assertThat(Arrays.asList(resolver.next(), resolver.next())).containsExactly(FIRST, SECOND);

        resolver.onAnswer(SECOND.getAddress());
        assertThat(resolver.next()).isEqualTo(SECOND);
        resolver.onAnswer(SECOND.getAddress());
        assertThat(resolver.next()).isEqualTo(SECOND);

        resolver.onLookup(FIRST.getAddress());
        assertThat(resolver.next()).isEqualTo(FIRST);
    }

    @Test
    void anAddressThatHasFallenSilentTakesTurnsWithTheOthersHoweverTheNameServerOrdersThem() {
        AddressResolver resolver = new AddressResolver(HostAndPort.parse("example.org"));
        resolver.onLookup(FIRST.getAddress(), SECOND.getAddress());
        resolver.onAnswer(FIRST.getAddress());

        for (int round = 0; round < 2; round++) {
            resolver.onLookup(SECOND.getAddress(), FIRST.getAddress());
            assertThat(resolver.hasChoice()).isTrue();
            assertThat(resolver.next()).isEqualTo(FIRST);
            resolver.onLookup(FIRST.getAddress(), SECOND.getAddress());
            assertThat(resolver.next()).isEqualTo(SECOND);
        }
    }

    @Test
    void aSnapshotComesFromTheConnectedServerEvenIfTheNameHasMoved() {
        AddressResolver resolver = new AddressResolver(HostAndPort.parse("example.org"));
        resolver.onAnswer(FIRST.getAddress());
        resolver.onLookup(SECOND.getAddress());

        assertThat(resolver.current()).isEqualTo(FIRST);
    }

    @Test
    void aMulticastAddressIsNeverDialled() {
        AddressResolver resolver = new AddressResolver(HostAndPort.parse("224.0.0.1"));

        resolver.refresh(() -> {});

        assertThat(resolver.next()).isNull();
        assertThat(resolver.problem()).isEqualTo("224.0.0.1 is a multicast address");
    }
}
