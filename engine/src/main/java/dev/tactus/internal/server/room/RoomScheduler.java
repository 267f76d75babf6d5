package dev.tactus.internal.server.room;

import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.TickSchedule;
import dev.tactus.internal.server.schedule.DeadlineQueue;
import dev.tactus.internal.server.schedule.TickSpacing;
import java.util.function.LongConsumer;

/** When each room has its next turn, kept so that the network thread never has to search them. */
public final class RoomScheduler {
    /** The rooms that are ticking, by their next close. */
    private final DeadlineQueue<LongConsumer> ticks = new DeadlineQueue<>();

    /** Every open room, by when it is next looked after. */
    private final DeadlineQueue<LongConsumer> upkeep = new DeadlineQueue<>();

    private final TickSpacing spacing = new TickSpacing();

    /** Gives a turn to each room that is due, those with a tick first. */
    public void work(long nowNs) {
        run(ticks, nowNs);
        run(upkeep, nowNs);
    }

    public long nextNs() {
        return Math.min(ticks.nextNs(), upkeep.nextNs());
    }

    /** When the next tick closes, or {@link DeadlineQueue#NEVER}. */
    public long nextTickNs() {
        return ticks.nextNs();
    }

    private static void run(DeadlineQueue<LongConsumer> queue, long nowNs) {
        for (LongConsumer turn = queue.due(nowNs); turn != null; turn = queue.due(nowNs)) {
            turn.accept(nowNs);
        }
    }

    /** One room's entry. Its constructor does not change the timetable, so any thread may call that. */
    final class Slot implements TickSchedule.Alignment, LongConsumer {
        private final DeadlineQueue<LongConsumer>.Entry tick = ticks.entry(this);
        private final DeadlineQueue<LongConsumer>.Entry chore = upkeep.entry(this);
        private LongConsumer turn = nowNs -> {};
        private int place;

        /**
         * Takes a place in the tick period, and gives the room its first turn. Each turn must {@link #schedule} the
         * next.
         */
        void start(LongConsumer roomsTurn) {
            turn = roomsTurn;
            place = spacing.take();
            chore.set(DeadlineQueue.AT_ONCE);
        }

        void schedule(long closeNs, long upkeepNs) {
            if (closeNs == MatchCore.NEVER) {
                tick.remove();
            } else {
                tick.set(closeNs);
            }
            chore.set(upkeepNs);
        }

        /** Gives the room a turn before the network thread sleeps. */
        void wake() {
            chore.hurry();
        }

        void stop() {
            spacing.release(place);
            tick.remove();
            chore.remove();
        }

        @Override
        public void accept(long nowNs) {
            turn.accept(nowNs);
        }

        @Override
        public long align(int tickRate, long nowNs) {
            if (ticks.size() == (tick.isListed() ? 1 : 0)) {
                spacing.anchor(place, tickRate, nowNs);
            }
            return spacing.nearestNs(place, tickRate, nowNs);
        }
    }
}
