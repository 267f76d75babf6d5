package dev.tactus.internal.replica;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.TickMath;

/** The engine's part of a match's state. It is in every snapshot and hash, before the game's. */
public final class EngineState {
    final SplitMix random;
    private final Roster roster;
    private long tick;
    private int tickRate;
    private long rateSinceTick;
    private long rateSinceNs;
    private boolean paused;
    private boolean finished;
    private boolean closed;
    private byte[] result = new byte[0];

    EngineState(MatchTerms terms, long tick) {
        // Inverted, so that the steps do not draw the same numbers as Game.create, whose generator starts from the
        // seed.
        random = new SplitMix(~terms.seed());
        roster = new Roster(terms.maxSeats());
        tickRate = terms.tickRate();
        this.tick = tick;
        rateSinceTick = tick;
    }

    /** The seats. */
    public Roster roster() {
        return roster;
    }

    /** The last tick stepped. */
    public long tick() {
        return tick;
    }

    /** The rate of the next tick. */
    public int tickRate() {
        return tickRate;
    }

    /** Whether the last tick was the last before a pause. */
    public boolean isPaused() {
        return paused;
    }

    /** Whether the match has its result. The game is stepped no more, but bundles go on until the final hash is out. */
    public boolean isFinished() {
        return finished;
    }

    /** Whether the last bundle of the match has been stepped. */
    public boolean isClosed() {
        return closed;
    }

    /** A copy of the result. */
    public byte[] result() {
        return result.clone();
    }

    long timeNs() {
        return rateSinceNs + TickMath.spanNs(tick - rateSinceTick, tickRate);
    }

    void advance() {
        require(!closed, "a bundle after the last");
        tick++;
    }

    /** Changes the rate of the ticks that follow. */
    public void changeRate(int rate) {
        MatchTerms.requireTickRate(rate);
        rateSinceNs = timeNs();
        rateSinceTick = tick;
        tickRate = rate;
    }

    void pause(boolean value) {
        paused = value;
    }

    /** Sets the result, unless there is one already. */
    void finish(byte[] value) {
        if (!finished) {
            finished = true;
            result = value;
        }
    }

    void close() {
        closed = true;
    }

    /** Becomes equal to another state of the same match. */
    public void copyFrom(EngineState other) {
        tick = other.tick;
        tickRate = other.tickRate;
        rateSinceTick = other.rateSinceTick;
        rateSinceNs = other.rateSinceNs;
        random.state = other.random.state;
        paused = other.paused;
        finished = other.finished;
        closed = other.closed;
        result = other.result;
        roster.copyFrom(other.roster);
    }

    void save(StateWriter out) {
        out.begin("engine");
        out.putLong("tick", tick);
        out.putInt("tickRate", tickRate);
        out.putLong("rateSinceTick", rateSinceTick);
        out.putLong("rateSinceNs", rateSinceNs);
        out.putLong("random", random.state);
        out.putBoolean("paused", paused);
        out.putBoolean("finished", finished);
        out.putBoolean("closed", closed);
        out.putInt("resultLength", result.length);
        out.putBytes("result", result, 0, result.length);
        roster.save(out);
        out.end();
    }

    /** Fills a state that has not been stepped. */
    void load(StateReader in) {
        in.begin("engine");
        tick = in.getLong("tick");
        tickRate = in.getInt("tickRate");
        MatchTerms.requireTickRate(tickRate);
        rateSinceTick = in.getLong("rateSinceTick");
        rateSinceNs = in.getLong("rateSinceNs");
        random.state = in.getLong("random");
        paused = in.getBoolean("paused");
        finished = in.getBoolean("finished");
        closed = in.getBoolean("closed");
        int length = in.getInt("resultLength");
        require(length >= 0 && length <= Limits.RESULT_BYTES, "a result that is too long");
        result = new byte[length];
        in.getBytes("result", result, 0, length);
        roster.load(in);
        in.end();
    }
}
