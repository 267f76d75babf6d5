package dev.tactus.bench.harness;

import dev.tactus.match.Room;
import dev.tactus.match.TickProbe;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** When each tick was due to close and when it was sent. One thread writes it; read it once that thread has stopped. */
public final class TickLog implements TickProbe {
    private static final long MISSING = Long.MIN_VALUE;
    private static final double RATE_TOLERANCE = 0.01;

    private final int tickRate;
    private final LongSupplier clockNs;
    private final long[] scheduledNs;
    private final long[] sentNs;

    /** A log with room for a server that runs this long. Later ticks are left out, and so count as missed. */
    public TickLog(int tickRate, Duration longest, LongSupplier clockNs) {
        this.tickRate = tickRate;
        this.clockNs = clockNs;
        scheduledNs = new long[Math.toIntExact((longest.toSeconds() + 1) * tickRate + 1)];
        sentNs = new long[scheduledNs.length];
        Arrays.fill(scheduledNs, MISSING);
    }

    @Override
    public void onFirstSend(Room room, long tick, long closeNs) {
        onFirstSend(tick, closeNs);
    }

    /** Notes that a tick has gone out. */
    public void onFirstSend(long tick, long closeNs) {
        if (tick < scheduledNs.length) {
            scheduledNs[(int) tick] = closeNs;
            sentNs[(int) tick] = clockNs.getAsLong();
        }
    }

    /** Writes the log, for a benchmark on another host. */
    public void write(DataOutput out) throws IOException {
        TimestampArrays.write(scheduledNs, out);
        TimestampArrays.write(sentNs, out);
    }

    /** Reads a log of the same size. Its times stay on the writer's clock. */
    public void read(DataInput in) throws IOException {
        TimestampArrays.read(scheduledNs, in);
        TimestampArrays.read(sentNs, in);
    }

    /** When a tick was due to close, if it was sent. */
    public OptionalLong scheduledNs(long tick) {
        boolean sent = tick >= 0 && tick < scheduledNs.length && scheduledNs[(int) tick] != MISSING;
        return sent ? OptionalLong.of(scheduledNs[(int) tick]) : OptionalLong.empty();
    }

    /** From the scheduled close to the first send, of each tick that was due in a window. */
    public Histogram latenessNs(TimeWindow window) {
        Histogram histogram = new Histogram(3);
        for (int tick = 0; tick < scheduledNs.length; tick++) {
            if (scheduledNs[tick] != MISSING && window.contains(scheduledNs[tick])) {
                histogram.recordValue(Math.max(0, sentNs[tick] - scheduledNs[tick]));
            }
        }
        return histogram;
    }

    /** Empty if the ticks sent in a window are within 1% and one tick of the rate, and otherwise what is wrong. */
    public String rateProblem(TimeWindow window) {
        long sent = 0;
        for (int tick = 0; tick < scheduledNs.length; tick++) {
            if (scheduledNs[tick] != MISSING && window.contains(sentNs[tick])) {
                sent++;
            }
        }
        return rateProblem((double) sent, window, tickRate);
    }

    /** As {@link #rateProblem(Window)}, from a count of ticks. */
    public static String rateProblem(double sent, TimeWindow window, int tickRate) {
        double expected = window.seconds() * tickRate;
        if (Math.abs(sent - expected) <= expected * RATE_TOLERANCE + 1) {
            return "";
        }
        return String.format(Locale.ROOT, "%.1f ticks a second instead of %d", sent / window.seconds(), tickRate);
    }
}
