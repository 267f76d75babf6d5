package dev.tactus.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** A sender that always has a backlog, on virtual time, through a bottleneck with an unbounded queue. */
class PacerTest {
    private record Packet(long sentNs, long answeredNs, boolean lost) {}

    private static final long MS = 1_000_000;
    private static final long SECOND = 1_000 * MS;
    private static final long ROUND_TRIP_NS = 40 * MS;
    private static final int PACKET_BYTES = 1024;
    private static final long KIB = 1024;
    private static final long MIB = 1024 * KIB;

    private final Pacer pacer = new Pacer();
    private final PathEstimate path = new PathEstimate();
    private final Queue<Packet> inFlight = new ArrayDeque<>();
    private long nowNs;
    private long bottleneckFreeNs;
    private long packets;

    @Test
    void aFirstBurstIsSmallAndTheNextPacketMayGoWhenItWasPromised() {
        assertThat(burstBytes()).isBetween(12 * KIB, 13 * KIB);

        long readyNs = pacer.readyNs(0);
        assertThat(readyNs).isBetween(1L, 4 * MS);
        assertThat(pacer.readyNs(readyNs)).isEqualTo(readyNs);
    }

    @Test
    void aFastPathReachesTheHighestRateWithinASecondAndStaysThere() {
        send(1, 100 * MIB, 0);

        assertThat(send(2, 100 * MIB, 0)).isBetween(159 * MIB / 10, 161 * MIB / 10);
    }

    @Test
    void aLongIdleTimeEarnsNoLongBurst() {
        send(1, 100 * MIB, 0);
        nowNs += 60 * SECOND;

        assertThat(burstBytes()).isBetween(24 * KIB, 25 * KIB);
    }

    @Test
    void aSlowPathIsUsedWellAndItsQueueStaysShort() {
        send(5, 100 * KIB, 0);

        assertThat(send(10, 100 * KIB, 0)).isBetween(70 * KIB, 105 * KIB);
        assertThat(bottleneckFreeNs - nowNs).isLessThan(200 * MS);
    }

    @Test
    void lossWithoutDelayDoesNotSlowTheSender() {
        send(1, 100 * MIB, 2);

        assertThat(send(2, 100 * MIB, 2)).isGreaterThan(5 * MIB);
    }

    @Test
    void veryHeavyLossCountsAsAFullQueue() {
        send(1, 100 * MIB, 0);
        send(1, 100 * MIB, 6);

        assertThat(send(2, 100 * MIB, 6)).isLessThan(MIB);
    }

    private long burstBytes() {
        long bytes = 0;
        for (; pacer.readyNs(nowNs) == nowNs; bytes += PACKET_BYTES) {
            pacer.spend(PACKET_BYTES);
        }
        return bytes;
    }

    /** Sends for so many seconds, and returns the bytes sent in each on average. */
    private long send(int seconds, long pathBytesPerSecond, int lostInTen) {
        long before = packets;
        for (long endNs = nowNs + seconds * SECOND; nowNs < endNs; nowNs += MS) {
            while (!inFlight.isEmpty() && inFlight.element().answeredNs() <= nowNs) {
                Packet packet = inFlight.remove();
                pacer.onOutcome(PACKET_BYTES, packet.lost());
                if (!packet.lost()) {
                    path.onRoundTrip(nowNs - packet.sentNs(), nowNs);
                    pacer.adjust(path, nowNs);
                }
            }
            for (long bytes = burstBytes(); bytes > 0; bytes -= PACKET_BYTES) {
                bottleneckFreeNs = Math.max(bottleneckFreeNs, nowNs) + PACKET_BYTES * SECOND / pathBytesPerSecond;
                inFlight.add(new Packet(nowNs, bottleneckFreeNs + ROUND_TRIP_NS, packets++ % 10 < lostInTen));
            }
        }
        return (packets - before) * PACKET_BYTES / seconds;
    }
}
