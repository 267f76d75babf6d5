package dev.tactus.internal.simnet;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Threading;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Tests the behaviour of the simulated platforms that the tests of whole matches rely on. */
class SimulatedNetworkTest {
    private static final long MS = 1_000_000;

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final ClientNode node = network.newClient(Conditions.roundTrip(ofMillis(40)));
    private final Probe server = new Probe();
    private final Probe client = new Probe();
    private final List<Channel> accepted = new ArrayList<>();

    SimulatedNetworkTest() {
        network.server().platform(Threading.BACKGROUND).start(server, (channel, lane, nowNs) -> {
            accepted.add(channel);
            return server;
        });
    }

    @Test
    void aChannelTakesRoundTripsToOpenAndThenCarriesDatagrams() {
        Channel channel = start(Threading.BACKGROUND).server().dial(Lane.MAIN, client);
        assertThat(send(channel, 1)).isFalse();

        network.runUntil(channel::isOpen, ofSeconds(1));
        assertThat(network.elapsedNs() / MS).isEqualTo(80);
        assertThat(accepted.get(0).isOpen()).isFalse();

        send(channel, 2);
        network.runUntil(() -> !server.received.isEmpty(), ofSeconds(1));
        assertThat(network.elapsedNs() / MS).isEqualTo(100);
        assertThat(server.received).containsExactly(2);
        assertThat(accepted.get(0).isOpen()).isTrue();
    }

    @Test
    void aChannelOpensUnderHeavyLoss() {
        node.set(node.up().conditions().withLoss(0.5).withDuplication(0.5));

        open(Threading.BACKGROUND);

        assertThat(accepted).hasSize(1);
        assertThat(node.up().count(RouteCounter.LOST) + node.down().count(RouteCounter.LOST))
                .isPositive();
    }

    @Test
    void aChannelDoesNotFollowAnAddressWithoutAnAuthenticPacket() {
        Channel channel = open(Threading.BACKGROUND);

        node.changeAddress();
        assertThat(send(channel, 1)).isTrue();
        assertThat(send(accepted.get(0), 2)).isTrue();
        network.run(ofSeconds(1));

        assertThat(server.received).isEmpty();
        assertThat(client.received).isEmpty();
        assertThat(accepted.get(0).address()).isNotEqualTo(node.address());
    }

    @Test
    void aFrozenMachineGetsItsDatagramsLateAndASuspendedOneNever() {
        open(Threading.BACKGROUND);
        ClientPlatform platform = node.platform(Threading.BACKGROUND);
        long beforeNs = platform.nowNs();

        node.freeze(ofSeconds(2));
        send(accepted.get(0), 1);
        network.run(ofMillis(1999));
        assertThat(client.received).isEmpty();
        network.run(ofMillis(1));
        assertThat(client.received).containsExactly(1);

        node.suspend(ofSeconds(2));
        send(accepted.get(0), 2);
        network.run(ofSeconds(3));
        assertThat(client.received).containsExactly(1);
        assertThat(platform.nowNs() - beforeNs).isEqualTo(3000 * MS);
    }

    @Test
    void aDriftingClockCrossesTheOverflowAndKeepsDeadlines() {
        node.setClock(Long.MAX_VALUE - 500 * MS, 0.1);
        ClientPlatform platform = start(Threading.BACKGROUND);

        network.run(ofSeconds(10));

        assertThat(platform.nowNs() - (Long.MAX_VALUE - 500 * MS)).isEqualTo(11_000 * MS);
        assertThat(node.cycles()).as("one for each 100 ms of its own clock").isBetween(109L, 111L);
    }

    @Test
    void anInlineMachineWorksOnlyWhenCalledAndItsWaitEndsOnArrival() {
        open(Threading.BACKGROUND);
        ClientPlatform platform = node.platform(Threading.INLINE);
        platform.work();
        long sentNs = network.elapsedNs();

        send(accepted.get(0), 1);
        platform.await(1000 * MS);

        assertThat(network.elapsedNs() - sentNs).isEqualTo(20 * MS);
        assertThat(client.received).isEmpty();
        platform.receive();
        assertThat(client.received).containsExactly(1);
    }

    @Test
    void spentTimeDelaysOnlyTheThreadThatSpendsIt() {
        List<Long> timesMs = new ArrayList<>();
        node.after(ofMillis(10), () -> {
            network.spendNs(30 * MS);
            timesMs.add(network.elapsedNs() / MS);
        });
        node.after(ofMillis(15), () -> timesMs.add(network.elapsedNs() / MS));
        network.server().after(ofMillis(20), () -> timesMs.add(network.elapsedNs() / MS));

        network.run(ofSeconds(1));

        assertThat(timesMs).containsExactly(40L, 20L, 40L);
    }

    @Test
    void aTapHoldsBackReplaysAndAlters() {
        Channel channel = open(Threading.BACKGROUND);
        List<CapturedDatagram> held = new ArrayList<>();
        node.setObserver(datagram -> !held.add(datagram));

        send(channel, 1);
        network.run(ofSeconds(1));
        assertThat(server.received).isEmpty();

        held.get(0).deliverAfter(ofMillis(3));
        held.get(0).deliverAfter(ofMillis(1));
        held.get(0).withBytes(new byte[] {9}).deliverAfter(ofMillis(2));
        network.run(ofSeconds(1));
        assertThat(server.received).containsExactly(1, 9, 1);
    }

    @Test
    void aChannelThatIsNeverAdmittedIsGivenUp() {
        open(Threading.BACKGROUND);
        assertThat(network.server().channels()).isOne();

        network.run(ofSeconds(6));

        assertThat(server.closings).isOne();
        assertThat(network.server().channels()).isZero();
    }

    private ClientPlatform start(Threading threading) {
        ClientPlatform platform = node.platform(threading);
        platform.start(client);
        return platform;
    }

    private Channel open(Threading threading) {
        Channel channel = start(threading).server().dial(Lane.MAIN, client);
        network.run(ofSeconds(5));
        assertThat(accepted.get(0).isOpen()).isTrue();
        return channel;
    }

    private static boolean send(Channel channel, int value) {
        return channel.send(
                new UnsafeBuffer(Arrays.copyOf(new byte[] {(byte) value}, Channel.MIN_BYTES)), 0, Channel.MIN_BYTES);
    }

    /** Notes the first byte of each datagram, and wants to work every 100 ms. */
    private static final class Probe implements Agent, Receiver {
        final List<Integer> received = new ArrayList<>();
        int closings;
        private long deadlineNs;

        @Override
        public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
            received.add((int) buffer.getByte(offset));
        }

        @Override
        public void onClosed(long nowNs) {
            closings++;
        }

        @Override
        public void work(long nowNs) {
            deadlineNs = nowNs + 100 * MS;
        }

        @Override
        public long deadlineNs() {
            return deadlineNs;
        }

        @Override
        public long tickDeadlineNs() {
            return NEVER;
        }

        @Override
        public boolean isDone() {
            return false;
        }

        @Override
        public void abort(Throwable cause) {
            throw new AssertionError(cause);
        }
    }
}
