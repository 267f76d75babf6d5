package dev.tactus.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relay.RelayEnd.State;
import dev.tactus.internal.relaycodec.AllocateEncoder;
import dev.tactus.internal.relaycodec.AllocatedEncoder;
import dev.tactus.internal.relaycodec.ChallengeEncoder;
import dev.tactus.internal.relaycodec.ForwardEncoder;
import dev.tactus.internal.relaycodec.RefreshEncoder;
import dev.tactus.internal.relaycodec.RegisterEncoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relaycodec.ReleaseEncoder;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.simnet.DatagramNode;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The attacker sees every datagram of a host and its guest, and can forge source addresses. */
class HostileRelayPeerTest extends RelayFixture {
    private static final int COOKIE = RelayDatagram.BODY_OFFSET + Long.BYTES;

    private final RelayPeer<HostRegistration> host = ready(host(1));
    private final RelayPeer<GuestAllocation> guest = ready(guest(host));
    private final InetSocketAddress victim = newNode().socketAddress();
    private final List<Integer> toVictim = new ArrayList<>();

    HostileRelayPeerTest() {
        assertConnected(host, guest);
        network.setObserver((source, destination, length) -> {
            if (destination.equals(victim)) {
                toVictim.add(length);
            }
        });
    }

    @Test
    void aForgedSourceGetsNoMoreBytesThanItWasSaidToSendAndNoTraffic() {
        List<byte[]> captured = new ArrayList<>(host.sent);
        captured.addAll(guest.sent);
        for (byte[] datagram : captured) {
            toVictim.clear();
            forge(datagram, victim);
            assertThat(toVictim).singleElement().matches(length -> length <= datagram.length);
        }
        toVictim.clear();

        network.run(Duration.ofSeconds(5));
        assertConnected(host, guest);
        assertThat(toVictim).isEmpty();
    }

    @Test
    void evenAProvenAddressGetsNoMoreBytesThanItSent() {
        InviteKey key = grant(host);
        for (int i = 0; i < 8; i++) {
            key = InviteKey.fromGrant(key.grant(i, epochS + 60));
        }
        host.end.release();
        RelayPeer<GuestAllocation> late = ready(guest(ready(successor(key))));
        network.run(Duration.ofMillis(1500));
        List<Integer> answers = new ArrayList<>();
        network.setObserver((source, destination, length) -> answers.add(length));

        for (int template : List.of(AllocateEncoder.TEMPLATE_ID, RefreshEncoder.TEMPLATE_ID)) {
            network.run(Duration.ofMillis(100));
            answers.clear();
            forge(late.last(template), late.node.socketAddress());
            assertThat(answers).containsExactly(late.last(template).length);
        }
    }

    @Test
    void aForgedFloodDrawsFewAnswersAndKeepsNobodyOut() {
        byte[] datagram = guest.last(ForwardEncoder.TEMPLATE_ID);
        for (int i = 0; i < 5000; i++) {
            forge(datagram, victim);
        }

        assertThat(toVictim).hasSizeLessThan(600);
        assertThat(count(RelayMetric.SHED_REQUESTS)).isEqualTo(5000 - toVictim.size());
        assertConnected(host, ready(guest(host)));
    }

    @Test
    void forgedTrafficCannotKeepAnAddressRegisteredAfterItsOwnerHasGone() {
        guest.node.crash();

        for (int second = 0; second < 60; second++) {
            guest.sent.forEach(datagram -> forge(datagram, guest.node.socketAddress()));
            network.run(Duration.ofSeconds(1));
        }

        assertThat(count(RelayMetric.GUESTS)).isZero();
    }

    @Test
    void aCapturedRegistrationIsRefusedFromAnotherAddressThoughThatIsProven() {
        byte[] stolen = host.last(RegisterEncoder.TEMPLATE_ID);
        DatagramNode attacker = newNode();
        attacker.start(
                (datagram, offset, length, source, nowNs) -> {
                    if (RelayDatagram.check(datagram, offset, length) == ChallengeEncoder.TEMPLATE_ID) {
                        datagram.getBytes(offset + COOKIE, stolen, COOKIE, Long.BYTES);
                        attacker.send(new UnsafeBuffer(stolen), 0, stolen.length, source);
                    }
                    return true;
                },
                nowNs -> nowNs + 1_000_000_000);

        forge(stolen, attacker.socketAddress());
        network.run(Duration.ofSeconds(1));

        assertThat(count(RelayMetric.HOST_REFUSALS)).isEqualTo(1);
        assertThat(count(RelayMetric.ADDRESS_CHANGES)).isZero();
        assertConnected(host, guest);
    }

