package dev.tactus.bench.latency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.PlainSequencer;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.bench.harness.TimeWindow;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the measuring code on a fake clock, against a contender whose every delay is known. */
class LatencyMeasurementTest {
    private static final long US = 1_000;
    private static final long MS = 1_000_000;
    private static final long START_NS = -5 * MS;
    private static final long UP_NS = 30 * US;
    private static final long DOWN_NS = 40 * US;
    private static final TimeWindow WINDOW = new TimeWindow(START_NS + 1000 * MS, START_NS + 3000 * MS);
    private static final LatencyBench.Options OPTIONS =
            new LatencyBench.Options(1000, 1, Duration.ofSeconds(1), Duration.ofSeconds(2), 7);

    private final long[] schedule = InputSchedule.of(OPTIONS, 1000 * MS)[0];
    private long nowNs = START_NS;
    private long serverAheadNs;
    private final InputTimestamps timestamps = new InputTimestamps(new long[][] {schedule}, () -> nowNs);
    private final InputTimestamps receipts = new InputTimestamps(new long[][] {schedule}, () -> nowNs + serverAheadNs);
    private final TickLog ticks = new TickLog(1000, Duration.ofSeconds(10), () -> nowNs + serverAheadNs);
    private final FakePeer peer = new FakePeer();

    private InputTimestamps.Result run() throws IOException {
        ScheduledInputSender sender = new ScheduledInputSender(peer, 0, schedule, START_NS, () -> nowNs);
        while (nowNs < WINDOW.endNs() + 500 * MS) {
            sender.cycle();
        }
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        receipts.writeReceipts(new DataOutputStream(wire));
        timestamps.readReceipts(new DataInputStream(new ByteArrayInputStream(wire.toByteArray())));
        TimeWindow served = new TimeWindow(WINDOW.startNs() + serverAheadNs, WINDOW.endNs() + serverAheadNs);
        return timestamps.evaluate(START_NS, WINDOW, ticks, served);
    }

    private long dueBetween(long fromNs, long toNs) {
        return Arrays.stream(schedule).filter(ns -> ns >= fromNs && ns < toNs).count();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -86_400_000 * MS})
    void overheadIsLatencyLessTheWaitForTheTickWhateverTheServersClockReads(long aheadNs) throws IOException {
        serverAheadNs = aheadNs;

        InputTimestamps.Result result = run();

        assertThat(result.problem()).isEmpty();
        assertThat(result.overheadNs().getTotalCount()).isEqualTo(dueBetween(1000 * MS, 3000 * MS));
        assertThat(result.overheadNs().getValueAtPercentile(50)).isCloseTo(UP_NS + DOWN_NS, withinPercentage(3));
        assertThat(result.latencyNs().getValueAtPercentile(50)).isCloseTo(570 * US, withinPercentage(10));
    }

    @Test
    void aStallCountsAgainstEveryInputThatItDelayed() throws IOException {
        peer.stallAtNs = START_NS + 2000 * MS;

        InputTimestamps.Result result = run();

        assertThat(result.overheadNs().getCountBetweenValues(50 * MS, 200 * MS))
                .isCloseTo(dueBetween(2000 * MS, 2050 * MS), withinPercentage(15));
        assertThat(result.latencyNs().getMaxValue()).isGreaterThan(90 * MS);
    }

    @Test
    void inputsThatFindTheQueueFullAreSentLaterAndChargedTheWait() throws IOException {
        peer.full = new TimeWindow(START_NS + 2000 * MS, START_NS + 2100 * MS);

        InputTimestamps.Result result = run();

        assertThat(result.problem()).isEmpty();
        assertThat(result.overheadNs().getMaxValue()).isGreaterThan(90 * MS);
    }

    @Test
    void aStallInTheWarmUpIsLeftOut() throws IOException {
        peer.stallAtNs = START_NS + 500 * MS;

        assertThat(run().latencyNs().getMaxValue()).isLessThan(2 * MS);
    }

    @Test
    void aLostInputMakesTheRunInvalid() throws IOException {
        peer.copies = input -> input == 100 ? 0 : 1;

        assertThat(run().problem()).contains("inputs lost: 1");
    }

    @Test
    void aDoubledInputMakesTheRunInvalid() throws IOException {
        peer.copies = input -> input == 100 ? 2 : 1;

        assertThat(run().problem()).isEqualTo("inputs stepped out of turn: 1");
    }

    @Test
    void aMissedTickRateMakesTheRunInvalid() throws IOException {
        peer.sequencer = new PlainSequencer(980, START_NS);

        assertThat(run().problem()).isEqualTo("980.0 ticks a second instead of 1000");
    }

    @Test
    void theMeasuredInputsAreTheSameAfterAnyWarmUp() {
        long[] afterLonger = Arrays.stream(InputSchedule.of(OPTIONS, 4000 * MS)[0])
                .map(ns -> ns - 3000 * MS)
                .filter(ns -> ns >= 1000 * MS)
                .toArray();

        assertThat(afterLonger).hasSizeBetween(900, 1100).isSorted();
        assertThat(schedule).endsWith(afterLonger);
    }

    private final class FakePeer implements LatencyContender.Peer {
        PlainSequencer sequencer = new PlainSequencer(1000, START_NS);
        IntUnaryOperator copies = input -> 1;
        long stallAtNs = Long.MAX_VALUE;
        TimeWindow full = new TimeWindow(0, 0);
        private int sent;

        @Override
        public void awaitFrame(int fps, FrameTimer timer, int tickRate) {
            throw new UnsupportedOperationException("These tests have no frames");
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public boolean send(DirectBuffer payload) {
            if (full.contains(nowNs)) {
                return false;
            }
            nowNs += UP_NS;
            closeTicks();
            for (int copy = copies.applyAsInt(sent++); copy > 0; copy--) {
                receipts.onReceived(payload, 0);
                sequencer.add(payload, 0, payload.capacity());
            }
            return true;
        }

        @Override
        public void poll() {
            nowNs += US;
            if (nowNs >= stallAtNs) {
                stallAtNs = Long.MAX_VALUE;
                nowNs += 100 * MS;
            }
            closeTicks();
        }

        private void closeTicks() {
            while (nowNs >= sequencer.closeNs()) {
                ticks.onFirstSend(sequencer.tick(), sequencer.closeNs() + serverAheadNs);
                nowNs += DOWN_NS;
                PlainSequencer.read(
                        sequencer.bundle(),
                        0,
                        sequencer.length(),
                        (tick, buffer, offset) -> timestamps.onStepped(0, tick, buffer, offset));
                sequencer.nextTick();
            }
        }

        /** Overshoots like a real sleep. The measurement must not count that as the contender's latency. */
        @Override
        public void await(long timeoutNs) {
            nowNs = Math.min(nowNs + timeoutNs + 60 * US, Math.max(nowNs, sequencer.closeNs()));
        }

        @Override
        public void close() {}
    }
}
