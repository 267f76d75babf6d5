package dev.tactus.internal.server.room;

import dev.tactus.internal.server.schedule.Agenda;
import dev.tactus.internal.server.schedule.Stagger;

/** When each room has its next turn, kept so that the network thread never has to search them. */
public final class Timetable {
    /** The rooms that are ticking, by their next close. */
    final Agenda<RoomCycle> ticks = new Agenda<>();

    /** Every open room, by when it is next looked after. */
    final Agenda<RoomCycle> chores = new Agenda<>();

    final Stagger stagger = new Stagger();

    /** Gives a turn to each room that is due, those with a tick first. */
    public void work(long nowNs) {
        turn(ticks, nowNs);
        turn(chores, nowNs);
    }

    public long nextNs() {
        return Math.min(ticks.nextNs(), chores.nextNs());
    }

    /** When the next tick closes, or {@link Agenda#NEVER}. */
    public long nextTickNs() {
        return ticks.nextNs();
    }

    private static void turn(Agenda<RoomCycle> agenda, long nowNs) {
        for (RoomCycle room = agenda.due(nowNs); room != null; room = agenda.due(nowNs)) {
            room.work(nowNs);
        }
    }
}
