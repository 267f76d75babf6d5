package dev.tactus.bench.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.Sockets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RelayTest {
    private static final int PATIENCE_MS = 20_000;
    private static final int COUNT = 100;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private final List<DatagramSocket> server = new ArrayList<>();

    @BeforeEach
    void bindServer() throws IOException {
        for (DatagramChannel channel : Sockets.bindPair(Loopback.address(0))) {
            opened.add(channel.configureBlocking(true));
            channel.socket().setSoTimeout(PATIENCE_MS);
            server.add(channel.socket());
        }
    }

    @AfterEach
    void closeAll() {
        CloseHelper.closeAll(opened);
    }

    private InetSocketAddress serverAddress() {
        return Loopback.address(server.get(0).getLocalPort());
    }

    private Relay relay(Conditions conditions, long seed) {
        Relay relay = Relay.open(Loopback.address(0), serverAddress(), conditions, seed);
        opened.add(relay);
        return relay;
    }

    /** Connected, so that it hears only answers from the port that it dialled. */
    private DatagramSocket client(int port) throws IOException {
        DatagramSocket socket = new DatagramSocket(Loopback.address(0));
        opened.add(socket);
        socket.connect(Loopback.address(port));
        socket.setSoTimeout(PATIENCE_MS);
        return socket;
    }

    private static void send(DatagramSocket socket, int mark, int bytes) throws IOException {
        byte[] data = new byte[bytes];
        data[0] = (byte) mark;
        socket.send(new DatagramPacket(data, bytes));
    }

    private static DatagramPacket receive(DatagramSocket socket) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[4096], 4096);
        socket.receive(packet);
        return packet;
    }

    private List<Integer> marksAtServer(long count) throws IOException {
        List<Integer> marks = new ArrayList<>();
        while (marks.size() < count) {
            marks.add((int) receive(server.get(0)).getData()[0]);
        }
        return marks;
    }

    private static void await(BooleanSupplier condition) {
        new Crew(() -> false).require(condition, Duration.ofMillis(PATIENCE_MS), "The relay");
    }

    private Relay sendMany(Conditions conditions, long seed, int bytes) throws IOException {
        Relay relay = relay(conditions, seed);
        DatagramSocket client = client(relay.port());
        for (int mark = 0; mark < COUNT; mark++) {
            send(client, mark, bytes);
        }
        await(() -> relay.traffic().upDatagrams() == COUNT);
        return relay;
    }

    private List<Integer> survivors(Conditions conditions, long seed) throws IOException {
        return marksAtServer(COUNT - sendMany(conditions, seed, 1).traffic().dropped());
    }

    @Test
    void eachClientGetsItsOwnAnswersOnBothPortsAfterTheRoundTrip() throws IOException {
        Relay relay = relay(Conditions.of(60, 0, 0), 1);
        for (int port = 0; port < 2; port++) {
            List<DatagramSocket> clients = List.of(client(relay.port() + port), client(relay.port() + port));
            long startNs = System.nanoTime();
            send(clients.get(0), 10, 100);
            send(clients.get(1), 11, 100);
            for (int i = 0; i < 2; i++) {
                DatagramPacket packet = receive(server.get(port));
                packet.setLength(50);
                server.get(port).send(packet);
            }

            assertThat(receive(clients.get(0)).getData()[0]).isEqualTo((byte) 10);
            assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(60_000_000);
            assertThat(receive(clients.get(1)).getData()[0]).isEqualTo((byte) 11);
        }

        await(() -> relay.traffic().downDatagrams() == 4);
        assertThat(relay.traffic()).isEqualTo(new Traffic(4 * 128, 4 * 78, 4, 4, 0, 0));
    }

    @Test
    void theSeedPicksTheLosses() throws IOException {
        List<Integer> first = survivors(Conditions.of(0, 30, 0), 1);

        assertThat(first).hasSizeBetween(55, 85).isSorted();
        assertThat(survivors(Conditions.of(0, 30, 0), 1)).isEqualTo(first);
        assertThat(survivors(Conditions.of(0, 30, 0), 2)).isNotEqualTo(first);
    }

    @Test
    void jitterKeepsOrderAndOnlyReorderingBreaksIt() throws IOException {
        List<Integer> inOrder = IntStream.range(0, COUNT).boxed().toList();

        assertThat(survivors(new Conditions(Duration.ZERO, Duration.ofMillis(50), 0, 0, 0, 0), 1))
                .isEqualTo(inOrder);
        assertThat(survivors(new Conditions(Duration.ZERO, Duration.ZERO, 0, 50, 0, 0), 1))
                .isNotEqualTo(inOrder)
                .containsExactlyInAnyOrderElementsOf(inOrder);
    }

    @Test
    void duplicatesArriveTwice() throws IOException {
        sendMany(new Conditions(Duration.ZERO, Duration.ZERO, 0, 0, 100, 0), 1, 1);

        assertThat(marksAtServer(2 * COUNT))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 2 * COUNT).mapToObj(i -> i / 2).toList());
    }

    @Test
    void aNarrowLineQueuesALittleAndDropsTheRest() throws IOException {
        long startNs = System.nanoTime();
        long passed =
                COUNT - sendMany(Conditions.of(0, 0, 80_000), 1, 972).traffic().dropped();

        assertThat(passed).isBetween(1L, COUNT - 1L);
        assertThat(marksAtServer(passed)).isSorted();
        assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(passed * 100_000_000);
    }

    @Test
    void newConditionsReachAClientThatIsAlreadyThrough() throws IOException {
        Relay relay = relay(Conditions.of(0, 0, 0), 1);
        DatagramSocket client = client(relay.port());
        send(client, 1, 10);
        assertThat(marksAtServer(1)).containsExactly(1);

        relay.set(Conditions.of(0, 100, 0));
        send(client, 2, 10);
        await(() -> relay.traffic().dropped() == 1);
        relay.set(Conditions.of(200, 0, 0));
        long startNs = System.nanoTime();
        send(client, 3, 10);

        assertThat(marksAtServer(1)).containsExactly(3);
        assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(100_000_000);
    }

    @Test
    void anOversizedDatagramIsCountedAndTheNextPasses() throws IOException {
        Relay relay = relay(Conditions.of(0, 0, 0), 1);
        DatagramSocket client = client(relay.port());

        send(client, 1, DelayLine.MAX_DATAGRAM_BYTES + 1);
        send(client, 2, DelayLine.MAX_DATAGRAM_BYTES);

        assertThat(marksAtServer(1)).containsExactly(2);
        assertThat(relay.traffic().overloaded()).isEqualTo(1);
    }

    @Test
    void closingReleasesThePortsAndATakenPortIsNamed() {
        Conditions clean = Conditions.of(0, 0, 0);
        try (Relay elsewhere = relay(clean, 1)) {
            InetSocketAddress target = Loopback.address(elsewhere.port());
            assertThatExceptionOfType(UncheckedIOException.class)
                    .isThrownBy(() -> Relay.open(serverAddress(), target, clean, 1))
                    .withMessageStartingWith(
                            "Cannot listen on UDP ports " + serverAddress().getPort());
        }
        Relay first = relay(clean, 1);
        first.close();
        try (Relay second = Relay.open(Loopback.address(first.port()), serverAddress(), clean, 1)) {
            assertThat(second.port()).isEqualTo(first.port());
        }
    }

    @Test
    void aRelayThatWouldFeedItselfIsRefused() {
        InetSocketAddress next = Loopback.address(serverAddress().getPort() - 1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Relay.open(next, serverAddress(), Conditions.of(0, 0, 0), 1))
                .withMessageContaining("overlap");
    }
}
