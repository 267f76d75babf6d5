package dev.tactus.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.NamedSuccessors;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.relay.RelayPort;
import dev.tactus.internal.relayserver.RelayCore;
import dev.tactus.internal.relayserver.RelayLimits;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.DatagramNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;

/** A relay on the simulated network, whose hosts and guests are each a round trip of 40 ms away. */
abstract class RelayFixture {
    static final Duration ROUND_TRIP = Duration.ofMillis(40);
    static final String SUCCESSOR = "5".repeat(32);

    final SimulatedNetwork network = new SimulatedNetwork(7);
    DatagramNode relayNode = network.newDatagramNode();
    RelayCore relay;
    private long grants;
    long epochS = 1_800_000_000;

    RelayFixture() {
        restartRelay(RelayOptions.DEFAULTS);
    }

    static Identity server(int number) {
        byte[] key = new byte[32];
        Arrays.fill(key, (byte) number);
        return new Identity(key);
    }

    final void restartRelay(RelayLimits limits) {
        restartRelay(new RelayOptions(limits, ""));
    }

    final void restartRelay(RelayOptions options) {
        relayNode = network.replace(relayNode);
        byte[] secret = new byte[16];
        relayNode.randomBytes(secret);
        RelayCore core = new RelayCore(options, relayNode, Runnable::run, secret, () -> epochS, relayNode.nowNs());
        relayNode.start(
                (datagram, offset, length, source, nowNs) -> {
                    core.onDatagram(datagram, offset, length, source, nowNs);
                    return true;
                },
                core::work);
        relay = core;
    }

    final DatagramNode newNode() {
        DatagramNode node = network.newDatagramNode();
        node.set(Conditions.roundTrip(ROUND_TRIP));
        return node;
    }

    final <E extends RelayEnd> RelayPeer<E> peer(DatagramNode node, Function<RelayPort, E> end) {
        return new RelayPeer<>(node, relayNode.socketAddress(), end);
    }

    final RelayPeer<HostRegistration> host(int server) {
        return host(newNode(), server, "");
    }

    final RelayPeer<HostRegistration> host(DatagramNode node, int server, String secret) {
        return peer(node, port -> HostRegistration.ofOwner(port, server(server), "game", "world", secret, false));
    }

    final RelayPeer<GuestAllocation> guest(RelayPeer<HostRegistration> host) {
        return guest(newNode(), code(host), false);
    }

    final RelayPeer<GuestAllocation> guest(DatagramNode node, InviteCode code, boolean isHidden) {
        return peer(node, port -> new GuestAllocation(port, code, isHidden));
    }

    final RelayPeer<HostRegistration> successor(InviteKey key) {
        return peer(newNode(), port -> HostRegistration.ofSuccessor(port, key, SUCCESSOR, false));
    }

    /** A new grant, which the host names beside its earlier ones. */
    final InviteKey grant(RelayPeer<HostRegistration> host) {
        long id = ++grants;
        name(host, LongStream.rangeClosed(1, id).boxed().toArray(Long[]::new));
        return InviteKey.fromGrant(host.end.successorGrant(id).orElseThrow().get());
    }

    /** Names only these grants, which count from 1, and lets the relay hear of it. */
    final void name(RelayPeer<HostRegistration> host, Long... ids) {
        host.end.name(new NamedSuccessors(List.of(ids)));
        network.run(Duration.ofMillis(1100));
    }

    static InviteCode code(RelayPeer<HostRegistration> host) {
        return host.end.code().orElseThrow();
    }

    final <E extends RelayEnd> RelayPeer<E> ready(RelayPeer<E> peer) {
        reaching(RelayEnd.State.READY, peer);
        // A guest is ready before the relay has confirmed its place.
        network.run(ROUND_TRIP.plusMillis(5));
        return peer;
    }

    final <E extends RelayEnd> RelayPeer<E> reaching(RelayEnd.State state, RelayPeer<E> peer) {
        network.runUntil(() -> peer.end.state() == state, Duration.ofSeconds(10));
        assertThat(peer.end.state()).as(peer.end.problem()).isEqualTo(state);
        return peer;
    }

    /** How long it takes until something holds. */
    final Duration timeUntil(BooleanSupplier condition) {
        long startNs = network.elapsedNs();
        assertThat(network.runUntil(condition, Duration.ofSeconds(30))).isTrue();
        return Duration.ofNanos(network.elapsedNs() - startNs);
    }

    final void assertConnected(RelayPeer<HostRegistration> host, RelayPeer<GuestAllocation> guest) {
        host.texts.clear();
        guest.texts.clear();
        guest.say("up");
        network.run(ROUND_TRIP.multipliedBy(2));
        host.say("down");
        network.run(ROUND_TRIP.multipliedBy(2));
        assertThat(host.texts).containsExactly("up");
        assertThat(guest.texts).containsExactly("down");
    }

    final long count(RelayMetric metric) {
        return relay.metrics().get(metric);
    }
}
