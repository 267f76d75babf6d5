package dev.tactus.internal.server;

import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.match.Counter;
import java.util.function.Consumer;

/** The server's duty cycle. It touches only the rooms and the visitors that are due, ticks first. */
final class ServerAgent implements Agent, Acceptor {
    private final Context context;
    private final ServerClock clock;
    private final Desk desk;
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
        desk = context.desk();
        door = new Door(context, rooms);
    }

    Door door() {
        return door;
    }

    /** Says goodbye to everybody. The agent is done when they have answered, or a little later. */
    void stop(long nowNs) {
        door.shut();
        rooms.stop(nowNs);
        desk.visitors.all().forEach(Visitor::wake);
    }

    @Override
    public Receiver accept(Channel channel, Lane lane, long platformNs) {
        long nowNs = clock.read(platformNs);
        return lane == Lane.MAIN
                ? new Arrival(context, door, channel, nowNs)
                : new BulkVisitor(context, door, channel, nowNs);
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
            turn(desk.ticks, nowNs);
            turn(desk.chores, nowNs);
            for (Visitor visitor = desk.visitors.due(nowNs); visitor != null; visitor = desk.visitors.due(nowNs)) {
                visitor.serve(nowNs);
            }
            dueNs = Math.min(desk.ticks.nextNs(), Math.min(desk.chores.nextNs(), desk.visitors.nextNs()));
        } while (dueNs <= nowNs);
        clock.promise(dueNs);
        if (door.isShut() && desk.visitors.size() == 0) {
            done = true;
        }
    }

    @Override
    public long deadlineNs() {
        return clock.toPlatform(dueNs);
    }

    @Override
    public long tickDeadlineNs() {
        return desk.ticks.size() == 0 ? NEVER : clock.toPlatform(desk.ticks.nextNs());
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
        desk.visitors.all().forEach(visitor -> visitor.onClosed(0));
    }

    private static void turn(Agenda<RoomCycle> agenda, long nowNs) {
        for (RoomCycle room = agenda.due(nowNs); room != null; room = agenda.due(nowNs)) {
            room.work(nowNs);
        }
    }
}
