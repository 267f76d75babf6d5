package dev.tactus.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.Handshakes;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.match.Counter;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class LinkTest {
    private static final long MS = 1_000_000;
    private static final long[] LOST = {};
    private final List<PacketCipher> keys = Handshakes.ciphers();

    private record Flight(long atNs, long order, End to, byte[] bytes) {}

    private final PriorityQueue<Flight> flights =
            new PriorityQueue<>(Comparator.comparingLong(Flight::atNs).thenComparingLong(Flight::order));
    private long nowNs;
    private long order;
    private End server;
    private End client;

    /** One end, whose nth datagram arrives after each of the delays that its fate gives. */
    private final class End implements Channel {
        final Counters counters = new Counters();
        final List<byte[]> sent = new ArrayList<>();
        final Link link;
        IntFunction<long[]> fate = n -> new long[] {25 * MS};

        End(boolean isClient, long firstPacket) {
            Link.Role role = new Link.Role(Lane.MAIN, isClient, firstPacket);
            link = new Link(
                    this, keys.get(isClient ? 0 : 1).lane(1), role, Sideband.NONE, new PacketBuffers(counters), nowNs);
        }

        @Override
        public boolean send(DirectBuffer buffer, int offset, int length) {
            assertThat(length).isLessThanOrEqualTo(MAX_BYTES);
            byte[] bytes = new byte[length];
            buffer.getBytes(offset, bytes);
            for (long delayNs : fate.apply(sent.size())) {
                flights.add(new Flight(nowNs + delayNs, order++, this == client ? server : client, bytes));
            }
            return sent.add(bytes);
        }

        boolean receive(byte[] bytes) {
            return link.onDatagram(new UnsafeBuffer(bytes), 0, bytes.length, nowNs);
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public InetAddress address() {
            return InetAddress.getLoopbackAddress();
        }

        @Override
        public void admit() {}

        @Override
        public void close() {}
    }

    @Property(tries = 40, seed = "2")
    void everyStreamArrivesWholeUnderLossDuplicationAndReordering(@ForAll long seed) {
        Random random = new Random(seed);
        long origin = (1L << (16 + 16 * random.nextInt(2))) - random.nextInt(100);
        connect(origin);
        double loss = random.nextDouble() * 0.35;
        server.fate = n -> random.nextDouble() < loss
                ? LOST
                : random.longs(random.nextInt(10) == 0 ? 2 : 1, 20 * MS, 26 * MS)
                        .toArray();
        client.fate = server.fate;
        List<StreamBuffer[]> pairs = new ArrayList<>();
        for (StreamSlot slot : StreamSlot.values()) {
            pairs.add(stream(slot, origin));
        }
        for (int i = 0; i < 100; i++) {
            for (StreamBuffer[] pair : pairs) {
                byte[] record = new byte[random.nextInt(10) == 0 ? random.nextInt(5000) : random.nextInt(30)];
                random.nextBytes(record);
                pair[0].append(new UnsafeBuffer(record), record.length);
            }
            run(16);
        }
        run(30_000);
        for (StreamBuffer[] pair : pairs) {
            assertThat(pair[1].end()).isEqualTo(pair[0].end());
            assertThat(pair[1].array()).isEqualTo(pair[0].array());
        }
    }

    @Test
    void aLostPacketCostsTheTimeToTheNextOneAndNotARoundTrip() {
        connect(0);
        StreamBuffer[] pair = stream(StreamSlot.DATA, 0);
        server.fate = n -> n == 0 ? LOST : new long[] {25 * MS};
        pair[0].append(new UnsafeBuffer(new byte[10]), 10);
        run(16);
        pair[0].append(new UnsafeBuffer(new byte[10]), 10);
        run(26);
        assertThat(pair[1].end()).isEqualTo(pair[0].end());
        assertThat(server.sent).hasSize(2);
    }

    @Test
    void aWiretapSeesEachPacketAtBothEndsAndChangesNoByteOnTheWire() {
        List<byte[]> untapped = exchange(null);
        List<String> sent = new ArrayList<>();
        List<String> received = new ArrayList<>();

        List<byte[]> tapped = exchange(new LinkObserver() {
            @Override
            public void onPacket(boolean out, long number, DirectBuffer plain, int length) {
                (out ? sent : received).add(number + " " + plain.getStringWithoutLengthAscii(0, length));
            }

            @Override
            public void onMessage(boolean out, DirectBuffer message, int length) {}
        });

        assertThat(tapped).containsExactlyElementsOf(untapped);
        assertThat(sent).hasSameSizeAs(tapped).containsAll(received);
        assertThat(received).anyMatch(packet -> packet.contains("in the clear"));
    }

    private List<byte[]> exchange(@Nullable LinkObserver observer) {
        nowNs = 0;
        flights.clear();
        connect(0);
        if (observer != null) {
            server.link.setObserver(observer);
            client.link.setObserver(observer);
        }
        byte[] text = "in the clear".getBytes(StandardCharsets.US_ASCII);
        stream(StreamSlot.DATA, 0)[0].append(new UnsafeBuffer(text), text.length);
        run(500);
        return Stream.concat(server.sent.stream(), client.sent.stream()).toList();
    }

    @Test
    void aCleanLinkSendsEachTickInOnePacket() {
        connect(0);
        StreamBuffer[] pair = stream(StreamSlot.DATA, 0);
        for (int tick = 0; tick < 100; tick++) {
            pair[0].append(new UnsafeBuffer(new byte[20]), 20);
            run(50);
        }
        assertThat(server.sent).hasSize(100);
    }

    @Test
    void aClientAcknowledgesEveryFourthTickOfACleanLinkAndEveryTickOnceOneIsLost() {
        connect(0);
        StreamBuffer[] pair = stream(StreamSlot.DATA, 0);
        tick(pair[0], 100);
        assertThat(client.sent).hasSizeBetween(24, 26);

        server.fate = n -> n == 100 ? LOST : new long[] {25 * MS};
        client.sent.clear();
        tick(pair[0], 100);
        assertThat(client.sent).hasSizeBetween(96, 100);
    }

    @Test
    void aCleanLinkRepeatsThreeTicksHoweverLongItsRoundTrip() {
        connect(0);
        server.fate = n -> new long[] {100 * MS};
        StreamBuffer[] pair = stream(StreamSlot.DATA, 0);
        tick(pair[0], 50);

        int recordBytes = StreamBuffer.HEADER_BYTES + 20;
        assertThat(server.sent.get(49)).hasSize(server.sent.get(0).length + 3 * recordBytes);
    }

    private void tick(StreamBuffer bundles, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            bundles.append(new UnsafeBuffer(new byte[20]), 20);
            run(16);
        }
    }

    @Test
    void aLargeControlMessageInFlightDoesNotHoldBundlesUp() {
        connect(0);
        StreamBuffer[] control = stream(StreamSlot.CONTROL, 0);
        StreamBuffer[] data = stream(StreamSlot.DATA, 0);
        control[0].append(new UnsafeBuffer(new byte[5000]), 5000);
        run(1);
        data[0].append(new UnsafeBuffer(new byte[500]), 500);
        run(26);
        assertThat(data[1].end()).isEqualTo(data[0].end());
    }

    @Test
    void aReplayedPacketAndAnyAlteredBitAreDroppedAndCounted() {
        connect(0);
        server.fate = n -> LOST;
        stream(StreamSlot.DATA, 0)[0].append(new UnsafeBuffer(new byte[10]), 10);
        run(1);
        byte[] packet = server.sent.get(0);
        for (int bit = 0; bit < 8 * packet.length; bit++) {
            byte[] altered = packet.clone();
            altered[bit / 8] ^= (byte) (1 << bit % 8);
            assertThat(client.receive(altered)).isFalse();
        }
        assertThat(client.receive(packet)).isTrue();
        assertThat(client.receive(packet)).isFalse();
        Counters counts = client.counters;
        assertThat(counts.get(Counter.FORGED) + counts.get(Counter.MALFORMED) + counts.get(Counter.REPLAYED))
                .isEqualTo(8L * packet.length + 1);
    }

    private void connect(long firstPacket) {
        flights.clear();
        nowNs = 0;
        server = new End(false, firstPacket);
        client = new End(true, firstPacket);
    }

    /** The server's and the client's end of a new stream. */
    private StreamBuffer[] stream(StreamSlot slot, long position) {
        StreamBuffer[] pair = {new StreamBuffer(1 << 19, position), new StreamBuffer(1 << 19, position)};
        server.link.send(slot, new Outbound(slot.ordinal(), pair[0], position));
        client.link.receive(slot, new Inbound(slot.ordinal(), pair[1]));
        return pair;
    }

    private void run(int milliseconds) {
        for (int i = 0; i < milliseconds; i++) {
            while (!flights.isEmpty() && flights.peek().atNs() <= nowNs) {
                Flight flight = flights.remove();
                flight.to().receive(flight.bytes());
            }
            server.link.flush(nowNs);
            client.link.flush(nowNs);
            nowNs += MS;
        }
    }
}
