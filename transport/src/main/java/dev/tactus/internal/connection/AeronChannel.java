package dev.tactus.internal.connection;

import dev.tactus.internal.aeron.InboundImage;
import dev.tactus.internal.aeron.OutboundPublication;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.thread.OwnedBy;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The sending, receiving and closing that both ends of a channel share. Each subclass opens its own end. */
@OwnedBy(OwnedBy.Role.NETWORK)
abstract class AeronChannel implements Channel {
    /** Set while the channel is open. */
    @Nullable
    OutboundPublication outbound;

    @Nullable
    Receiver receiver;

    private boolean closed;

    /** Closes the streams. It is called once. */
    abstract void release();

    final boolean isClosed() {
        return closed;
    }

    /** Takes a frame of the inbound stream, and returns false if the gate must count it as dropped. */
    final boolean receive(InboundImage inbound, AeronFrameType frame, UnsafeBuffer datagram, int length, long nowNs) {
        if (receiver == null || !inbound.isInReach(frame, datagram, length)) {
            return false;
        }
        if (frame == AeronFrameType.END) {
            closeAndNotify(nowNs);
        } else {
            inbound.receive(frame, datagram, length, receiver, nowNs);
        }
        return true;
    }

    /** Closes the channel and tells the receiver. */
    final void closeAndNotify(long nowNs) {
        Receiver last = closed ? null : receiver;
        close();
        if (last != null) {
            last.onClosed(nowNs);
        }
    }

    @Override
    public final boolean isOpen() {
        return outbound != null;
    }

    @Override
    public final boolean send(DirectBuffer buffer, int offset, int length) {
        return outbound != null && outbound.send(buffer, offset, length);
    }

    @Override
    public final void close() {
        if (!closed) {
            closed = true;
            release();
            outbound = null;
            receiver = null;
        }
    }
}
