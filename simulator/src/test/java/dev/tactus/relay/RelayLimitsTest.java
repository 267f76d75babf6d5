package dev.tactus.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayEnd.State;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relayserver.RelayLimits;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.simnet.DatagramNode;
import dev.tactus.internal.simnet.Router;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RelayLimitsTest extends RelayFixture {
    private static final long PLENTY = 1_000_000_000;

    private final Router home = network.newRouter(Router.Kind.HOME);

    @Test
    void hostsAreLimitedInAllAndForEachAddress() {
        restartRelay(new RelayLimits(2, 1, 9, 9, 9, PLENTY, PLENTY, PLENTY, PLENTY));
        RelayPeer<HostRegistration> first = ready(host(atHome(), 1, ""));
        RelayPeer<HostRegistration> second = reaching(State.REFUSED, host(atHome(), 2, ""));
        assertThat(second.end.refusal()).isEqualTo(RelayRefusal.ADDRESS_LIMIT);
        ready(host(3));
        RelayPeer<HostRegistration> fourth = reaching(State.REFUSED, host(4));
        assertThat(fourth.end.refusal()).isEqualTo(RelayRefusal.FULL);
        fourth.node.crash();

        first.end.release();

        ready(second);
    }

    @Test
    void guestsAreLimitedInAllForEachHostAndForEachAddress() {
        restartRelay(new RelayLimits(9, 9, 3, 2, 1, PLENTY, PLENTY, PLENTY, PLENTY));
        RelayPeer<HostRegistration> host = ready(host(1));
        RelayPeer<HostRegistration> other = ready(host(2));
        RelayPeer<GuestAllocation> first = ready(guest(atHome(), code(host), false));
        assertRefused(guest(atHome(), code(other), false), RelayRefusal.ADDRESS_LIMIT);
        ready(guest(host));
        assertRefused(guest(host), RelayRefusal.FULL);
        ready(guest(other));
        assertRefused(guest(other), RelayRefusal.FULL);

        first.end.release();

        ready(guest(atHome(), code(other), false));
    }

    @Test
    void movingIsNoWayRoundTheLimitOfAnAddress() {
        restartRelay(RelayLimits.DEFAULTS.withPerAddress(1, 1, PLENTY));
        RelayPeer<HostRegistration> host = ready(host(atHome(), 1, ""));
        ready(guest(atHome(), code(host), false));

        for (RelayPeer<?> mover : List.of(ready(guest(host)), ready(host(2)))) {
            mover.node.moveBehind(home);
            assertRefused(mover, RelayRefusal.ADDRESS_LIMIT);
        }
    }

    @Test
    void aGuestThatFloodsCostsOnlyItself() {
        restartRelay(new RelayLimits(9, 9, 9, 9, 9, PLENTY, 10_000, PLENTY, 20_000));
        RelayPeer<HostRegistration> host = ready(host(1));
        RelayPeer<GuestAllocation> flooder = ready(guest(host));
        RelayPeer<GuestAllocation> player = ready(guest(host));

        for (int i = 0; i < 100; i++) {
            flood(flooder, 10);
            player.say("input");
            network.run(Duration.ofMillis(20));
        }
        network.run(ROUND_TRIP);

        assertThat(host.texts).filteredOn("input"::equals).hasSize(100);
        // Two seconds and one burst of 10 kB a second.
        assertThat(host.texts).filteredOn(text -> text.length() > 5).hasSizeBetween(20, 22);
        assertThat(count(RelayMetric.RATE_DROPS)).isEqualTo(1100 - host.texts.size());
    }

    @Test
    void bytesAreLimitedToEachGuestFromEachAddressAndInAll() {
        for (RelayLimits limits : List.of(
                new RelayLimits(9, 9, 9, 9, 9, 40_000, PLENTY, PLENTY, PLENTY),
                new RelayLimits(9, 9, 9, 9, 9, PLENTY, PLENTY, 40_000, PLENTY),
                new RelayLimits(9, 9, 9, 9, 9, PLENTY, PLENTY, PLENTY, 40_000))) {
            restartRelay(limits);
            RelayPeer<HostRegistration> host = ready(host(1));
            RelayPeer<GuestAllocation> guest = ready(guest(host));
            assertConnected(host, guest);
            guest.texts.clear();

            flood(host, 100);
            network.run(Duration.ofSeconds(1));

            assertThat(guest.texts).hasSize(10);
            List.of(host, guest).forEach(peer -> peer.node.crash());
        }
    }

    @Test
    void onlyHostsNeedTheSecretAndItNeverTravels() {
        restartRelay(new RelayOptions(RelayLimits.DEFAULTS, "correct horse"));
        assertRefused(host(newNode(), 1, ""), RelayRefusal.WRONG_SECRET);
        assertRefused(host(newNode(), 1, "correct Horse"), RelayRefusal.WRONG_SECRET);

        RelayPeer<HostRegistration> host = ready(host(newNode(), 1, "correct horse"));
        assertConnected(host, ready(guest(host)));
        InviteKey key = grant(host);
        host.end.release();

        ready(successor(key));
        assertThat(host.sent).noneMatch(bytes -> new String(bytes, StandardCharsets.ISO_8859_1).contains("horse"));
    }

    private DatagramNode atHome() {
        DatagramNode node = newNode();
        node.moveBehind(home);
        return node;
    }

    /** Sends datagrams of 1,000 bytes. */
    private static void flood(RelayPeer<?> peer, int datagrams) {
        for (int i = 0; i < datagrams; i++) {
            peer.say("x".repeat(956));
        }
    }

    private void assertRefused(RelayPeer<?> peer, RelayRefusal reason) {
        assertThat(reaching(State.REFUSED, peer).end.refusal()).isEqualTo(reason);
        peer.node.crash();
    }
}
