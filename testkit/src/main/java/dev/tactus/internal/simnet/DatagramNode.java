package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.DatagramSender;
import java.net.InetSocketAddress;
import java.util.function.LongUnaryOperator;
import org.agrona.DirectBuffer;

/** A machine with one UDP port and no channels, such as a relay. What its code throws comes out of the network's run. */
public final class DatagramNode extends Node implements DatagramSender {
    private final SimulatedPlatform platform;
    private DatagramHandler handler = (datagram, offset, length, source, nowNs) -> false;

    DatagramNode(SimulatedNetwork network, SimulatedInterface machine) {
        platform = new SimulatedPlatform(network, new SimulatedSocket(network, machine, ServerNode.PORT)) {
            @Override
            void onDatagram(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
                handler.onDatagram(datagram, offset, length, source, nowNs);
            }
        };
    }

    /**
     * Starts reading the port.
     *
     * @param work runs after each datagram and when it is due. It is given the machine's time, and returns when it is next
     *     due, or {@link Agent#NEVER}
     */
    public void start(DatagramHandler value, LongUnaryOperator work) {
        handler = value;
        platform.startAgent(new Worker(work));
    }

    /** The machine's clock. */
    public long nowNs() {
        return platform.nowNs();
    }

    /** Fills an array from the network's seed. */
    public void randomBytes(byte[] into) {
        platform.randomBytes(into);
    }

    @Override
    public boolean send(DirectBuffer datagram, int offset, int length, InetSocketAddress to) {
        return platform.socket.send(datagram, offset, length, to);
    }

    @Override
    SimulatedPlatform platform() {
        return platform;
    }

    private static final class Worker implements Agent {
        private final LongUnaryOperator work;
        private long deadlineNs = NEVER;

        Worker(LongUnaryOperator work) {
            this.work = work;
        }

        @Override
        public void work(long nowNs) {
            deadlineNs = work.applyAsLong(nowNs);
        }

        @Override
        public long deadlineNs() {
            return deadlineNs;
        }

        @Override
        public long tickDeadlineNs() {
            return NEVER;
        }

        @Override
        public boolean isDone() {
            return false;
        }

        @Override
        public void abort(Throwable cause) {
            throw new IllegalStateException("A datagram node has failed", cause);
        }
    }
}
