package dev.tactus.internal.server.connection;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.server.schedule.DeadlineQueue;
import dev.tactus.internal.server.schedule.ServerClock;
import java.util.function.Function;
import org.agrona.DirectBuffer;

/** Every open channel of the server, ordered by when it is next due, so that the network thread never searches them. */
public final class ChannelTable {
    /** Handles one channel: a handshake, a connection or a snapshot transfer. */
    public interface Handler {
        void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs);

        /** Does what is due, and returns when to call again. It is also called after each datagram and each tick. */
        long service(long nowNs);

        /** Releases the channel. */
        void close();

        boolean isClosed();
    }

    /** The least time from a channel's turn to its next timed one, so that no channel keeps the thread awake. */
    private static final long LEAST_GAP_NS = 500_000;

    /** A channel that has not been admitted after this long is closed. */
    private static final long UNADMITTED_LIFE_NS = 10_000_000_000L;

    private final DeadlineQueue<Entry> entries = new DeadlineQueue<>();
    private final ServerClock clock;
    private boolean shuttingDown;
    private Refusal closingRefusal = Refusal.SERVER_CLOSED;

    public ChannelTable(ServerClock clock) {
        this.clock = clock;
    }

    /** Lists a new channel, with the handler that a factory makes for it. */
    public Receiver add(Channel channel, Function<Entry, Handler> factory, long nowNs) {
        return new Entry(channel, factory, nowNs);
    }

    /** Gives a turn to each channel that is due. */
    public void serve(long nowNs) {
        for (Entry entry = entries.due(nowNs); entry != null; entry = entries.due(nowNs)) {
            entry.serve(nowNs);
        }
    }

    public long nextNs() {
        return entries.nextNs();
    }

    /** Gives the refusal to everybody who asks to be let in from now on, and has every channel finish. */
    public void shutDown(Refusal refusal) {
        closingRefusal = refusal;
        shuttingDown = true;
        entries.all().forEach(Entry::wake);
    }

    public boolean isShuttingDown() {
        return shuttingDown;
    }

    public Refusal closingRefusal() {
        return closingRefusal;
    }

    /** Whether the server has shut down, and its last channel has closed. */
    public boolean isFinished() {
        return shuttingDown && entries.size() == 0;
    }

    /** Releases every channel without a goodbye. */
    public void closeAll() {
        entries.all().forEach(entry -> entry.onClosed(0));
    }

    /** One channel. It stays in the table until its handler has closed. */
    public final class Entry implements Receiver {
        private final DeadlineQueue<Entry>.Entry timer = entries.entry(this);
        private final Channel channel;
        private final long expiryNs;
        private Handler handler;

        private Entry(Channel channel, Function<Entry, Handler> factory, long nowNs) {
            this.channel = channel;
            expiryNs = nowNs + UNADMITTED_LIFE_NS;
            timer.set(DeadlineQueue.AT_ONCE);
            handler = factory.apply(this);
        }

        public Channel channel() {
            return channel;
        }

        /** When the channel is closed unless it has been admitted. */
        public long expiryNs() {
            return expiryNs;
        }

        public boolean isShuttingDown() {
            return shuttingDown;
        }

        Refusal closingRefusal() {
            return closingRefusal;
        }

        /** The time base of the server's clock. */
        int timeBase() {
            return clock.timeBase();
        }

        /** Replaces the handler, as when a handshake becomes a connection. */
        public void setHandler(Handler next) {
            handler = next;
        }

        /** Gives the handler a turn before the network thread sleeps. */
        public void wake() {
            timer.hurry();
        }

        void serve(long nowNs) {
            long dueNs = handler.isClosed() ? DeadlineQueue.NEVER : handler.service(nowNs);
            if (handler.isClosed()) {
                timer.remove();
            } else {
                timer.set(Math.max(dueNs, nowNs + LEAST_GAP_NS));
            }
        }

        @Override
        public void onDatagram(DirectBuffer buffer, int offset, int length, long platformNs) {
            long nowNs = clock.read(platformNs);
            handler.onDatagram(buffer, offset, length, nowNs);
            serve(nowNs);
        }

        @Override
        public void onClosed(long platformNs) {
            handler.close();
            timer.remove();
        }
    }
}
