package dev.tactus.bench.harness;

import dev.tactus.match.Room;
import dev.tactus.match.TickProbe;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** Times the ticks of any number of rooms for any length of time, in fixed memory. Thread-safe. */
public final class TickMeter implements TickProbe {
    private static final long LONGEST_NS = 60_000_000_000L;

    /** By name, since a {@link Room} that has closed or moved away would keep its world and log in memory. */
    private final Map<String, long[]> ticksByRoom = new HashMap<>();

    private final Histogram latenessNs = new Histogram(LONGEST_NS, 3);
    private final Histogram fanOutNs = new Histogram(LONGEST_NS, 3);
    private final LongSupplier clockNs;
    private long markNs;

    /**
     * The ticks since a mark.
     *
     * @param latenessNs from each tick's scheduled close to its first send
     * @param fanOutNs from the scheduled close to its last send
     * @param rateProblem what is wrong with the rate of the slowest room, or empty
     */
    public record Reading(Histogram latenessNs, Histogram fanOutNs, String rateProblem) {}

    /** A meter that starts measuring now. */
    public TickMeter(LongSupplier clockNs) {
        this.clockNs = clockNs;
        markNs = clockNs.getAsLong();
    }

    @Override
    public void onFirstSend(Room room, long tick, long scheduledNs) {
        onFirstSend(room.name(), scheduledNs);
    }

    @Override
    public void onLastSend(Room room, long tick, long scheduledNs) {
        onLastSend(scheduledNs);
    }

    /** As {@link TickProbe#onFirstSend}, for a server that is not Tactus. */
    public synchronized void onFirstSend(String room, long scheduledNs) {
        latenessNs.recordValue(sinceNs(scheduledNs));
        ticksByRoom.computeIfAbsent(room, key -> new long[1])[0]++;
    }

    /** As {@link TickProbe#onLastSend}, for a server that is not Tactus. */
    public synchronized void onLastSend(long scheduledNs) {
        fanOutNs.recordValue(sinceNs(scheduledNs));
    }

    /** Forgets the ticks so far. */
    public synchronized void mark() {
        latenessNs.reset();
        fanOutNs.reset();
        ticksByRoom.clear();
        markNs = clockNs.getAsLong();
    }

    /** The ticks since {@link #mark}. It reports a problem unless each of this many rooms kept the tick rate. */
    public synchronized Reading read(int rooms, int tickRate) {
        TimeWindow window = new TimeWindow(markNs, clockNs.getAsLong());
        long fewest = ticksByRoom.size() < rooms
                ? 0
                : ticksByRoom.values().stream()
                        .mapToLong(ticks -> ticks[0])
                        .min()
                        .orElse(0);
        return new Reading(latenessNs.copy(), fanOutNs.copy(), TickLog.rateProblem((double) fewest, window, tickRate));
    }

    private long sinceNs(long scheduledNs) {
        return Math.max(0, Math.min(LONGEST_NS, clockNs.getAsLong() - scheduledNs));
    }
}
