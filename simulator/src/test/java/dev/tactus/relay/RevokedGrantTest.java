package dev.tactus.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.NamedSuccessors;
import dev.tactus.internal.relay.RelayEnd.State;
import dev.tactus.internal.relaycodec.RegisterDecoder;
import dev.tactus.internal.relayserver.RelayOptions;
import java.time.Duration;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class RevokedGrantTest extends RelayFixture {
    private static final Duration MINUTE = Duration.ofSeconds(61);

    private final RelayPeer<HostRegistration> host = ready(host(1));
    private final InviteCode code = code(host);
    private final InviteKey mal = grant(host);
    private final InviteKey ann = grant(host);

    @Test
    void onlyANamedSuccessorGetsTheInviteOfASilentHost() {
        name(host, 2L);
        host.node.crash();

        assertRefused(mal);
        assertRefused(InviteKey.fromGrant(mal.grant(2, epochS + 60)));
        ready(successor(ann));
    }

    @Test
    void aNewRunOfTheOwnerVoidsTheGrantsOfTheLast() {
        ready(host(network.replace(host.node), 1, "")).node.crash();

        assertRefused(mal);
    }

    @Test
    void aReplayedClaimNamesNobodyAgain() {
        byte[] earlier = host.last(RegisterDecoder.TEMPLATE_ID);
        name(host, 2L);
        host.send(new UnsafeBuffer(earlier), 0, earlier.length);
        network.run(ROUND_TRIP);
        host.node.crash();

        assertRefused(mal);
    }

    @Test
    void aHostsReleaseRevokesEvenAClaimThatWaits() {
        host.end.resign();
        RelayPeer<HostRegistration> waiting = successor(mal);
        network.run(Duration.ofMillis(200));
        host.end.name(NamedSuccessors.NONE);
        host.end.release();

        reaching(State.LOST, waiting);
        assertThat(code(ready(host(1)))).isEqualTo(code);
    }

    @Test
    void grantsStandForAMinuteAfterTheirHostHasGoneAlsoUnderTheNextHolder() {
        host.end.release();
        ready(successor(mal)).node.crash();
        RelayPeer<HostRegistration> next = ready(successor(ann));
        network.run(MINUTE);
        next.node.crash();

        assertRefused(mal);
    }

    @Test
    void aSuccessorThatWasAwayForLongGetsItsInviteBack() {
        host.end.release();
        RelayPeer<HostRegistration> next = ready(successor(ann));
        next.node.setCut(true);
        network.run(MINUTE.multipliedBy(2));
        next.node.setCut(false);
        network.run(Duration.ofSeconds(2));

        assertConnected(next, ready(guest(next)));
    }

    @Test
    void aRestartedRelayTakesAGrantOnTrustOnlyUntilTheOwnerIsBack() {
        name(host, 2L);
        host.node.setCut(true);
        restartRelay(RelayOptions.DEFAULTS);
        RelayPeer<HostRegistration> usurper = ready(successor(mal));
        host.node.setCut(false);

        reaching(State.LOST, usurper);
        assertThat(code(host)).isEqualTo(code);
        assertConnected(host, ready(guest(host)));
    }

    @Test
    void anOwnerThatWasCutOffDoesNotDisownTheSuccessorWhoTookOver() {
        host.node.setCut(true);
        restartRelay(RelayOptions.DEFAULTS);
        RelayPeer<HostRegistration> next = ready(successor(ann));
        network.run(Duration.ofSeconds(3));
        name(host);
        host.node.setCut(false);

        reaching(State.LOST, host);
        assertConnected(next, ready(guest(next)));
    }

    @Test
    void aRestartedRelayTakesNoGrantOnTrustAfterAMinute() {
        host.node.crash();
        restartRelay(RelayOptions.DEFAULTS);
        network.run(MINUTE);

        assertRefused(mal);
    }

    private void assertRefused(InviteKey key) {
        reaching(State.LOST, successor(key));
    }
}
