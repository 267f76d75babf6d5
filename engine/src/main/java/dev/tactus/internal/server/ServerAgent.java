package dev.tactus.internal.server;

import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.server.admission.Arrival;
import dev.tactus.internal.server.admission.BulkVisitor;
import dev.tactus.internal.server.admission.Door;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.room.Rooms;
import dev.tactus.internal.server.room.Timetable;
import dev.tactus.internal.server.schedule.Agenda;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.server.seat.Switchboard;
import dev.tactus.match.Counter;
import java.util.function.Consumer;

/** The server's duty cycle. It touches only the rooms and the visitors that are due, ticks first. */
final class ServerAgent implements Agent, Acceptor {
    private final Context context;
    private final ServerClock clock;
    private final Timetable timetable;
    private final Switchboard switchboard = new Switchboard();
    private final Rooms<?> rooms;
    private final Door door;
    private final Consumer<Throwable> onFailure;
    private long dueNs;
    private int freezes;
    private volatile boolean done;

    ServerAgent(Context context, Rooms<?> rooms, Consumer<Throwable> onFailure) {
        this.context = context;
        this.rooms = rooms;
        this.onFailure = onFailure;
        clock = context.clock();
        timetable = rooms.timetable();
        door = new Door(context, switchboard, rooms);
    }

    Door door() {
        return door;
    }

    /** Says goodbye to everybody. The agent is done when they have answered, or a little later. */
    void stop(long nowNs) {
        switchboard.shut();
        rooms.stop(nowNs);
        switchboard.wakeAll();
    }

    @Override
    public Receiver accept(Channel channel, Lane lane, long platformNs) {
        long nowNs = clock.read(platformNs);
        return lane == Lane.MAIN
                ? new Arrival(context, switchboard, door, channel, nowNs)
                : new BulkVisitor(context, switchboard, channel, nowNs);
    }

    @Override
    public void work(long platformNs) {
        if (done) {
            return;
        }
        long nowNs = clock.read(platformNs);
        for (; freezes < clock.timeBase(); freezes++) {
            context.count(Counter.FREEZES);
        }
        context.mailbox().drain(nowNs);
        do {
            timetable.work(nowNs);
            switchboard.serve(nowNs);
            dueNs = Math.min(timetable.nextNs(), switchboard.nextNs());
        } while (dueNs <= nowNs);
        clock.promise(dueNs);
        if (switchboard.isShut() && switchboard.isEmpty()) {
            done = true;
        }
    }

    @Override
    public long deadlineNs() {
        return clock.toPlatform(dueNs);
    }

    @Override
    public long tickDeadlineNs() {
        long closeNs = timetable.nextTickNs();
        return closeNs == Agenda.NEVER ? NEVER : clock.toPlatform(closeNs);
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public void abort(Throwable cause) {
        onFailure.accept(cause);
        rooms.refuseCalls();
        done = true;
        switchboard.closeAll();
    }
}
