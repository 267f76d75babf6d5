package dev.tactus.internal.server;

import dev.tactus.internal.platform.Receiver;
import org.agrona.DirectBuffer;

/** One channel of the server and whatever stands behind it. It is in the agenda until it has closed. */
abstract class Visitor implements Receiver {
    /** What falls due sooner than this after a turn waits that long, so that it cannot keep the thread awake. */
    private static final long LEAST_GAP_NS = 500_000;

    private final Agenda<Visitor>.Entry entry;
    private final ServerClock clock;

    Visitor(Context context) {
        clock = context.clock();
        entry = context.desk().visitors.entry(this);
        entry.set(Agenda.AT_ONCE);
    }

    /** Takes a datagram, at a time of the server's. */
    abstract void receive(DirectBuffer buffer, int offset, int length, long nowNs);

    /** Does what is due, and returns when to call again. It is also called after each datagram and its room's ticks. */
    abstract long service(long nowNs);

    /** Releases the channel. */
    abstract void close();

    /** Whether the channel has been released. */
    abstract boolean isClosed();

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
    final void wake() {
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
