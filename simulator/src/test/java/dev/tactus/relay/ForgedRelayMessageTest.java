package dev.tactus.relay;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relay.RelayEnd.State;
import dev.tactus.internal.relaycodec.AllocateEncoder;
import dev.tactus.internal.relaycodec.AllocatedEncoder;
import dev.tactus.internal.relaycodec.ChallengeEncoder;
import dev.tactus.internal.relaycodec.GrantedEncoder;
import dev.tactus.internal.relaycodec.RefusedEncoder;
import dev.tactus.internal.relaycodec.RegisterEncoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relaycodec.ReleaseEncoder;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.simnet.DatagramNode;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Somebody who watches an end's line knows its token, and can send what the relay or that end would. */
class ForgedRelayMessageTest extends RelayFixture {
    private final RelayPeer<HostRegistration> host = ready(host(1));
    private final RelayPeer<GuestAllocation> guest = ready(guest(host));
    private final InviteCode code = code(host);
    private final InviteKey key = grant(host);
    private final DatagramNode forger = network.newDatagramNode();
    private final UnsafeBuffer out = new UnsafeBuffer(new byte[RelayDatagram.MAX_BYTES]);

    @Test
    void noRefusalStopsTrafficOrChangesTheCode() {
        for (RelayRefusal reason : RelayRefusal.values()) {
            refuse(host, reason);
            refuse(guest, reason);
            assertConnected(host, guest);
            network.run(Duration.ofSeconds(2));
            assertThat(host.end.code()).as("%s", reason).contains(code);
        }
        assertThat(host.end.problem()).isEmpty();
    }

    @Test
    void aStreamOfFalseCookiesCostsNoDatagramAndNoPlace() {
        assertConnected(host, guest);
        host.texts.clear();
        guest.texts.clear();
        for (int i = 1; i <= 600; i++) {
            for (RelayPeer<?> end : List.of(host, guest)) {
                if (i > 400) {
                    new ChallengeEncoder()
                            .wrap(out, BODY_OFFSET)
                            .token(end.token())
                            .cookie(i % 2 + 1);
                    send(ChallengeEncoder.TEMPLATE_ID, BODY_OFFSET + ChallengeEncoder.BLOCK_LENGTH, end);
                } else {
                    granted(end, epochS);
                }
                network.run(Duration.ofMillis(25));
                end.say("text");
            }
        }
        network.run(Duration.ofSeconds(1));

        assertThat(host.texts).hasSize(600);
        assertThat(guest.texts).hasSize(600);
    }

    @Test
    void whileTheRelayIsDownNoEarlierProofStopsAHost() {
        byte[] ofTheOwner = proofOf(host);
        epochS += 3600;
        host.end.release();
        RelayPeer<HostRegistration> next = ready(successor(key));
        grant(next);
        relayNode.crash();

        for (byte[] proof : List.of(ofTheOwner, proofOf(next), new byte[3])) {
            declareTaken(next, proof);
            assertThat(next.end.code()).contains(code);
        }
    }

    @Test
    void theProofOfASuccessorThatWasRefusedStopsNoHostThatTheRelayConfirms() {
        declareTaken(host, proofOf(reaching(State.LOST, successor(key))));

        assertThat(host.end.code()).contains(code);
        assertConnected(host, guest);
    }

    @Test
    void aStartingHostKeepsItsCodeAndASuccessorItsClaim() {
        host.node.crash();
        RelayPeer<HostRegistration> next = successor(key);
        network.run(Duration.ofMillis(1000));
        refuse(next, RelayRefusal.TAKEN);
        ready(next).end.release();

        RelayPeer<HostRegistration> restarted = host(1);
        network.run(ROUND_TRIP.plusMillis(5));
        refuse(restarted, RelayRefusal.TAKEN);

        assertThat(code(ready(restarted))).isEqualTo(code);
    }

    @Test
    void aFalseTimeDoesNotSpoilTheRightOfASuccessor() {
        for (long timeS : List.of(1L, 0xFFFF_FFFEL)) {
            granted(host, timeS);
            network.run(ROUND_TRIP);
            assertThat(reaching(State.LOST, successor(grant(host))).end.refusal())
                    .isEqualTo(RelayRefusal.TAKEN);
        }
    }

