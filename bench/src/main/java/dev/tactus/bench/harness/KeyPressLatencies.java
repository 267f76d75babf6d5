package dev.tactus.bench.harness;

import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import org.HdrHistogram.Histogram;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongArrayList;

/**
 * The time from each key press to another player's step of the tick that holds it. Players are numbered from 0, and
 * each one's presses are timed at the next, so memory grows only with the presses. Thread-safe.
 */
public final class KeyPressLatencies {
    private static final long MISSING = Long.MIN_VALUE;

    private final Long2LongHashMap steppedNs = new Long2LongHashMap(MISSING);
    private final LongArrayList keys = new LongArrayList();
    private final LongArrayList pressedNs = new LongArrayList();
    private final int players;

    /** For a match of so many players. */
    public KeyPressLatencies(int players) {
        this.players = players;
    }

    /** The player whose presses are timed at this one. */
    public static int watchedBy(int player, int players) {
        return Math.floorMod(player - 1, players);
    }

    /** A player has learned which tick holds the key that they pressed at this time. */
    public synchronized void onApplied(int player, long tick, long dueNs) {
        keys.addLong(key(player, tick));
        pressedNs.addLong(dueNs);
    }

    /** A player has stepped a tick that holds an input of {@code sender}. */
    public synchronized void onStepped(int player, int sender, long tick, long nowNs) {
        if (sender == watchedBy(player, players)) {
            steppedNs.put(key(sender, tick), nowNs);
        }
    }

    /** A player of a Tactus match has stepped a tick. */
    public void onStepped(int player, Tick tick, long nowNs) {
        for (int i = 0; i < tick.eventCount(); i++) {
            Event event = tick.event(i);
            if (event.kind() == Event.Kind.HELD || event.kind() == Event.Kind.COMMAND) {
                onStepped(player, event.player(), tick.number(), nowNs);
            }
        }
    }

    /** The latencies of the presses in a window, but for any last ones that the other player left before stepping. */
    public synchronized Histogram pressedIn(TimeWindow window) {
        Histogram histogram = new Histogram(3);
        for (int i = 0; i < keys.size(); i++) {
            long stepNs = steppedNs.get(keys.getLong(i));
            if (stepNs != MISSING && window.contains(pressedNs.getLong(i))) {
                histogram.recordValue(stepNs - pressedNs.getLong(i));
            }
        }
        return histogram;
    }

    private long key(int player, long tick) {
        return tick * players + player;
    }
}
