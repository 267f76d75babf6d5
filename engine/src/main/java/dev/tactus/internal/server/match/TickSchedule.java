package dev.tactus.internal.server.match;

import dev.tactus.internal.wire.TickMath;

/** When each tick of a match closes: evenly spaced from the last start, resumption or change of rate. */
public final class TickSchedule {
    /** Keeps a match's ticks apart from those of other rooms. */
    public interface Alignment {
        /** The time, within half a period of the given one, from which ticks at this rate count. */
        long align(int tickRate, long nowNs);
    }

    /** Evenly spaced ticks after a given one, counted from a time. */
    private record Run(long afterTick, long fromNs, int rate) {}

    private final Alignment alignment;
    private Run current;
    private Run earlier;

    /** A schedule that has yet to {@link #restart}. */
    public TickSchedule(int tickRate, Alignment alignment) {
        this.alignment = alignment;
        current = new Run(0, 0, tickRate);
        earlier = current;
    }

    /** The rate of the next tick. */
    public int rate() {
        return current.rate();
    }

    /** The scheduled close of a tick since the last restart, and at most one change of rate ago. */
    public long closeNs(long tick) {
        Run run = tick <= current.afterTick() ? earlier : current;
        return run.fromNs() + TickMath.spanNs(tick - run.afterTick(), run.rate());
    }

    boolean changesRateAfter(long tick) {
        return tick == current.afterTick();
    }

    /** Sets the rate of a schedule that has yet to {@link #restart}. */
    void presetRate(int rate) {
        current = new Run(0, 0, rate);
        earlier = current;
    }

    /** Counts the ticks after {@code tick} from about now. */
    void restart(long tick, long nowNs) {
        current = new Run(tick, alignment.align(rate(), nowNs), rate());
        earlier = current;
    }

    /** Changes the rate of the ticks after {@code tick}. */
    void changeRate(long tick, int rate) {
        long fromNs = closeNs(tick);
        earlier = current;
        current = new Run(tick, alignment.align(rate, fromNs), rate);
    }
}
