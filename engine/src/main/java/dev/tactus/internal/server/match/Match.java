package dev.tactus.internal.server.match;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.internal.codec.ClockEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.HashEncoder;
import dev.tactus.internal.codec.TickRateEncoder;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Cadence;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Terms;
import dev.tactus.match.Room;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** One epoch of a room: when its ticks close, and the bundles that they made. */
public final class Match {
    /** Keeps a match's ticks apart from those of other rooms. */
    public interface Spacing {
        /** The time, within half a period of the given one, from which a new beat counts. */
        long align(int tickRate, long nowNs);
    }

    /** Evenly spaced ticks after a given one, counted from a time. */
    private record Beat(long tick, long fromNs, int rate) {}

    /** The tick deadline of a match that stands still. */
    public static final long NEVER = Long.MAX_VALUE;

    /** Waking the copy's thread costs more than a small step does, so at high rates it gets several ticks at a time. */
    private static final long WAKE_GAP_NS = 8_000_000;

    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[Protocol.BUNDLE_BYTES]);
    private final RecordReader hashReader = new RecordReader(HashEncoder.BLOCK_LENGTH);
    private final Spacing spacing;
    private final Terms terms;
    private final StreamBuffer bundles;
    private final ServerCopy<?> copy;
    private final Sequencer sequencer;
    private final Presence presence;
    private final long firstPosition;
    private final int minPlayers;
    private Beat beat;
    private Beat earlierBeat;
    private int wantedRate;
    private long wokenNs;
    private boolean ticking;
    private boolean started;
    private boolean pauseWanted;
    private boolean paused;
    private boolean ending;
    private boolean closed;

    public Match(Context context, Opening<?> opening, StreamBuffer bundles, ServerCopy<?> copy, Spacing spacing) {
        this.spacing = spacing;
        terms = opening.terms();
        wantedRate = terms.tickRate();
        beat = new Beat(opening.tick(), 0, wantedRate);
        earlierBeat = beat;
        this.bundles = bundles;
        this.copy = copy;
        firstPosition = bundles.end();
        minPlayers = context.get(Settings.MIN_PLAYERS);
        Sequencer.Rules rules = new Sequencer.Rules(
                terms.maxSeats(),
                context.get(Settings.INPUT_MAX_PER_TICK),
                context.get(Settings.INPUT_MAX_BYTES_PER_TICK),
                terms.inputDelayNs(),
                terms.tickRate() + 1);
        sequencer = new Sequencer(rules, opening.tick());
        presence = new Presence(
                sequencer, copy.chronicle(), terms.maxSeats(), context.origin().input());
        Replica<?> loaded = opening.loaded();
        if (loaded != null) {
            presence.restore(loaded.state().roster());
            paused = loaded.state().isPaused();
        }
    }

    public Terms terms() {
        return terms;
    }

    public Presence presence() {
        return presence;
    }

    public ServerCopy<?> copy() {
        return copy;
    }

    public StreamBuffer bundles() {
        return bundles;
    }

    public long tick() {
        return sequencer.tick();
    }

    /** The rate of the next tick. The terms have only the one at which the match began. */
    public int tickRate() {
        return beat.rate();
    }

    /** Has the next tick announce another rate. */
    public void setTickRate(int value) {
        wantedRate = value;
    }

    public Room.Phase phase() {
        if (closed) {
            return Room.Phase.ENDED;
        }
        if (isWaiting()) {
            return Room.Phase.WAITING;
        }
        return paused ? Room.Phase.PAUSED : Room.Phase.RUNNING;
    }

    public boolean isWaiting() {
        return !started && presence.readyCount() < minPlayers;
    }

    /** Whether the players that the first tick waited for have come, and {@link #nextCloseNs} has yet to see that. */
    public boolean isDueToStart() {
        return !started && !closed && !paused && !isWaiting();
    }

    public boolean hasHistoryFrom(long position) {
        return position >= Math.max(firstPosition, bundles.end() - bundles.capacity()) && position <= bundles.end();
    }

    /** Whether the next bundle would overwrite one that the server's own copy has not stepped. */
    public boolean hasOutrunCopy() {
        return bundles.free() < StreamBuffer.HEADER_BYTES + Protocol.BUNDLE_BYTES;
    }

    public void pause(boolean wanted) {
        pauseWanted = wanted;
    }

    /** The match is to end, so it ticks until then whatever else holds it up. */
    public void hurry() {
        ending = true;
    }

    /** Closes no more ticks. */
    public void halt() {
        closed = true;
        ticking = false;
        copy.runOut();
    }

    /** Queues the host's command or result, or returns false if there is no room yet. A closed match drops it. */
    public boolean offer(EventType type, DirectBuffer payload, long nowNs) {
        if (!closed && sequencer.hasRoom(Event.SERVER, payload.capacity())) {
            sequencer.event(Event.SERVER, type, payload, payload.capacity(), nowNs);
            return true;
        }
        return closed;
    }

    /** When the next tick closes, or {@link #NEVER}. A match that stood still takes up its beat from now. */
    public long nextCloseNs(long nowNs) {
        ending |= copy.isFinished();
        if (!ticking && !closed && (ending || !(isWaiting() || (paused && pauseWanted)))) {
            ticking = true;
            started = true;
            beat = new Beat(tick(), spacing.align(tickRate(), nowNs), tickRate());
            earlierBeat = beat;
        }
        return ticking ? scheduledNs(tick() + 1) : NEVER;
    }

    /** The scheduled close of a tick since the match last stood still, and at most one change of rate ago. */
    public long scheduledNs(long tick) {
        Beat then = tick <= beat.tick() ? earlierBeat : beat;
        return then.fromNs() + Cadence.spanNs(tick - then.tick(), then.rate());
    }

    /** Tells a client where the ticks stand, so that it can aim its inputs. */
    public void putBeat(ClockEncoder clock, long nowNs) {
        clock.tick(tick())
                .untilCloseNs(ticking ? (int) (scheduledNs(tick() + 1) - nowNs) : 0)
                .tickRate(ticking ? tickRate() : 0);
    }

    public void closeTick() {
        boolean finished = copy.isFinished();
        DirectBuffer hash = hashReader.peek(copy.hashes());
        for (; hash != null && sequencer.hasRoomForNotice(); hash = hashReader.peek(copy.hashes())) {
            sequencer.notice(EventType.HASH, hash, hash.capacity());
            hashReader.release(copy.hashes());
        }
        if (paused != (pauseWanted && !ending)) {
            paused = !paused;
            sequencer.notice(paused ? EventType.PAUSED : EventType.RESUMED, draft, 0);
        }
        boolean changesRate = wantedRate != tickRate() && !ending;
        if (changesRate) {
            int length =
                    new TickRateEncoder().wrap(draft, 0).tickRate(wantedRate).limit();
            sequencer.notice(EventType.TICK_RATE, draft, length);
        }
        if (finished && hash == null) {
            sequencer.notice(EventType.CLOSED, draft, 0);
            closed = true;
        }
        ticking = !paused && !closed;
        long closeNs = scheduledNs(tick() + 1);
        bundles.append(draft, sequencer.close(closeNs, draft));
        if (changesRate) {
            earlierBeat = beat;
            beat = new Beat(tick(), spacing.align(wantedRate, closeNs), wantedRate);
            sequencer.limitAhead(wantedRate + 1);
        }
    }

    /** Lets the copy follow, once the bundles have gone out. */
    public void wakeCopy(long nowNs) {
        if (nowNs - wokenNs >= WAKE_GAP_NS || !ticking || ending || tick() == beat.tick()) {
            wokenNs = nowNs;
            copy.wake();
        }
    }
}
