package dev.tactus.arena.window;

/** A replay's playback position, in ticks with a fraction, and its speed. It starts by playing from the beginning. */
final class ReplayTimeline {
    static final double MIN_SPEED = 0.25;
    static final double MAX_SPEED = 16;

    /** A longer frame, as after a slow seek, advances playback by only this much. */
    static final long MAX_STEP_NS = 250_000_000;

    private final long first;
    private final long last;
    private long tick;

    /** How far the picture has come from the tick before towards {@link #tick}. */
    private double fraction = 1;

    private double speed = 1;
    private boolean playing;

    ReplayTimeline(long first, long last) {
        this.first = first;
        this.last = last;
        tick = first;
        playing = first < last;
    }

    void advance(long elapsedNs, int tickRate) {
        if (!playing) {
            return;
        }
        double ahead = fraction + Math.min(elapsedNs, MAX_STEP_NS) / 1e9 * tickRate * speed;
        long steps = Math.max(0, (long) Math.ceil(ahead) - 1);
        if (steps > last - tick) {
            seek(last);
            playing = false;
        } else {
            tick += steps;
            fraction = ahead - (double) steps;
        }
    }

    /** Goes to a tick, or to the nearest that the replay has. */
    void seek(long wanted) {
        tick = Math.max(first, Math.min(last, wanted));
        fraction = 1;
    }

    /** Goes to a share of the length, from 0 to 1. */
    void seekShare(double share) {
        seek(first + Math.round(Math.max(0, Math.min(1, share)) * (double) (last - first)));
    }

    /** Pauses or plays. At the end it plays again from the beginning. */
    void toggle() {
        playing = !playing;
        if (playing && tick == last) {
            seek(first);
        }
    }

    /** Pauses, and goes so many ticks forwards or backwards. */
    void pauseAndStep(int ticks) {
        playing = false;
        seek(tick + ticks);
    }

    void scaleSpeed(double factor) {
        speed = Math.max(MIN_SPEED, Math.min(MAX_SPEED, speed * factor));
    }

    long tick() {
        return tick;
    }

    double fraction() {
        return fraction;
    }

    double speed() {
        return speed;
    }

    boolean isPlaying() {
        return playing;
    }

    double share() {
        return first == last ? 1 : (double) (tick - first) / (double) (last - first);
    }

    /** The time played and the whole length, as in {@code 1:05 / 12:00}. */
    String describe(int tickRate) {
        return clock((tick - first) / tickRate) + " / " + clock((last - first) / tickRate);
    }

    private static String clock(long seconds) {
        long minutes = seconds / 60;
        String start = minutes < 60 ? Long.toString(minutes) : minutes / 60 + ":" + twoDigits(minutes % 60);
        return start + ":" + twoDigits(seconds % 60);
    }

    private static String twoDigits(long value) {
        return (value < 10 ? "0" : "") + value;
    }
}
