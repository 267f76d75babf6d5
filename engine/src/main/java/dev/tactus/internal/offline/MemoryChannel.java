package dev.tactus.internal.offline;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import java.net.InetAddress;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableRingBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** One end of a channel in memory, which loses nothing and is open from the start. */
final class MemoryChannel implements Channel, ExpandableRingBuffer.MessageConsumer {
    private static final int FIRST_BYTES = 16 << 10;
    private static final int MOST_BYTES = 4 << 20;

    private final ExpandableRingBuffer inbox = new ExpandableRingBuffer(FIRST_BYTES, MOST_BYTES, false);
    private final OfflineScheduler scheduler;
    private final MemoryChannel other;
    private @Nullable Receiver receiver;
    private boolean closed;

    /** Makes both ends. */
    MemoryChannel(OfflineScheduler scheduler) {
        this.scheduler = scheduler;
        other = new MemoryChannel(scheduler, this);
    }

    private MemoryChannel(OfflineScheduler scheduler, MemoryChannel other) {
        this.scheduler = scheduler;
        this.other = other;
    }

    MemoryChannel other() {
        return other;
    }

    void setReceiver(Receiver value) {
        receiver = value;
    }

    /** Hands the receiver what has arrived, and then tells it if the other end has closed. */
    void deliver(long nowNs) {
        inbox.consume(this, Integer.MAX_VALUE);
        if (other.closed && !closed && receiver != null) {
            closed = true;
            receiver.onClosed(nowNs);
        }
    }

    @Override
    public boolean onMessage(MutableDirectBuffer buffer, int offset, int length, int headOffset) {
        if (!closed && receiver != null) {
            receiver.onDatagram(buffer, offset, length, scheduler.nowNs());
        }
        return true;
    }

    @Override
    public boolean isOpen() {
        return !closed;
    }

    @Override
    public boolean send(DirectBuffer buffer, int offset, int length) {
        scheduler.markWorkDue();
        return !closed && other.inbox.append(buffer, offset, length);
    }

    @Override
    public InetAddress address() {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public void admit() {
        // Only the game itself can open such a channel, so no limit applies before admission.
    }

    @Override
    public void close() {
        closed = true;
        scheduler.markWorkDue();
    }
}
