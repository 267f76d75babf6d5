package dev.tactus.cli.match;

import dev.tactus.bench.Distribution;
import dev.tactus.cli.output.Formats;
import dev.tactus.match.Room;
import dev.tactus.match.TickProbe;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/**
 * Times a server's ticks on its network thread. Count and rate are the main room's, and the distributions cover all
 * rooms. Read it only once the server has closed.
 */
public final class TickTimes implements TickProbe {
    private static final long LONGEST_NS = TimeUnit.HOURS.toNanos(1);

    private final Histogram latenessNs = new Histogram(LONGEST_NS, 3);
    private final Histogram fanOutNs = new Histogram(LONGEST_NS, 3);

    private final LongSupplier clockNs;
    private long periodNs;
    private long ticks;
    private long firstScheduledNs;
    private long lastSentNs;

    TickTimes(int tickRate, LongSupplier clockNs) {
        this.clockNs = clockNs;
        setTickRate(tickRate);
    }

    /** The rate of the first tick. A world that was loaded has its own, which is known only once the server runs. */
    void setTickRate(int tickRate) {
        periodNs = TimeUnit.SECONDS.toNanos(1) / tickRate;
    }

    @Override
    public void onFirstSend(Room room, long tick, long scheduledNs) {
        onFirstSend(room.name(), scheduledNs);
    }

    void onFirstSend(String room, long scheduledNs) {
        long nowNs = clockNs.getAsLong();
        if (room.equals(Room.MAIN)) {
            if (ticks++ == 0) {
                firstScheduledNs = scheduledNs;
            }
            lastSentNs = nowNs;
        }
        record(latenessNs, nowNs - scheduledNs);
    }

    @Override
    public void onLastSend(Room room, long tick, long scheduledNs) {
        onLastSend(scheduledNs);
    }

    void onLastSend(long scheduledNs) {
        record(fanOutNs, clockNs.getAsLong() - scheduledNs);
    }

    /** How many ticks were sent. */
    public long ticks() {
        return ticks;
    }

    /** The measured time from the opening of the first tick to the sending of the last, so without any wait for players. */
    public double seconds() {
        return ticks == 0 ? 0 : (lastSentNs - firstScheduledNs + periodNs) / 1e9;
    }

    /** The count and the rate, for people. */
    public String describe() {
        return ticks == 0
                ? "none"
                : ticks + " in " + Formats.decimal(seconds(), 1) + " s, " + Formats.decimal(ticks / seconds(), 2)
                        + " a second";
    }

    /** From each tick's scheduled close to its first send. */
    public Distribution latenessMs() {
        return Distribution.of(latenessNs, TimeUnit.MILLISECONDS);
    }

    /** From each tick's scheduled close to its last send. */
    public Distribution fanOutMs() {
        return Distribution.of(fanOutNs, TimeUnit.MILLISECONDS);
    }

    private static void record(Histogram histogram, long timeNs) {
        histogram.recordValue(Math.max(0, Math.min(timeNs, LONGEST_NS)));
    }
}