    @Test
    void aGuestCannotMakeItselfTheSuccessor() {
        byte[] grant = host.end.successorGrant(1).orElseThrow().get();
        byte[] ownKey = InviteKey.ofOwner(new byte[32], "").grant(1, epochS + 60);
        // The owner's public key, which every guest has, under the guest's own signatures.
        System.arraycopy(grant, 50, ownKey, 50, 32);
        InviteKey forged = InviteKey.fromGrant(ownKey);
        assertThat(forged.code()).isEqualTo(code(host));
        host.end.release();

        assertThat(reaching(State.REFUSED, successor(forged)).end.refusal()).isEqualTo(RelayRefusal.BAD_PROOF);
    }

    @Test
    void theHostsTokenAndAddressAreNotEnoughToReleaseItsInvite() {
        UnsafeBuffer release = new UnsafeBuffer(new byte[RelayDatagram.BODY_OFFSET + ReleaseEncoder.BLOCK_LENGTH]);
        RelayDatagram.frame(release, 0, ReleaseEncoder.TEMPLATE_ID, release.capacity());
        new ReleaseEncoder().wrap(release, RelayDatagram.BODY_OFFSET).token(tokenOf(host));

        forge(release.byteArray(), host.node.socketAddress());

        assertThat(count(RelayMetric.HOSTS)).isEqualTo(1);
    }

    @Test
    void aHostReachesOnlyItsOwnGuests() {
        guest.texts.clear();

        ready(host(2)).say("spam", host.end.guestId());
        network.run(Duration.ofSeconds(1));

        assertThat(guest.texts).isEmpty();
        assertThat(count(RelayMetric.UNROUTABLE_DROPS)).isEqualTo(1);
    }

    @Test
    void aFalseRelayCannotPassAnotherServerOffAsTheHost() {
        byte[] ofAnotherInvite = InviteKey.ofOwner(new byte[32], "")
                .prove(SUCCESSOR, new byte[16], 0)
                .bytes();
        byte[] altered = grant(host).prove(SUCCESSOR, new byte[16], 0).bytes();
        altered[0] ^= 1;
        relayNode.crash();

        for (byte[] proof : List.of(ofAnotherInvite, altered, new byte[3])) {
            RelayPeer<GuestAllocation> misled = guest(host);
            network.run(ROUND_TRIP);
            UnsafeBuffer answer = new UnsafeBuffer(new byte[RelayDatagram.MAX_BYTES]);
            AllocatedEncoder allocated = new AllocatedEncoder().wrap(answer, RelayDatagram.BODY_OFFSET);
            allocated.token(tokenOf(misled)).putProof(proof, 0, proof.length);
            RelayDatagram.frame(answer, 0, AllocatedEncoder.TEMPLATE_ID, allocated.limit());
            newNode().send(answer, 0, allocated.limit(), misled.node.socketAddress());

            assertThat(reaching(State.REFUSED, misled).end.refusal()).isEqualTo(RelayRefusal.BAD_PROOF);
            assertThat(misled.end.serverFingerprint()).isEmpty();
        }
    }

    @Test
    void anEndOfAnotherVersionIsToldSo() {
        byte[] refresh = host.sent.get(0).clone();
        refresh[RelayDatagram.BODY_OFFSET + RefreshEncoder.protocolEncodingOffset()]++;

        forge(refresh, host.node.socketAddress());

        assertThat(reaching(State.REFUSED, host).end.problem()).contains("version");
    }

    private static long tokenOf(RelayPeer<?> peer) {
        return RelayDatagram.token(new UnsafeBuffer(peer.sent.get(0)), 0);
    }

    private void forge(byte[] datagram, InetSocketAddress source) {
        relay.onDatagram(new UnsafeBuffer(datagram), 0, datagram.length, source, relayNode.nowNs());
    }
}
