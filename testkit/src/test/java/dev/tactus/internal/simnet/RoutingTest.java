package dev.tactus.internal.simnet;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.Agent;
import java.net.InetSocketAddress;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class RoutingTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final DatagramNode inside = node();
    private final DatagramNode one = node();
    private final DatagramNode other = node();
    private InetSocketAddress lastSource;

    @Test
    void aHomeRouterKeepsOnePortAndLetsOnlyRecentPeersIn() {
        Router router = network.newRouter(Router.Kind.HOME);
        inside.moveBehind(router);
        InetSocketAddress outside = send(inside, one.socketAddress());

        assertThat(outside.getAddress()).isEqualTo(router.address());
        assertThat(send(one, outside)).isEqualTo(one.socketAddress());
        assertThat(send(one, inside.socketAddress())).isNull();
        assertThat(send(other, outside)).isNull();
        assertThat(send(inside, other.socketAddress())).isEqualTo(outside);

        network.run(ofSeconds(31));
        assertThat(send(one, outside)).isNull();
    }

    @Test
    void aRouterWithRandomPortsShowsEachPeerAnother() {
        inside.moveBehind(network.newRouter(Router.Kind.RANDOM_PORT));

        assertThat(send(inside, one.socketAddress())).isNotNull().isNotEqualTo(send(inside, other.socketAddress()));
    }

    @Test
    void neighboursReachEachOtherAtTheirPrivateAddressesOnly() {
        Router router = network.newRouter(Router.Kind.HOME);
        inside.moveBehind(router);
        one.moveBehind(router);

        assertThat(send(one, inside.socketAddress())).isEqualTo(one.socketAddress());
        assertThat(send(one, send(inside, other.socketAddress()))).isNull();
    }

    @Test
    void aCutPartsTwoMachinesAndNoOthers() {
        network.setCut(one, other, true);
        assertThat(send(one, other.socketAddress())).isNull();
        assertThat(send(other, one.socketAddress())).isNull();
        assertThat(send(inside, one.socketAddress())).isNotNull();

        network.setCut(one, other, false);
        assertThat(send(one, other.socketAddress())).isNotNull();
    }

    private DatagramNode node() {
        DatagramNode node = network.newDatagramNode();
        node.start(
                (datagram, offset, length, source, nowNs) -> {
                    lastSource = source;
                    return true;
                },
                nowNs -> Agent.NEVER);
        return node;
    }

    /** Returns the source with which the datagram arrived, or null if it did not. */
    private InetSocketAddress send(DatagramNode from, InetSocketAddress to) {
        lastSource = null;
        from.send(new UnsafeBuffer(new byte[10]), 0, 10, to);
        network.run(ofMillis(1));
        return lastSource;
    }
}
