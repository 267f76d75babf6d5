package dev.tactus.bench.emulator;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Holds datagrams until they are to arrive. One thread adds and another delivers, because a parked thread wakes within
 * about 0.1 ms, while a selector would round every delay up to a millisecond.
 */
final class DatagramDelayQueue {
    static final int MAX_DATAGRAM_BYTES = 2048;
    static final int MAX_DATAGRAMS = 32_768;

    private final DelayQueue<DelayedDatagram> delayed = new DelayQueue<>();
    private final BlockingQueue<DelayedDatagram> spare = new ArrayBlockingQueue<>(MAX_DATAGRAMS);
    private final LongAdder overloaded;
    private int made;

    /** The socket that sends a datagram on, and its receiver. */
    record Destination(DatagramChannel socket, SocketAddress to) {}

    DatagramDelayQueue(LongAdder overloaded) {
        this.overloaded = overloaded;
    }

    void add(ByteBuffer datagram, Destination destination, long arrivalNs) {
        DelayedDatagram slot = datagram.remaining() > MAX_DATAGRAM_BYTES ? null : freeSlot();
        if (slot == null) {
            overloaded.increment();
            return;
        }
        slot.bytes.clear().put(0, datagram, 0, datagram.remaining()).limit(datagram.remaining());
        slot.destination = destination;
        slot.arrivalNs = arrivalNs;
        delayed.add(slot);
    }

    /** Sends the next datagram, if its time comes within the timeout. */
    void deliver(long timeoutNs) throws InterruptedException {
        DelayedDatagram slot = delayed.poll(timeoutNs, TimeUnit.NANOSECONDS);
        if (slot == null || slot.destination == null) {
            return;
        }
        try {
            slot.destination.socket().send(slot.bytes, slot.destination.to());
            if (slot.bytes.hasRemaining()) {
                overloaded.increment();
            }
        } catch (IOException e) {
            // The receiver has gone or cannot be reached, and a real network would not tell the sender either.
        }
        spare.add(slot);
    }

    private @Nullable DelayedDatagram freeSlot() {
        DelayedDatagram slot = spare.poll();
        if (slot == null && made < MAX_DATAGRAMS) {
            made++;
            return new DelayedDatagram();
        }
        return slot;
    }

    private static final class DelayedDatagram implements Delayed {
        final ByteBuffer bytes = ByteBuffer.allocate(MAX_DATAGRAM_BYTES);

        @Nullable
        Destination destination;

        long arrivalNs;

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(arrivalNs - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(arrivalNs - ((DelayedDatagram) other).arrivalNs);
        }
    }
}
