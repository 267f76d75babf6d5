package dev.tactus.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayEnd.State;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InviteTakeoverTest extends RelayFixture {
    private final RelayPeer<HostRegistration> host = ready(host(1));
    private final RelayPeer<GuestAllocation> guest = ready(guest(host));
    private final InviteKey key = grant(host);

    @Test
    void aReleasedInviteGoesToTheSuccessorAtOnceAndGuestsFollow() {
        host.end.release();
        RelayPeer<HostRegistration> next = successor(key);

        assertThat(timeUntil(next::isReady)).isLessThan(ROUND_TRIP.multipliedBy(3));
        timeUntil(() -> guest.end.serverFingerprint().orElseThrow().equals(SUCCESSOR));
        assertThat(guest.end.generation()).isEqualTo(1);
        assertConnected(next, guest);
    }

    @Test
    void aCodeDoesNotExpireWhileSuccessorsTakeTurns() {
        host.end.release();
        RelayPeer<GuestAllocation> newcomer = guest(host);

        assertThat(network.runUntil(() -> newcomer.end.state() == State.REFUSED, Duration.ofSeconds(4)))
                .isFalse();
        assertThat(newcomer.end.problem()).isEmpty();
        assertConnected(ready(successor(key)), ready(newcomer));
    }

    @Test
    void aCodeExpiresWhenNoSuccessorComes() {
        host.end.release();
        RelayPeer<GuestAllocation> newcomer = guest(host);

        network.run(Duration.ofSeconds(6));

        assertThat(newcomer.end.problem()).contains("expired");
    }

    @Test
    void aHostThatHasResignedStillSaysGoodbyeWhileItsSuccessorWaits() {
        host.end.resign();
        RelayPeer<HostRegistration> next = successor(key);
        network.run(Duration.ofMillis(300));
        assertConnected(host, guest);
        assertThat(next.end.state()).isEqualTo(State.CLAIMING);

        host.end.release();

        assertThat(timeUntil(next::isReady)).isLessThan(ROUND_TRIP.plusMillis(5));
    }

    @Test
    void aHolderThatAnswersKeepsItsInvite() {
        assertThat(reaching(State.LOST, successor(key)).end.refusal()).isEqualTo(RelayRefusal.TAKEN);
        assertConnected(host, guest);
        assertThat(count(RelayMetric.HOSTS)).isEqualTo(1);
    }

    @Test
    void onlyOneOfSeveralSuccessorsGetsTheInviteOfADeadHost() {
        List<RelayPeer<HostRegistration>> rivals =
                Stream.of(key, grant(host), key).map(this::successor).toList();
        host.node.crash();

        assertThat(timeUntil(() -> rivals.stream().anyMatch(RelayPeer::isReady)))
                .isLessThan(Duration.ofMillis(1700));
        network.run(Duration.ofSeconds(3));

        assertThat(rivals)
                .map(rival -> rival.end.state())
                .containsExactlyInAnyOrder(State.READY, State.LOST, State.LOST);
        assertThat(count(RelayMetric.TAKEOVERS)).isEqualTo(1);
    }

    @Test
    void aHostThatWasCutOffLearnsThatItHasLost() {
        host.node.setCut(true);
        RelayPeer<HostRegistration> next = ready(successor(key));
        host.node.setCut(false);

        assertThat(reaching(State.LOST, host).end.code()).isEmpty();
        assertConnected(next, guest);
    }

    @Test
    void aRestartedRelayLetsTheLiveHostComeBeforeASuccessor() {
        host.node.setCut(true);
        restartRelay(RelayOptions.DEFAULTS);
        RelayPeer<HostRegistration> next = successor(key);
        network.run(Duration.ofSeconds(1));
        host.node.setCut(false);

        reaching(State.LOST, next);
        network.run(Duration.ofSeconds(1));
        assertConnected(host, guest);
    }

    @Test
    void aRestartedRelayPrefersTheLaterOfTwoWhoHeldTheInvite() {
        host.node.setCut(true);
        RelayPeer<HostRegistration> next = ready(successor(key));
        next.node.setCut(true);
        host.node.setCut(false);
        restartRelay(RelayOptions.DEFAULTS);
        timeUntil(() -> count(RelayMetric.HOSTS) == 1);
        next.node.setCut(false);

        reaching(State.LOST, host);
        network.run(Duration.ofSeconds(1));
        assertConnected(next, guest);
    }

    @Test
    void aSuccessorCarriesTheInviteToItsServersSocketAndHandsItOn() {
        host.end.release();
        RelayPeer<HostRegistration> asClient = ready(successor(key));
        asClient.isRetired = true;
        RelayPeer<HostRegistration> asServer = peer(newNode(), asClient.end::continueOn);

        assertThat(timeUntil(asServer::isReady)).isLessThan(ROUND_TRIP.multipliedBy(3));
        assertConnected(asServer, ready(guest));
        InviteKey later = grant(asServer);
        asServer.node.crash();
        assertThat(code(ready(successor(later)))).isEqualTo(code(host));
    }

    @Test
    void aSuccessorsRightEndsAfterADayWhetherOrNotItHoldsTheInvite() {
        host.end.release();
        RelayPeer<HostRegistration> next = ready(successor(key));

        epochS += Duration.ofDays(1).toSeconds();

        assertThat(reaching(State.REFUSED, next).end.refusal()).isEqualTo(RelayRefusal.EXPIRED);
        reaching(State.LOST, successor(key));
        assertThat(code(ready(host(1)))).isEqualTo(code(host));
        // To be lost would end its match, which the direct guests can still play.
        assertThat(next.end.state()).isEqualTo(State.REFUSED);
    }
}
