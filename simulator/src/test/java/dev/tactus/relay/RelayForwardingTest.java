package dev.tactus.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayEnd.State;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.DatagramNode;
import dev.tactus.internal.simnet.Router;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RelayForwardingTest extends RelayFixture {
    @Test
    void aGuestIsReadyAfterOneRoundTripAndKnowsTheHostsKey() {
        RelayPeer<HostRegistration> host = ready(host(1));
        RelayPeer<GuestAllocation> guest = guest(host);

        assertThat(timeUntil(guest::isReady)).isLessThan(ROUND_TRIP.plusMillis(5));
        assertThat(guest.end.serverFingerprint()).contains(server(1).fingerprint());
        assertConnected(host, guest);
        assertThat(host.end.guestAddress())
                .isEqualTo(guest.node.socketAddress())
                .isEqualTo(guest.end.observedAddress());
        assertThat(count(RelayMetric.FORWARDED_BYTES)).isEqualTo(44 + 2 + 44 + 4);
    }

    @Test
    void idleEndsBehindRoutersKeepTheirPlacesThroughLoss() {
        RelayPeer<HostRegistration> host = host(1);
        host.node.moveBehind(network.newRouter(Router.Kind.RANDOM_PORT));
        host.node.set(Conditions.roundTrip(ROUND_TRIP).withLoss(0.3).withDuplication(0.1));
        RelayPeer<GuestAllocation> guest = guest(ready(host));
        guest.node.moveBehind(network.newRouter(Router.Kind.HOME));
        guest.node.set(host.node.up().conditions());

        network.run(Duration.ofMinutes(2));
        List.of(host, guest).forEach(peer -> peer.node.set(Conditions.roundTrip(ROUND_TRIP)));

        assertConnected(host, guest);
        assertThat(guest.end.isAnswering(guest.node.nowNs())).isTrue();
    }

    @Test
    void eitherEndGoesOnFromANewAddress() {
        RelayPeer<HostRegistration> host = ready(host(1));
        RelayPeer<GuestAllocation> guest = ready(guest(host));
        assertConnected(host, guest);

        for (RelayPeer<?> mover : List.of(guest, host)) {
            mover.node.moveBehind(network.newRouter(Router.Kind.HOME));
            mover.say("lost");
            network.run(ROUND_TRIP.multipliedBy(2).plusMillis(5));
            assertConnected(host, guest);
        }

        assertThat(host.end.guestAddress()).isEqualTo(guest.end.observedAddress());
        assertThat(count(RelayMetric.ADDRESS_CHANGES)).isEqualTo(1);
        network.run(Duration.ofSeconds(17));
        assertThat(count(RelayMetric.HOSTS) + count(RelayMetric.GUESTS)).isEqualTo(2);
    }

    @Test
    void bothEndsFindARestartedRelayByThemselves() {
        RelayPeer<HostRegistration> host = ready(host(1));
        RelayPeer<GuestAllocation> guest = ready(guest(host));
        assertConnected(host, guest);
        InviteCode code = code(host);
        long id = host.end.guestId();

        relayNode.crash();
        network.run(Duration.ofMinutes(1));
        assertThat(host.end.isAnswering(host.node.nowNs())).isFalse();
        assertThat(host.end.problem()).contains("does not answer");
        restartRelay(RelayOptions.DEFAULTS);
        network.run(Duration.ofSeconds(1));

        assertConnected(host, guest);
        assertThat(code(host)).isEqualTo(code);
        assertThat(host.end.guestId()).isEqualTo(id);
    }

    @Test
    void aRestartedHostGetsItsCodeBackAtItsOwnAddressOrAnother() {
        RelayPeer<HostRegistration> first = ready(host(1));
        RelayPeer<GuestAllocation> guest = ready(guest(first));

        RelayPeer<HostRegistration> second = host(network.replace(first.node), 1, "");
        assertThat(timeUntil(second::isReady)).isLessThan(ROUND_TRIP.multipliedBy(3));
        second.node.crash();
        RelayPeer<HostRegistration> third = ready(host(1));
        network.run(Duration.ofMillis(200));

        assertThat(code(third)).isEqualTo(code(second)).isEqualTo(code(first));
        assertConnected(third, guest);
    }

    @Test
    void runningServersOfOneKeyGetDifferentCodes() {
        RelayPeer<HostRegistration> first = ready(host(1));
        RelayPeer<HostRegistration> twin = ready(host(1));
        RelayPeer<HostRegistration> otherWorld =
                ready(peer(newNode(), port -> HostRegistration.ofOwner(port, server(1), "game", "other", "", false)));

        assertThat(List.of(code(first), code(twin), code(otherWorld))).doesNotHaveDuplicates();
        assertConnected(first, ready(guest(first)));
    }

    @Test
    void aSecondServerGetsTheSameSecondCodeHoweverOftenItIsRefused() {
        ready(host(1));
        RelayPeer<HostRegistration> near = ready(host(1));
        near.end.release();
        RelayPeer<HostRegistration> far = host(1);
        far.node.set(Conditions.roundTrip(Duration.ofMillis(450))
                .withJitter(Duration.ofMillis(200))
                .withDuplication(0.5));

        network.run(Duration.ofSeconds(10));

        assertThat(code(far)).isEqualTo(code(near));
    }

    @Test
    void anOwnerThatNamedNoSuccessorTakesAnotherCodeAndDoesNotStop() {
        RelayPeer<HostRegistration> host = ready(host(1));
        host.node.setCut(true);
        RelayPeer<HostRegistration> twin = ready(host(1));
        InviteKey key = grant(twin);
        twin.end.release();
        RelayPeer<HostRegistration> usurper = ready(successor(key));
        host.node.setCut(false);

        network.run(Duration.ofSeconds(3));

        assertThat(code(host)).isNotEqualTo(code(usurper));
    }

    @Test
    void theCodeOfAHostThatHasLeftHasExpired() {
        RelayPeer<HostRegistration> host = ready(host(1));
        host.end.release();
        network.run(ROUND_TRIP);

        assertThat(reaching(State.REFUSED, guest(host)).end.problem()).contains("expired");
    }

    @Test
    void silentEndsAreForgotten() {
        RelayPeer<HostRegistration> host = ready(host(1));
        ready(guest(host)).node.crash();
        RelayPeer<GuestAllocation> stays = ready(guest(host));

        assertThat(timeUntil(() -> count(RelayMetric.GUESTS) == 1))
                .isBetween(Duration.ofSeconds(14), Duration.ofSeconds(17));
        host.node.crash();
        timeUntil(() -> count(RelayMetric.HOSTS) == 0);

        assertThat(count(RelayMetric.GUESTS)).isZero();
        assertThat(reaching(State.REFUSED, stays).end.refusal()).isEqualTo(RelayRefusal.UNKNOWN_INVITE);
    }

    @Test
    void aHiddenGuestHasOneStandInForEachAddressAndInvite() {
        Router home = network.newRouter(Router.Kind.HOME);
        RelayPeer<HostRegistration> host = ready(host(1));
        InetSocketAddress standIn = shownAs(host, home);

        assertThat(standIn.getPort()).isZero();
        assertThat(standIn.getAddress().getHostAddress()).startsWith("fd");
        assertThat(shownAs(host, home)).isEqualTo(standIn);
        assertThat(shownAs(host, network.newRouter(Router.Kind.HOME))).isNotEqualTo(standIn);
        assertThat(shownAs(ready(host(2)), home)).isNotEqualTo(standIn);
    }

    private InetSocketAddress shownAs(RelayPeer<HostRegistration> host, Router router) {
        DatagramNode node = newNode();
        node.moveBehind(router);
        assertConnected(host, ready(guest(node, code(host), true)));
        return host.end.guestAddress();
    }
}
