package dev.tactus.internal.server.room;

import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Match;
import dev.tactus.internal.server.schedule.Agenda;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Room;
import dev.tactus.match.TickProbe;
import java.util.function.LongConsumer;

/** One room's share of the network thread: when it ticks, the sending of its bundles, and when it is looked after. */
final class RoomCycle {
    /** How soon a room is looked at again while a call or a snapshot waits. */
    private static final long BUSY_NS = 10_000_000;

    private final Agenda<RoomCycle>.Entry tick;
    private final Agenda<RoomCycle>.Entry chore;
    private final RoomAgent<?> room;
    private final Timetable timetable;
    private final ServerClock clock;
    private final TickProbe probe;
    private LongConsumer watch = nowNs -> {};
    private int place;
    private long seenSkippedNs;

    RoomCycle(Context context, Timetable timetable, RoomAgent<?> room) {
        this.room = room;
        this.timetable = timetable;
        clock = context.clock();
        probe = context.options().probe();
        tick = timetable.ticks.entry(this);
        chore = timetable.chores.entry(this);
    }

    /** Takes a place in the period. The watch is called at the end of each turn, and may stop this. */
    void start(LongConsumer value) {
        watch = value;
        place = timetable.stagger.take();
        seenSkippedNs = clock.skippedNs();
        chore.set(Agenda.AT_ONCE);
    }

    void stop() {
        timetable.stagger.release(place);
        tick.remove();
        chore.remove();
    }

    /** Gives the room a turn before the network thread sleeps. */
    void wake() {
        chore.hurry();
    }

    /** The time from which a beat at this rate counts, if it begins about now. */
    long align(int tickRate, long nowNs) {
        if (timetable.ticks.size() == (tick.isListed() ? 1 : 0)) {
            timetable.stagger.anchor(place, tickRate, nowNs);
        }
        return timetable.stagger.nearestNs(place, tickRate, nowNs);
    }

    void work(long nowNs) {
        int ticks = room.closeTicks(nowNs);
        if (ticks > 0) {
            fanOut(ticks, nowNs);
        }
        seenSkippedNs = clock.skippedNs();
        room.sweep(nowNs);
        long closeNs = room.match().nextCloseNs(nowNs);
        if (closeNs == Match.NEVER) {
            tick.remove();
        } else {
            tick.set(closeNs);
        }
        chore.set(nowNs + (room.isBusy() ? BUSY_NS : Protocol.REPEAT_NS));
        watch.accept(nowNs);
    }

    private void fanOut(int ticks, long nowNs) {
        Match match = room.match();
        Room controls = room.controls();
        Seat[] seats = room.seats().occupied();
        long last = match.tick();
        // The tick after a freeze is reported as late as it was.
        long skippedNs = clock.skippedNs() - seenSkippedNs;
        int next = 0;
        boolean sent = false;
        while (!sent && next < seats.length) {
            sent = seats[next++].serve(nowNs);
        }
        for (long number = last - ticks + 1; number <= last; number++) {
            probe.onFirstSend(controls, number, clock.toPlatform(match.scheduledNs(number)) - skippedNs);
        }
        while (next < seats.length) {
            seats[next++].serve(nowNs);
        }
        for (long number = last - ticks + 1; number <= last; number++) {
            probe.onLastSend(controls, number, clock.toPlatform(match.scheduledNs(number)) - skippedNs);
        }
        match.wakeCopy(nowNs);
    }
}
