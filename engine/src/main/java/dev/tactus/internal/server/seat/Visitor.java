package dev.tactus.internal.server.seat;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.schedule.Agenda;
import dev.tactus.internal.server.schedule.ServerClock;
import org.agrona.DirectBuffer;

/** One channel of the server and whatever stands behind it. It is in the agenda until it has closed. */
public abstract class Visitor implements Receiver {
    /** What falls due sooner than this after a turn waits that long, so that it cannot keep the thread awake. */
    private static final long LEAST_GAP_NS = 500_000;

    /** A channel that has not been admitted after this long is closed. */
    private static final long LIFE_NS = 10_000_000_000L;

    protected final Switchboard switchboard;
    protected final Channel channel;

    /** When the channel is closed unless it has been admitted. */
    protected final long expiryNs;

    private final Agenda<Visitor>.Entry entry;
    private final ServerClock clock;

    protected Visitor(Context context, Switchboard switchboard, Channel channel, long nowNs) {
        this.switchboard = switchboard;
        this.channel = channel;
        expiryNs = nowNs + LIFE_NS;
        clock = context.clock();
        entry = switchboard.visitors.entry(this);
        entry.set(Agenda.AT_ONCE);
    }

    /** Takes a datagram, at a time of the server's. */
    protected abstract void receive(DirectBuffer buffer, int offset, int length, long nowNs);

    /** Does what is due, and returns when to call again. It is also called after each datagram and its room's ticks. */
    protected abstract long service(long nowNs);

    /** Releases the channel. */
    protected abstract void close();

    /** Whether the channel has been released. */
    protected abstract boolean isClosed();

    /** Gives it a turn now. */
    final void serve(long nowNs) {
        long dueNs = isClosed() ? Agenda.NEVER : service(nowNs);
        if (isClosed()) {
            entry.remove();
        } else {
            entry.set(Math.max(dueNs, nowNs + LEAST_GAP_NS));
        }
    }

    /** Gives it a turn before the network thread sleeps. */
    protected final void wake() {
        entry.hurry();
    }

    @Override
    public final void onDatagram(DirectBuffer buffer, int offset, int length, long platformNs) {
        long nowNs = clock.read(platformNs);
        receive(buffer, offset, length, nowNs);
        serve(nowNs);
    }

    @Override
    public final void onClosed(long platformNs) {
        close();
        entry.remove();
    }
}