    @Test
    void aGuestsTokenAndAddressAreNotEnoughToReleaseItsPlace() {
        new ReleaseEncoder().wrap(out, BODY_OFFSET).token(guest.token());
        int length = BODY_OFFSET + ReleaseEncoder.BLOCK_LENGTH;
        RelayDatagram.frame(out, 0, ReleaseEncoder.TEMPLATE_ID, length);
        relay.onDatagram(out, 0, length, guest.node.socketAddress(), relayNode.nowNs());
        assertThat(count(RelayMetric.GUESTS)).isEqualTo(1);

        guest.end.release();
        network.run(ROUND_TRIP);
        assertThat(count(RelayMetric.GUESTS)).isZero();
    }

    @Test
    void whoeverUsesAnEndsTokenAtAnotherAddressTakesNothingFromIt() {
        RelayPeer<HostRegistration> other = ready(host(2));
        List.of(host, guest).forEach(end -> end.node.setCut(true));
        restartRelay(RelayOptions.DEFAULTS);
        network.run(Duration.ofSeconds(2));
        for (RelayPeer<?> victim : List.of(host, guest)) {
            byte[] allocate = ready(guest(other)).last(AllocateEncoder.TEMPLATE_ID);
            UnsafeBuffer stolen = new UnsafeBuffer(allocate);
            stolen.putLong(BODY_OFFSET, victim.token());
            DatagramNode thief = newNode();
            thief.start(
                    (answer, offset, length, source, nowNs) -> {
                        long cookie = answer.getLong(offset + BODY_OFFSET + Long.BYTES);
                        if (cookie != 0) {
                            stolen.putLong(BODY_OFFSET + Long.BYTES, cookie);
                            thief.send(stolen, 0, allocate.length, source);
                        }
                        return true;
                    },
                    nowNs -> nowNs + 1_000_000_000);
            thief.send(stolen, 0, allocate.length, relayNode.socketAddress());
        }
        network.run(Duration.ofMillis(200));
        assertThat(count(RelayMetric.GUESTS)).isEqualTo(4);

        List.of(host, guest).forEach(end -> end.node.setCut(false));
        network.run(Duration.ofSeconds(2));

        assertConnected(host, guest);
    }

    /** Says for three seconds that the invite is taken, by the host with this proof. */
    private void declareTaken(RelayPeer<HostRegistration> victim, byte[] proof) {
        for (int i = 0; i < 30; i++) {
            refuse(victim, RelayRefusal.TAKEN);
            AllocatedEncoder allocated = new AllocatedEncoder().wrap(out, BODY_OFFSET);
            allocated.token(victim.token()).putProof(proof, 0, proof.length);
            send(AllocatedEncoder.TEMPLATE_ID, allocated.limit(), victim);
            network.run(Duration.ofMillis(100));
        }
        network.run(Duration.ofSeconds(2));
    }

    private static byte[] proofOf(RelayPeer<HostRegistration> claimant) {
        byte[] register = claimant.last(RegisterEncoder.TEMPLATE_ID);
        return Arrays.copyOfRange(register, BODY_OFFSET + RegisterEncoder.BLOCK_LENGTH + Short.BYTES, register.length);
    }

    private void refuse(RelayPeer<?> victim, RelayRefusal reason) {
        new RefusedEncoder().wrap(out, BODY_OFFSET).token(victim.token()).reason(reason);
        send(RefusedEncoder.TEMPLATE_ID, BODY_OFFSET + RefusedEncoder.BLOCK_LENGTH, victim);
    }

    private void granted(RelayPeer<?> victim, long timeS) {
        new GrantedEncoder()
                .wrap(out, BODY_OFFSET)
                .token(victim.token())
                .cookie(1)
                .timeS(timeS);
        send(GrantedEncoder.TEMPLATE_ID, BODY_OFFSET + GrantedEncoder.BLOCK_LENGTH, victim);
    }

    private void send(int template, int length, RelayPeer<?> to) {
        RelayDatagram.frame(out, 0, template, length);
        forger.send(out, 0, length, to.node.socketAddress());
        out.setMemory(0, length, (byte) 0);
    }
}
