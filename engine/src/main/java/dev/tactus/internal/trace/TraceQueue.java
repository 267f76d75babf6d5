package dev.tactus.internal.trace;

import dev.tactus.internal.file.SerialExecutor;
import dev.tactus.internal.filecodec.ControlEncoder;
import dev.tactus.internal.filecodec.Direction;
import dev.tactus.internal.filecodec.GapEncoder;
import dev.tactus.internal.filecodec.LaneCode;
import dev.tactus.internal.filecodec.MessageHeaderEncoder;
import dev.tactus.internal.filecodec.PacketEncoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.LinkObserver;
import dev.tactus.internal.platform.Lane;
import java.nio.ByteBuffer;
import java.util.function.LongSupplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;

/**
 * Takes records from the network thread to the file executor through a ring. What does not fit is counted, and never
 * waited for.
 */
final class TraceQueue {
    /** Waking the file executor costs more than a copy, so records gather for this long. */
    private static final long GATHER_NS = 20_000_000;

    private static final int RECORD = 1;

    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[TraceFile.MAX_RECORD_BYTES]);
    private final UnsafeBuffer gapDraft =
            new UnsafeBuffer(new byte[MessageHeaderEncoder.ENCODED_LENGTH + GapEncoder.BLOCK_LENGTH]);
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final PacketEncoder packet = new PacketEncoder();
    private final ControlEncoder control = new ControlEncoder();
    private final GapEncoder gap = new GapEncoder();
    private final Runnable task = this::empty;
    private final OneToOneRingBuffer ring;
    private final TraceFile file;
    private final SerialExecutor fileWork;
    private final LongSupplier clockNs;
    private final long zeroNs;
    private volatile boolean called;
    private long callDueNs;
    private int links;
    private long dropped;
    private long unreported;

    TraceQueue(int ringBytes, TraceFile file, SerialExecutor fileWork, LongSupplier clockNs) {
        ring = new OneToOneRingBuffer(
                new UnsafeBuffer(ByteBuffer.allocateDirect(ringBytes + RingBufferDescriptor.TRAILER_LENGTH)));
        this.file = file;
        this.fileWork = fileWork;
        this.clockNs = clockNs;
        zeroNs = clockNs.getAsLong();
    }

    LinkObserver observer(Link.Role role) {
        int link = ++links;
        LaneCode lane = role.lane() == Lane.MAIN ? LaneCode.MAIN : LaneCode.BULK;
        return new LinkObserver() {
            @Override
            public void onPacket(boolean sent, long number, DirectBuffer plain, int length) {
                long timeNs = clockNs.getAsLong() - zeroNs;
                packet.wrapAndApplyHeader(draft, 0, header)
                        .timeNs(timeNs)
                        .link(link)
                        .lane(lane)
                        .direction(sent == role.client() ? Direction.UP : Direction.DOWN)
                        .number(number)
                        .putPlain(plain, 0, length);
                offer(packet.limit(), timeNs);
            }

            @Override
            public void onMessage(boolean sent, DirectBuffer message, int length) {
                if (sent == role.client()) {
                    long timeNs = clockNs.getAsLong() - zeroNs;
                    control.wrapAndApplyHeader(draft, 0, header)
                            .timeNs(timeNs)
                            .link(link)
                            .putMessage(message, 0, length);
                    offer(control.limit(), timeNs);
                }
            }
        };
    }

    /** Writes what is left, once the network thread has stopped. */
    void close() {
        fileWork.execute(() -> {
            empty();
            reportGap();
            empty();
            file.end(dropped);
        });
        fileWork.drain();
    }

    private void offer(int length, long timeNs) {
        if (!reportGap() || !ring.write(RECORD, draft, 0, length)) {
            dropped++;
            unreported++;
        }
        if (timeNs >= callDueNs && !called) {
            callDueNs = timeNs + GATHER_NS;
            called = true;
            fileWork.execute(task);
        }
    }

    /** Queues a record of how many were dropped, if any were. Returns false if that does not fit either. */
    private boolean reportGap() {
        if (unreported > 0) {
            gap.wrapAndApplyHeader(gapDraft, 0, header).count(unreported);
            if (ring.write(RECORD, gapDraft, 0, gapDraft.capacity())) {
                unreported = 0;
            }
        }
        return unreported == 0;
    }

    private void empty() {
        called = false;
        // One read stops at the end of the ring. Records that come meanwhile are left to the next call.
        for (long end = ring.producerPosition(); ring.consumerPosition() < end; ) {
            ring.read((type, buffer, offset, length) -> file.add(buffer, offset, length));
        }
    }
}
