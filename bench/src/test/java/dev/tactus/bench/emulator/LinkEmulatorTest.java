package dev.tactus.bench.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.bench.harness.TaskGroup;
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

class LinkEmulatorTest {
    private static final int PATIENCE_MS = 20_000;
    private static final int COUNT = 100;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private final List<DatagramSocket> server = new ArrayList<>();

    @BeforeEach
    void bindServer() throws IOException {
        for (DatagramChannel channel : BenchSockets.bindPair(BenchLoopback.address(0))) {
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
        return BenchLoopback.address(server.get(0).getLocalPort());
    }

    private LinkEmulator emulator(EmulatedConditions conditions, long seed) {
        LinkEmulator emulator = LinkEmulator.open(BenchLoopback.address(0), serverAddress(), conditions, seed);
        opened.add(emulator);
        return emulator;
    }

    /** Connected, so that it hears only answers from the port that it dialled. */
    private DatagramSocket client(int port) throws IOException {
        DatagramSocket socket = new DatagramSocket(BenchLoopback.address(0));
        opened.add(socket);
        socket.connect(BenchLoopback.address(port));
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
        new TaskGroup(() -> false).require(condition, Duration.ofMillis(PATIENCE_MS), "The link emulator");
    }

    private LinkEmulator sendMany(EmulatedConditions conditions, long seed, int bytes) throws IOException {
        LinkEmulator emulator = emulator(conditions, seed);
        DatagramSocket client = client(emulator.port());
        for (int mark = 0; mark < COUNT; mark++) {
            send(client, mark, bytes);
        }
        await(() -> emulator.traffic().upDatagrams() == COUNT);
        return emulator;
    }

    private List<Integer> survivors(EmulatedConditions conditions, long seed) throws IOException {
        return marksAtServer(COUNT - sendMany(conditions, seed, 1).traffic().dropped());
    }

    @Test
    void eachClientGetsItsOwnAnswersOnBothPortsAfterTheRoundTrip() throws IOException {
        LinkEmulator emulator =
                LinkEmulator.open(BenchLoopback.address(0), serverAddress(), true, EmulatedConditions.of(60, 0, 0), 1);
        opened.add(emulator);
        for (int port = 0; port < 2; port++) {
            List<DatagramSocket> clients = List.of(client(emulator.port() + port), client(emulator.port() + port));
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

        await(() -> emulator.traffic().downDatagrams() == 4);
        assertThat(emulator.traffic()).isEqualTo(new EmulatorTraffic(4 * 128, 4 * 78, 4, 4, 0, 0));
    }

    @Test
    void theSeedPicksTheLosses() throws IOException {
        List<Integer> first = survivors(EmulatedConditions.of(0, 30, 0), 1);

        assertThat(first).hasSizeBetween(55, 85).isSorted();
        assertThat(survivors(EmulatedConditions.of(0, 30, 0), 1)).isEqualTo(first);
        assertThat(survivors(EmulatedConditions.of(0, 30, 0), 2)).isNotEqualTo(first);
    }

    @Test
    void jitterKeepsOrderAndOnlyReorderingBreaksIt() throws IOException {
        List<Integer> inOrder = IntStream.range(0, COUNT).boxed().toList();

        assertThat(survivors(new EmulatedConditions(Duration.ZERO, Duration.ofMillis(50), 0, 0, 0, 0), 1))
                .isEqualTo(inOrder);
        assertThat(survivors(new EmulatedConditions(Duration.ZERO, Duration.ZERO, 0, 50, 0, 0), 1))
                .isNotEqualTo(inOrder)
                .containsExactlyInAnyOrderElementsOf(inOrder);
    }

    @Test
    void duplicatesArriveTwice() throws IOException {
        sendMany(new EmulatedConditions(Duration.ZERO, Duration.ZERO, 0, 0, 100, 0), 1, 1);

        assertThat(marksAtServer(2 * COUNT))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 2 * COUNT).mapToObj(i -> i / 2).toList());
    }

    @Test
    void aNarrowLineQueuesALittleAndDropsTheRest() throws IOException {
        long startNs = System.nanoTime();
        long passed = COUNT
                - sendMany(EmulatedConditions.of(0, 0, 80_000), 1, 972)
                        .traffic()
                        .dropped();

        assertThat(passed).isBetween(1L, COUNT - 1L);
        assertThat(marksAtServer(passed)).isSorted();
        assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(passed * 100_000_000);
    }

    @Test
    void newConditionsReachAClientThatIsAlreadyThrough() throws IOException {
        LinkEmulator emulator = emulator(EmulatedConditions.of(0, 0, 0), 1);
        DatagramSocket client = client(emulator.port());
        send(client, 1, 10);
        assertThat(marksAtServer(1)).containsExactly(1);

        emulator.set(EmulatedConditions.of(0, 100, 0));
        send(client, 2, 10);
        await(() -> emulator.traffic().dropped() == 1);
        emulator.set(EmulatedConditions.of(200, 0, 0));
        long startNs = System.nanoTime();
        send(client, 3, 10);

        assertThat(marksAtServer(1)).containsExactly(3);
        assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(100_000_000);
    }

    @Test
    void anOversizedDatagramIsCountedAndTheNextPasses() throws IOException {
        LinkEmulator emulator = emulator(EmulatedConditions.of(0, 0, 0), 1);
        DatagramSocket client = client(emulator.port());

        send(client, 1, DatagramDelayQueue.MAX_DATAGRAM_BYTES + 1);
        send(client, 2, DatagramDelayQueue.MAX_DATAGRAM_BYTES);

        assertThat(marksAtServer(1)).containsExactly(2);
        assertThat(emulator.traffic().overloaded()).isEqualTo(1);
    }

    @Test
    void closingReleasesThePortAndATakenPortIsNamed() {
        EmulatedConditions clean = EmulatedConditions.of(0, 0, 0);
        try (LinkEmulator elsewhere = emulator(clean, 1)) {
            InetSocketAddress target = BenchLoopback.address(elsewhere.port());
            assertThatExceptionOfType(UncheckedIOException.class)
                    .isThrownBy(() -> LinkEmulator.open(serverAddress(), target, clean, 1))
                    .withMessageStartingWith(
                            "Cannot listen on UDP port " + serverAddress().getPort());
        }
        LinkEmulator first = emulator(clean, 1);
        first.close();
        try (LinkEmulator second = LinkEmulator.open(BenchLoopback.address(first.port()), serverAddress(), clean, 1)) {
            assertThat(second.port()).isEqualTo(first.port());
        }
    }

    @Test
    void anEmulatorThatWouldForwardToItselfIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> LinkEmulator.open(serverAddress(), serverAddress(), EmulatedConditions.of(0, 0, 0), 1))
                .withMessageContaining("to itself");
    }
}
