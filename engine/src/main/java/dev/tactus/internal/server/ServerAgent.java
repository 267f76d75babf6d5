package dev.tactus.internal.server;

import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import dev.tactus.match.TickProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;

/**
 * The server's duty cycle. A datagram costs only its own visitor any work; all visitors are looked at once a tick, and
 * when the earliest of them is due.
 */
final class ServerAgent implements Agent, Acceptor {
    /** Deadlines this close together are served in one pass over the visitors. */
    private static final long PASS_GAP_NS = 500_000;

    private final List<Visitor> visitors = new ArrayList<>();
    private final Context context;
    private final ServerClock clock;
    private final RoomAgent<?> room;
    private final Door door;
    private final TickProbe probe;
    private final Consumer<Throwable> onFailure;
    private long passDueNs;
    private long closeNs = Match.NEVER;
    private int freezes;
    private volatile boolean done;

    ServerAgent(Context context, RoomAgent<?> room, Consumer<Throwable> onFailure) {
        this.context = context;
        this.room = room;
        this.onFailure = onFailure;
        clock = context.clock();
        door = new Door(context, room);
        probe = context.options().probe();
    }

    Door door() {
        return door;
    }

    /** Says goodbye to everybody. The agent is done when they have answered, or a little later. */
    void stop(long nowNs) {
        door.shut();
        room.close(Refusal.SERVER_CLOSED, nowNs);
    }

    @Override
    public Receiver accept(Channel channel, Lane lane, long platformNs) {
        long nowNs = clock.read(platformNs);
        Visitor visitor = lane == Lane.MAIN
                ? new Arrival(context, door, channel, nowNs)
                : new BulkVisitor(context, door, room, channel, nowNs);
        visitors.add(visitor);
        return new Receiver() {
            @Override
            public void onDatagram(DirectBuffer buffer, int offset, int length, long receivedNs) {
                long serverNs = clock.read(receivedNs);
                visitor.onDatagram(buffer, offset, length, serverNs);
                passDueNs = Math.min(passDueNs, visitor.service(serverNs));
            }

            @Override
            public void onClosed(long closedNs) {
                visitor.onClosed(clock.read(closedNs));
            }
        };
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
        boolean mail = context.mailbox().drain(nowNs);
        int ticks = room.closeTicks(nowNs);
        long skippedNs = clock.takeSkippedNs();
        if (ticks > 0) {
            fanOut(ticks, skippedNs, nowNs);
        } else if (mail || nowNs >= passDueNs) {
            pass(0, nowNs + Protocol.REPEAT_NS, nowNs);
        }
        room.sweep(nowNs);
        closeNs = room.match().nextCloseNs(nowNs);
        clock.promise(Math.min(closeNs, passDueNs));
        if (door.isShut() && visitors.isEmpty()) {
            done = true;
        }
    }

    @Override
    public long deadlineNs() {
        return clock.toPlatform(Math.min(closeNs, passDueNs));
    }

    @Override
    public long tickDeadlineNs() {
        return closeNs == Match.NEVER ? NEVER : clock.toPlatform(closeNs);
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public void abort(Throwable cause) {
        onFailure.accept(cause);
        room.controls().close();
        done = true;
        visitors.forEach(visitor -> visitor.onClosed(0));
        visitors.clear();
    }

    private void fanOut(int ticks, long skippedNs, long nowNs) {
        Match match = room.match();
        long last = match.tick();
        long dueNs = nowNs + Protocol.REPEAT_NS;
        if (!visitors.isEmpty()) {
            dueNs = Math.min(dueNs, visitors.get(0).service(nowNs));
        }
        for (long tick = last - ticks + 1; tick <= last; tick++) {
            probe.onFirstSend(room.controls(), tick, clock.toPlatform(match.scheduledNs(tick)) - skippedNs);
        }
        pass(1, dueNs, nowNs);
        for (long tick = last - ticks + 1; tick <= last; tick++) {
            probe.onLastSend(room.controls(), tick, clock.toPlatform(match.scheduledNs(tick)) - skippedNs);
        }
        match.wakeCopy(nowNs);
    }

    /** Serves the visitors from an index on, and drops those that have closed. */
    private void pass(int from, long latestNs, long nowNs) {
        long dueNs = latestNs;
        boolean anyClosed = false;
        for (int i = 0; i < visitors.size(); i++) {
            Visitor visitor = visitors.get(i);
            if (i >= from && !visitor.isClosed()) {
                dueNs = Math.min(dueNs, visitor.service(nowNs));
            }
            anyClosed |= visitor.isClosed();
        }
        if (anyClosed) {
            visitors.removeIf(Visitor::isClosed);
        }
        passDueNs = Math.max(dueNs, nowNs + PASS_GAP_NS);
    }
}
